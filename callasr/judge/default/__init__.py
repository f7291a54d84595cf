"""The default judge. docs/judge.md tells how its parts fit together."""

from callasr.judge.default.judge import DefaultJudge

__all__ = ["DefaultJudge"]
