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
_RECOGNISERS_COLUMNS = ("Wavfile", "Confidence", "Starts", "Cost", "Rank")


def yes_or_no(row: Row, column: str, advice: str = "correct or incorrect") -> bool:
    if (value := _TRUTH.get(row[column].lower())) is None:
        raise row.error(f"{column} is {quoted(row[column])}. Write {advice}.")
    return value


def row_prompt(row: Row) -> str:
    """What the row's exercise is found by. Exercises that share a prompt differ in their ids."""
    return row["ExerciseId"] or row["Prompt"]


def _check_label_columns(sheet: Sheet) -> None:
    """A column that is missing, or holds something else, is one fault and not one in each row."""
    for column in ("language", "meaning"):
        cells = [row[column] for row in sheet.rows if row[column]] if sheet.has(column) else []
        if len(cells) > 1 and not any(cell.lower() in _TRUTH for cell in cells):
            message = f"{column} holds {quoted(cells[0])}, not correct or incorrect. If it is no label, rename it."
            raise InputError(message, sheet.path, sheet.header_line)
        if column == "meaning" and cells:
            sheet.require("language")
        if column == "language" and sum(_TRUTH.get(cell.lower()) is False for cell in cells) > 1:
            sheet.require("meaning")


def row_label(row: Row) -> Label | None:
    if not (row["language"] or row["meaning"]):
        return None
    language = yes_or_no(row, "language")
    return Label(language, True if language and not row["meaning"] else yes_or_no(row, "meaning"))


def _looks_typed(text: str) -> bool:
    """One such cell shows that people typed the sheet, its rows in small letters too."""
    return text.endswith((".", "?", "!")) or text not in (text.lower(), text.upper())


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
    sheet.require(*(column for column in require if not (column == "Prompt" and sheet.has("ExerciseId"))))
    return sheet_answers(sheet, on_problem)


def sheet_answers(sheet: Sheet, on_problem: OnProblem = stop) -> list[Answer]:
    _check_label_columns(sheet)
    heard: Iterable[tuple[Row, NBest]]
    if sheet.has("RecResult"):
        heard = sheet_hypotheses(sheet, on_problem=on_problem)
    else:
        heard = zip(sheet.by_id().values(), repeat((Hypothesis(""),)))
    speakers = sheet_speakers(sheet)
    recognised = [column for column in _RECOGNISERS_COLUMNS if sheet.has(column)]
    spoken = {row["Id"] for row in sheet.rows if any(row[column] for column in recognised)} if recognised else set()
    typed = any(_looks_typed(row["RecResult"]) for row in sheet.rows if row["Id"] not in spoken) or None
    answers = []
    for row, nbest in heard:
        transcription = label = None
        try:
            if row["Transcription"]:
                transcription = normalise(answer_text(row, "Transcription"))
            label = row_label(row)
        except InputError as problem:
            on_problem(problem)
        name = row["Id"]
        details = speakers.get(name), transcription, label, row.origin
        answers.append(Answer(name, row_prompt(row), nbest, (), *details, typed=False if name in spoken else typed))
    return answers
