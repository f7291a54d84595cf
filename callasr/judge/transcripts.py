"""Joining further recognisers' transcripts to answers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.recognitions import read_recognitions
from callasr.progress import log
from callasr.records import Answer


def with_transcripts(answers: Sequence[Answer], paths: Iterable[Path], encoding: str | None = None) -> list[Answer]:
    """The answers, with one more entry in `others` for each file.

    Where a file lacks an id, the answer's own recogniser stands in: a gap in a file is no evidence of silence.
    """
    answers = list(answers)
    for path in paths:
        if repeated := [id_ for id_, count in Counter(answer.id for answer in answers).items() if count > 1]:
            raise InputError(f"id {repeated[0]} names several answers, so it cannot be matched. Make ids unique.", path)
        heard = read_recognitions(path, ids={answer.id for answer in answers}, encoding=encoding)
        missing = [answer.id for answer in answers if answer.id not in heard]
        if missing and len(missing) == len(answers):
            raise InputError(f"this has none of the answers' ids, such as {missing[0]}. Is it the right file?", path)
        if missing:
            log.warning(f"{path} lacks {len(missing)} ids, such as {missing[0]}. The main recogniser stands in there.")
        answers = [replace(answer, others=(*answer.others, heard.get(answer.id, answer.nbest))) for answer in answers]
    return answers
