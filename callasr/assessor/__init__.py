"""From a learner's answer to a verdict: the recogniser and the judge, joined."""

from callasr.assessor.batch import assess_all, is_unreadable
from callasr.assessor.live import Assessor
from callasr.assessor.submissions import Submissions

__all__ = ["Assessor", "Submissions", "assess_all", "is_unreadable"]
