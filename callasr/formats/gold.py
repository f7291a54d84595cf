"""Joining verdicts to the labels that people gave the same answers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.answers import read_answers
from callasr.formats.problems import quoted
from callasr.progress import log
from callasr.records import Verdict


def with_gold(verdicts: Sequence[Verdict], path: Path, encoding: str | None = None) -> list[Verdict]:
    """A labelled verdict for each row of the gold sheet. Leaving out a hard answer must never raise a score."""
    gold = read_answers(path, encoding=encoding, require=("language", "meaning"))
    if not gold:
        raise InputError("the sheet has no rows to score against.", path)
    by_id = {verdict.answer.id: verdict for verdict in verdicts}
    if missing := [answer for answer in gold if answer.id not in by_id]:
        message = f"id {quoted(missing[0].id)} has no verdict ({len(missing)} such ids). Judge every row of this sheet."
        raise InputError(message, missing[0].origin)
    joined = []
    for answer in gold:
        if answer.label is None:
            raise InputError("the row has no label. Fill in language and meaning, or remove the row.", answer.origin)
        verdict = by_id.pop(answer.id)
        joined.append(replace(verdict, answer=replace(verdict.answer, label=answer.label, speaker=answer.speaker)))
    if by_id:
        # The task's own 2017 test set has one such id.
        log.warning(f"Not scored, as {path} lacks them: {len(by_id)} verdicts, such as id {quoted(next(iter(by_id)))}.")
    return joined
