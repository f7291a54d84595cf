"""Finding the mark on an answer, and putting it in place of the judge's verdict."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from callasr.errors import AudioError
from callasr.formats.corrections.file import Correction
from callasr.formats.problems import quoted
from callasr.progress import log
from callasr.records import Feedback, Label, Utterance, Verdict
from callasr.text.normalise import normalise

CONFIRMED, OVERRULED = "confirmed", "overruled"
_MESSAGES = {
    "": "The teacher marked this right.",
    "language": "The teacher marked the English as wrong.",
    "meaning": "The teacher marked the meaning as wrong.",
}


def judge_accepted(verdict: Verdict) -> bool:
    """The judge's own decision, whatever the teacher made of it."""
    return verdict.accept != (verdict.teacher == OVERRULED)


def _recording_name(recording: Utterance | None) -> str:
    if recording is None:
        return ""
    from callasr.audio.source import recording_digest

    try:
        return f"audio-{recording_digest(recording)}"  # the prefix keeps a spreadsheet from reading a number
    except AudioError:
        return ""


def row_for(verdict: Verdict, recording: Utterance | None) -> Correction:
    """The row that a mark on this answer fills in, with the mark that the verdict already has."""
    answer, feedback = verdict.answer, verdict.feedback
    exercise_id = (answer.exercise and answer.exercise.id) or ""
    names = answer.id, answer.speaker or "", answer.prompt, exercise_id
    row = Correction(*names, verdict.selected.text, judge_accepted(verdict), _recording_name(recording))
    if not verdict.teacher:
        return row
    label = Label(verdict.accept, verdict.accept or not feedback or feedback.kind != "meaning")
    return replace(row, label=label, said=feedback.heard if feedback and feedback.heard != row.heard else "")


class Marks:
    """Finds the marks on an answer: by its recording's content or, where either side lacks that, by id and words."""

    def __init__(self, corrections: Iterable[Correction]) -> None:
        self._by_recording: dict[str, list[Correction]] = defaultdict(list)
        self._by_words: dict[tuple[str, str], list[Correction]] = defaultdict(list)
        for correction in corrections:
            self._by_words[correction.id, correction.heard].append(correction)
            if correction.recording:
                self._by_recording[correction.recording].append(correction)

    def on_any_exercise(self, row: Correction) -> list[Correction]:
        alike = self._by_words.get((row.id, row.heard), [])
        same = self._by_recording.get(row.recording, [])
        return [*same, *(mark for mark in alike if not (mark.recording and row.recording))]

    def newest(self, row: Correction) -> Correction | None:
        marks = filter(row.has_exercise_of, self.on_any_exercise(row))
        return max(marks, key=lambda mark: mark.marked, default=None)


def corrected(verdict: Verdict, mark: Correction) -> Verdict:
    """The verdict that the teacher gave. The probability stays the judge's."""
    accepted, own = judge_accepted(verdict), verdict.feedback
    if mark.label is None:
        return replace(verdict, accept=accepted, feedback=None, teacher=None) if verdict.teacher else verdict
    right = mark.label.language
    kind = "" if right else "language" if mark.label.meaning else "meaning"
    heard = normalise(mark.said) if mark.said else verdict.selected.text
    misheard, feedback = heard != verdict.selected.text, Feedback(kind, _MESSAGES[kind], heard, "")
    if not right and accepted and misheard:  # the right answer that it was taken for is its correction
        feedback = replace(feedback, expected=verdict.selected.text)
    elif not right and own and own.kind in ("language", "meaning"):  # the judge's correction is still of use
        fits = own.kind == kind and (own.heard == heard or not (misheard or verdict.teacher))
        feedback = own if fits else replace(feedback, expected=own.expected)
    return replace(verdict, accept=right, feedback=feedback, teacher=CONFIRMED if right == accepted else OVERRULED)


def apply_corrections(
    verdicts: Sequence[Verdict], recordings: Mapping[str, Utterance], corrections: Sequence[Correction]
) -> list[Verdict]:
    """The verdicts, with the teacher's in place of the judge's. `recordings` are by the answers' ids."""
    if not corrections:
        return list(verdicts)
    marks, results = Marks(corrections), []
    for verdict in verdicts:
        row = row_for(verdict, recordings.get(verdict.answer.id))
        mark = marks.newest(row)
        if not mark and (others := [other for other in marks.on_any_exercise(row) if other.label]):
            log.warning(
                f"{quoted(row.id)} was marked as an answer to {quoted(others[0].prompt)}, and now has another prompt. "
                "Mark it again, or change the Prompt in the corrections."
            )
        results.append(corrected(verdict, mark) if mark else verdict)
    checked = [verdict.teacher for verdict in results if verdict.teacher]
    log.info(f"The teacher has checked {len(checked)} of the answers, and overruled {checked.count(OVERRULED)}.")
    return results
