"""A teacher's marks, and the file in which they add up."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from callasr.formats.answers import read_answers, row_label, yes_or_no
from callasr.formats.nbest import answer_text
from callasr.formats.problems import quoted
from callasr.formats.sheet import Row, Sheet, read_sheet, write_sheet
from callasr.progress import log
from callasr.records import Answer, Hypothesis, Label
from callasr.text.normalise import normalise

SUFFIX = ".corrections.tsv"
COLUMNS = (
    *("Id", "Speaker", "Prompt", "ExerciseId", "RecResult", "JudgeSaid"),
    *("Transcription", "language", "meaning", "Marked", "Recording", "Version"),
)
_VERSION = 1
_NEEDED = ("Prompt", "RecResult", "language", "meaning")


@dataclass(frozen=True, slots=True)
class Correction:
    """One answer, and what the teacher said of it."""

    id: str
    speaker: str
    prompt: str
    exercise_id: str
    heard: str  # the words that were judged
    judge_accepted: bool | None
    recording: str  # names the recording's content; empty for a written answer
    label: Label | None = None  # None where there is no mark, or it was withdrawn
    said: str = ""  # the words as the teacher heard them
    marked: str = ""  # when, as JavaScript writes it, so that later marks sort last

    @property
    def cells(self) -> list[str]:
        """In the order of COLUMNS."""
        rights = (self.label.language, self.label.meaning) if self.label else (None, None)
        labels = [{True: "correct", False: "incorrect", None: ""}[right] for right in rights]
        judged = {True: "accept", False: "reject", None: ""}[self.judge_accepted]
        answer = self.id, self.speaker, self.prompt, self.exercise_id, self.heard, judged
        return [*answer, self.said, *labels, self.marked, self.recording, str(_VERSION)]

    @property
    def subject(self) -> tuple[str, ...]:
        """What two marks on the same answer share."""
        answer = (self.recording,) if self.recording else (self.id, self.heard)
        return (*answer, self.exercise_id or _letters(self.prompt))

    def has_exercise_of(self, other: "Correction") -> bool:
        if self.exercise_id and other.exercise_id:
            return self.exercise_id == other.exercise_id
        return _letters(self.prompt) == _letters(other.prompt)


def _letters(prompt: str) -> str:
    """A course may mend a prompt's capitals, spacing or closing punctuation without losing its marks."""
    return re.sub(r"\s|[.?!]+\s*\Z", "", unicodedata.normalize("NFKC", prompt).casefold())


def corrections_file(sheet: Path) -> Path:
    """Where the corrections of a sheet of verdicts are kept."""
    return sheet.with_name(sheet.stem + SUFFIX)


def _time_of(row: Row) -> str:
    if not row["Marked"]:
        return ""
    try:
        time = datetime.fromisoformat(row["Marked"])
        time = time.astimezone(UTC) if time.tzinfo else time
    except (ValueError, OverflowError):
        raise row.error(f"Marked is {quoted(row['Marked'])}. Write a time such as 2027-01-31 14:05.") from None
    return f"{time.replace(tzinfo=None).isoformat(timespec='milliseconds')}Z"


def _correction(row: Row) -> Correction:
    if (row.number("Version") or _VERSION) > _VERSION:
        raise row.error("a newer callasr wrote these corrections. Upgrade callasr.")
    if not (row["Id"] or row["Recording"]):
        raise row.error("the row has no Id. Give it one, or remove it.")
    return Correction(
        row["Id"],
        row["Speaker"],
        row["Prompt"],
        row["ExerciseId"],
        normalise(answer_text(row, "RecResult")),
        yes_or_no(row, "JudgeSaid", "accept or reject") if row["JudgeSaid"] else None,
        row["Recording"].lower(),
        row_label(row),
        answer_text(row, "Transcription"),
        _time_of(row),
    )


def _sheet_corrections(sheet: Sheet) -> list[Correction]:
    sheet.require(*_NEEDED)
    return list(map(_correction, sheet.rows))


def read_corrections(path: Path, *, encoding: str | None = None) -> list[Correction]:
    return _newest(_sheet_corrections(read_sheet(path, encoding=encoding)))


def _newest(corrections: Iterable[Correction]) -> list[Correction]:
    """The last mark on each answer. Of two with the same time, the one that is listed later counts."""
    newest: dict[tuple[str, ...], Correction] = {}
    for correction in corrections:
        if correction.marked >= newest.get(correction.subject, correction).marked:
            newest[correction.subject] = correction
    return list(newest.values())


def gather_corrections(sheet: Path, exports: Sequence[Path] = (), *, encoding: str | None = None) -> list[Correction]:
    """The corrections that are kept beside a sheet of verdicts, after adding those of the exports to them."""
    path = corrections_file(sheet)
    kept = read_corrections(path, encoding=encoding) if path.is_file() else []
    added = [correction for export in exports for correction in read_corrections(export, encoding=encoding)]
    corrections = _newest([*kept, *added])
    is_stream = sheet.exists() and not sheet.is_file()
    if corrections != kept and not is_stream:
        write_sheet(path, COLUMNS, (correction.cells for correction in corrections))
        log.info(f"The corrections are kept in {path}, and count from now on.")
    return corrections


def training_answers(path: Path, *, encoding: str | None = None) -> list[Answer]:
    """A sheet's answers for `train-judge`. In a file of corrections, some marks lose their label.

    If "three" was misheard as "two", a bare "Right" would teach the judge that "two" is right. So a mark that
    overrules the verdict on a recording teaches only together with the words that were said.
    """
    sheet = read_sheet(path, encoding=encoding)
    if not (sheet.has("Marked") and sheet.has("Recording")):
        return read_answers(path, encoding=encoding, require=_NEEDED)
    corrections = _sheet_corrections(sheet)
    origins = dict(zip(corrections, (row.origin for row in sheet.rows), strict=True))
    answers, untaught = [], 0
    for mark in _newest(corrections):
        label, said = mark.label, normalise(mark.said) or None
        if label and mark.recording and said is None and label.language != mark.judge_accepted:
            label, untaught = None, untaught + 1
        prompt, nbest = mark.exercise_id or mark.prompt, (Hypothesis(mark.heard),)
        answer = Answer(mark.id, prompt, nbest, (), mark.speaker or None, said, label, origins[mark])
        answers.append(replace(answer, typed=False) if mark.recording else answer)
    if untaught:
        log.warning(f"{path}: {untaught} overruled recordings teach nothing, as they lack the words that were said.")
    return answers
