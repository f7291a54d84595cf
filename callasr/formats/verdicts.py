"""The sheet that `callasr assess` writes, and that `score` and `report` read."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from callasr.formats.answers import sheet_answers, yes_or_no
from callasr.formats.inputs import row_utterances
from callasr.formats.pronunciation_columns import PRONUNCIATION_COLUMNS, pronunciation_cells, row_pronunciation
from callasr.formats.sheet import Row, read_sheet, write_sheet
from callasr.records import Answer, Difference, Exercise, Feedback, Hypothesis, Utterance, Verdict

_ALWAYS = ("Id", "Prompt", "RecResult", "Accept", "Probability", "Feedback")
_WHEN_KNOWN = (
    *("Teacher", "Kind", "Heard", "Expected", "Differences", "OneBest", "ExerciseId", "Speaker"),
    *PRONUNCIATION_COLUMNS,
    *("Wavfile", "SegmentStart", "SegmentEnd", "Transcription", "language", "meaning"),
)
_DIFFERENCE = re.compile(r"([^;]+?) \[(\d{1,6}):(\d{1,6}) > (\d{1,6}):(\d{1,6})\]")
_SILENCE = "*silence"  # an empty cell would mean that nothing is known


def _cells(verdict: Verdict, utterance: Utterance | None, folder: Path) -> dict[str, object]:
    answer = verdict.answer
    cells: dict[str, object] = {
        "Id": answer.id,
        "Prompt": answer.prompt,
        "RecResult": verdict.selected.text,
        "Accept": "accept" if verdict.accept else "reject",
        "Probability": f"{verdict.probability:.6g}",
        "Teacher": verdict.teacher,
        "ExerciseId": answer.exercise and answer.exercise.id,
        "Speaker": answer.speaker,
    }
    if verdict.pronunciation:
        cells |= pronunciation_cells(verdict.pronunciation)
    if feedback := verdict.feedback:
        cells |= {"Feedback": feedback.message, "Kind": feedback.kind, "Expected": feedback.expected}
        cells["Differences"] = "; ".join(
            "{} [{}:{} > {}:{}]".format(found.error_type, *found.heard_span, *found.expected_span)
            for found in feedback.differences
        )
        if feedback.heard != verdict.selected.text:
            cells["Heard"] = feedback.heard or _SILENCE
    if answer.nbest[0].text != verdict.selected.text:
        cells["OneBest"] = answer.nbest[0].text or _SILENCE
    if answer.transcription is not None:
        cells["Transcription"] = answer.transcription or _SILENCE
    if answer.label:
        for column, right in (("language", answer.label.language), ("meaning", answer.label.meaning)):
            cells[column] = "correct" if right else "incorrect"
    if utterance and isinstance(utterance.audio, Path):
        cells["Wavfile"] = os.path.relpath(utterance.audio.resolve(), folder)
        cells |= {"SegmentStart": utterance.start or None, "SegmentEnd": utterance.end}
    return cells


def write_verdicts(path: Path, verdicts: Iterable[Verdict], utterances: Mapping[str, Utterance] | None = None) -> None:
    """Write a row for each verdict, atomically. With `utterances`, rows name their recordings relative to the sheet."""
    folder = path.parent.resolve()
    rows = [_cells(verdict, (utterances or {}).get(verdict.answer.id), folder) for verdict in verdicts]
    columns = [*_ALWAYS, *(column for column in _WHEN_KNOWN if any(row.get(column) for row in rows))]
    write_sheet(path, columns, ([row.get(column) for column in columns] for row in rows))


def _verdict(answer: Answer, row: Row) -> Verdict:
    accept, probability = yes_or_no(row, "Accept", "accept or reject"), row.number("Probability")
    if probability is not None and not 0 <= probability <= 1:
        raise row.error("a Probability must lie between 0 and 1. Rescale the column, or rename it.")
    selected, feedback = answer.nbest[0], None
    if row["OneBest"]:
        answer = replace(answer, nbest=(Hypothesis(row["OneBest"].replace(_SILENCE, "")), selected))
    if pronunciation := row_pronunciation(row):
        answer = replace(answer, nbest=(replace(answer.nbest[0], pronunciation=pronunciation), *answer.nbest[1:]))
    if row["ExerciseId"]:  # the sheet tells which exercise it was, but not its responses
        prompt = row["Prompt"] or row["ExerciseId"]
        answer = replace(answer, prompt=prompt, exercise=Exercise(prompt, (), id=row["ExerciseId"]))
    if row["Feedback"] or row["Kind"]:
        differences = tuple(
            Difference((int(a), int(b)), (int(c), int(d)), error_type.strip())
            for error_type, a, b, c, d in _DIFFERENCE.findall(row["Differences"][:2000])
        )
        heard = (row["Heard"] or selected.text).replace(_SILENCE, "")
        feedback = Feedback(row["Kind"], row["Feedback"], heard, row["Expected"], differences)
    teacher = row["Teacher"] if row["Teacher"] in ("confirmed", "overruled") else None  # others may hold a name there
    probability = float(accept) if probability is None else probability
    return Verdict(answer, accept, probability, selected, feedback, teacher=teacher)


def read_verdicts(path: Path, *, encoding: str | None = None) -> list[Verdict]:
    """Read our sheet or another system's. Only Id and Accept are needed; a missing Probability counts as 1 or 0."""
    sheet = read_sheet(path, encoding=encoding)
    sheet.require("Accept")
    rows = sheet.by_id()
    return [_verdict(answer, rows[answer.id]) for answer in sheet_answers(sheet)]


def read_recordings(path: Path, *, audio_dir: Path | None = None, encoding: str | None = None) -> dict[str, Utterance]:
    """The recordings of those verdicts that name one."""
    sheet = read_sheet(path, encoding=encoding)
    rows = [row for row in sheet.first_rows().values() if row["Wavfile"]]
    return {utterance.id: utterance for utterance in row_utterances(sheet, rows, audio_dir)} if rows else {}
