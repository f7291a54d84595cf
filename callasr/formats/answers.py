"""Learners' answers, and the labels that people gave them, from a sheet."""

from collections.abc import Iterable
from itertools import repeat
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.nbest import answer_text, sheet_hypotheses
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.formats.sheet import Row, Sheet, read_sheet
from callasr.formats.speakers import sheet_speakers
from callasr.records import Answer, Hypothesis, Label, NBest
from callasr.text.normalise import normalise

_TRUTH = dict.fromkeys(("correct", "accept", "accepted", "yes", "y", "true", "1", "1.0"), True) | dict.fromkeys(
    ("incorrect", "reject", "rejected", "no", "n", "false", "0", "0.0"), False
)


def yes_or_no(row: Row, column: str, advice: str = "correct or incorrect") -> bool:
    if (value := _TRUTH.get(row[column].lower())) is None:
        raise row.error(f"{column} is {quoted(row[column])}. Write {advice}.")
    return value


def _label(row: Row) -> Label | None:
    if not (row["language"] or row["meaning"]):
        return None
    language = yes_or_no(row, "language")
    return Label(language, True if language and not row["meaning"] else yes_or_no(row, "meaning"))


def read_answers(
    path: Path,
    *,
    encoding: str | None = None,
    require: Iterable[str] = ("Prompt", "RecResult"),
    on_problem: OnProblem = stop,
) -> list[Answer]:
    """An answer for each id, in the sheet's order, with normalised texts.

    `require` names the columns that must be there. Without RecResult, each answer has one empty hypothesis.
    """
    sheet = read_sheet(path, encoding=encoding, on_problem=on_problem)
    sheet.require(*require)
    return sheet_answers(sheet, on_problem)


def sheet_answers(sheet: Sheet, on_problem: OnProblem = stop) -> list[Answer]:
    heard: Iterable[tuple[Row, NBest]]
    if sheet.has("RecResult"):
        heard = sheet_hypotheses(sheet, on_problem=on_problem)
    else:
        heard = zip(sheet.by_id().values(), repeat((Hypothesis(""),)))
    speakers = sheet_speakers(sheet)
    answers = []
    for row, nbest in heard:
        transcription = label = None
        try:
            if row["Transcription"]:
                transcription = normalise(answer_text(row, "Transcription"))
            label = _label(row)
        except InputError as problem:
            on_problem(problem)
        name = row["Id"]
        answers.append(Answer(name, row["Prompt"], nbest, (), speakers.get(name), transcription, label, row.origin))
    return answers
