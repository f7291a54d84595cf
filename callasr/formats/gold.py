"""Joining verdicts to the labels that people gave the same answers."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.answers import read_answers
from callasr.formats.corrections import judge_accepted
from callasr.formats.problems import quoted
from callasr.progress import log
from callasr.records import Answer, Verdict


def with_gold(verdicts: Sequence[Verdict], path: Path, encoding: str | None = None) -> list[Verdict]:
    """A labelled verdict for each row of the gold sheet. Leaving out a hard answer must never raise a score.

    The verdicts are the judge's own, whatever a teacher made of them.
    """
    gold = read_answers(path, encoding=encoding, require=("language", "meaning"))
    if not gold:
        raise InputError("the sheet has no rows to score against.", path)
    by_id = {verdict.answer.id: verdict for verdict in verdicts}
    if missing := [answer for answer in gold if answer.id not in by_id]:
        message = f"id {quoted(missing[0].id)} has no verdict ({len(missing)} such ids). Judge every row of this sheet."
        raise InputError(message, missing[0].origin)
    _refuse_other_answers([(answer, by_id[answer.id].answer) for answer in gold])
    joined = []
    for answer in gold:
        if answer.label is None:
            raise InputError("the row has no label. Fill in language and meaning, or remove the row.", answer.origin)
        verdict = by_id.pop(answer.id)
        labelled = replace(verdict.answer, label=answer.label, speaker=answer.speaker)
        joined.append(replace(verdict, answer=labelled, accept=judge_accepted(verdict), teacher=None))
    if by_id:
        # The task's own 2017 test set has one such id.
        log.warning(f"{path} lacks {len(by_id)} of the verdicts' ids, such as {quoted(next(iter(by_id)))}: not scored.")
    return joined


def _refuse_other_answers(pairs: Sequence[tuple[Answer, Answer]]) -> None:
    """Ids repeat between sets, so a sheet of another set can match by chance. Its prompts give it away."""
    named = [(gold, judged) for gold, judged in pairs if gold.prompt and judged.prompt]
    differing = [(gold, judged) for gold, judged in named if not _same_prompt(gold, judged)]
    if 2 * len(differing) > len(named):
        gold, judged = differing[0]
        raise InputError(
            f"most prompts differ from the verdicts': id {quoted(gold.id)} has {quoted(gold.prompt)} here and "
            f"{quoted(judged.prompt)} there. Name the sheet of the answers that were judged.",
            gold.origin,
        )


def _same_prompt(gold: Answer, judged: Answer) -> bool:
    by_id = judged.exercise is not None and gold.prompt == judged.exercise.id
    return by_id or _letters(gold.prompt) == _letters(judged.prompt)


@lru_cache(maxsize=4096)
def _letters(prompt: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", prompt).casefold()))
