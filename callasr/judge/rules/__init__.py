"""The rule-based judge of Ateeq, Hanani and Qaroush (Birzeit University, 2018)."""

from callasr.judge.rules.method import RulesJudge

__all__ = ["RulesJudge"]
