"""Speech recognition and scoring for spoken language practice."""

from importlib import import_module
from typing import Any

# Resolved on first use, so that a command pays only for the libraries that it needs.
_HOMES = {
    "Assessor": "callasr.assessor",
    "CallasrError": "callasr.errors",
    "Course": "callasr.formats.course",
    "Judge": "callasr.judge.base",
    "Recognizer": "callasr.asr.recognizer",
    "Submissions": "callasr.assessor",
    "assess_all": "callasr.assessor",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'callasr' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
