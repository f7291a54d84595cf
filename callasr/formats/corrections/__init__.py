"""The teacher's corrections: marks that are final for one answer."""

from callasr.formats.corrections.applying import Marks, apply_corrections, corrected, judge_accepted, row_for
from callasr.formats.corrections.file import (
    COLUMNS,
    SUFFIX,
    Correction,
    corrections_file,
    gather_corrections,
    read_corrections,
    training_answers,
)

__all__ = [
    "COLUMNS",
    "SUFFIX",
    "Correction",
    "Marks",
    "apply_corrections",
    "corrected",
    "corrections_file",
    "gather_corrections",
    "judge_accepted",
    "read_corrections",
    "row_for",
    "training_answers",
]
