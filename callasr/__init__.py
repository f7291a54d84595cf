"""Speech recognition and scoring for spoken language practice."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # for editors and type checkers, which do not follow __getattr__
    from callasr.asr.recognizer import Recognizer
    from callasr.assessor import Assessor, Submissions, assess_all
    from callasr.course import Course
    from callasr.errors import CallasrError
    from callasr.judge.base import Judge
    from callasr.pronunciation.pronouncer import Pronouncer

# Otherwise ONNX Runtime gives this machine an id and reports its use to Microsoft. It must be set before that loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# Resolved on first use, so that a command pays only for the libraries that it needs.
_HOMES = {
    "Assessor": "callasr.assessor",
    "CallasrError": "callasr.errors",
    "Course": "callasr.course",
    "Judge": "callasr.judge.base",
    "Pronouncer": "callasr.pronunciation.pronouncer",
    "Recognizer": "callasr.asr.recognizer",
    "Submissions": "callasr.assessor",
    "assess_all": "callasr.assessor",
}
__all__ = ["Assessor", "CallasrError", "Course", "Judge", "Pronouncer", "Recognizer", "Submissions", "assess_all"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'callasr' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
