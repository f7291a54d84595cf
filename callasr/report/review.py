"""What the report's script needs in order to keep a teacher's marks and export them."""

from collections.abc import Sequence
from typing import Any

from callasr.files import digest
from callasr.formats.corrections import COLUMNS, Correction, Marks, corrections_file, row_for
from callasr.formats.sheet import as_text
from callasr.records import Verdict
from callasr.report.inputs import ReportInputs
from callasr.report.researcher import has_probabilities
from callasr.report.teacher import Group, doubt


def _cells(correction: Correction) -> list[str]:
    return list(map(as_text, correction.cells))


def _mark(correction: Correction) -> dict[str, str]:
    label = correction.label
    choice = "" if label is None else "right" if label.language else "language" if label.meaning else "meaning"
    return {"choice": choice, "said": correction.said, "time": correction.marked}


def review_data(sources: ReportInputs, listed: Sequence[Verdict], prompts: Sequence[Group]) -> dict[str, Any]:
    """`answers` are in the order of `listed`. `others` are the corrections of answers that this sheet lacks."""
    assert sources.sheet
    marks, others = Marks(sources.corrections), dict.fromkeys(sources.corrections)
    prompt_of = {verdict.answer.id: group.name for group in prompts for verdict in group.verdicts}
    chances, place, answers = has_probabilities(listed), sources.sheet.resolve(), []
    for verdict in listed:
        row = row_for(verdict, sources.recordings.get(verdict.answer.id))
        if mark := marks.newest(row):
            others.pop(mark, None)
        answers.append(
            {
                # A recording is itself wherever it lies, but another class may have the same ids and words.
                "key": digest(row.subject, row.recording or place),
                "id": row.id,
                "learner": row.speaker,
                "prompt": prompt_of.get(row.id, ""),
                "heard": row.heard,
                "firstGuess": first if (first := verdict.answer.nbest[0].text) != row.heard else "",
                "spoken": row.id in sources.recordings,
                "judgeAccepted": row.judge_accepted,
                "doubt": round(doubt(verdict), 3) if chances else None,
                "cells": _cells(row),
                "built": _mark(mark or row),
            }
        )
    file = corrections_file(sources.sheet).name
    return {"file": file, "columns": COLUMNS, "answers": answers, "others": list(map(_cells, others))}
