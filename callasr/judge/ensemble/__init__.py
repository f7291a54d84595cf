"""The feature-based judge of Nguyen, Chen, Prieto, Wang and Liu (Liulishuo, 2018)."""

from callasr.judge.ensemble.method import EnsembleJudge

__all__ = ["EnsembleJudge"]
