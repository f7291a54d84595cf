"""What `pronounce` writes: sheets of scores, CTMs, and a TextGrid for each recording."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from praatio.textgrid import IntervalTier, Textgrid

from callasr.files import digest
from callasr.formats.ctm import ctm_lines
from callasr.formats.sheet import write_sheet
from callasr.phonetics.g2p import guess_pronunciation
from callasr.pronunciation.batch import Pronounced
from callasr.pronunciation.spool import spooled
from callasr.records import Hypothesis, PhoneScore, PronunciationScores, Word, WordScore

_Row = tuple[object, ...]
_PLAIN_PATH = re.compile(r"(?:[^./\0][^/\0]*/)*[^./\0][^/\0]*")


def _numbered(scores: PronunciationScores) -> Iterator[tuple[int | None, WordScore]]:
    """Each word with its place in the text, which an added word lacks."""
    places = iter(range(len(scores.words)))
    return ((None if word.status == "added" else next(places), word) for word in scores.words)


def _score_rows(scores: PronunciationScores) -> Iterator[_Row]:
    paused = round(sum(end - start for start, end in scores.pauses), 2)
    yield (
        scores.accuracy,
        scores.fluency,
        scores.prosody,
        scores.total,
        scores.words_per_minute,
        len(scores.pauses),
        paused,
    )


def _word_rows(scores: PronunciationScores) -> Iterator[_Row]:
    for place, word in _numbered(scores):
        score = None if word.status == "added" else word.score
        yield place, word.text, word.start, word.end, score, word.status, "yes" if word.marked else "no"


def _phone_rows(scores: PronunciationScores) -> Iterator[_Row]:
    for place, word in _numbered(scores):
        missing = guess_pronunciation(word.text) if word.status == "skipped" else ()
        for phone in word.phones or [PhoneScore(name, word.start, word.end, 0.0) for name in missing]:
            yield place, word.text, phone.phone, phone.start, phone.end, phone.score


_SHEETS = {
    "scores.tsv": (
        _score_rows,
        ("Accuracy", "Fluency", "Prosody", "Total", "WordsPerMinute", "Pauses", "PauseSeconds"),
    ),
    "words.tsv": (_word_rows, ("WordIndex", "Word", "Start", "End", "Score", "Status", "Marked")),
    "phones.tsv": (_phone_rows, ("WordIndex", "Word", "Phone", "Start", "End", "Score")),
}
UNSCORED = "unscored.tsv"
FILES = (*_SHEETS, UNSCORED, "words.ctm", "phones.ctm")


def _spoken(scores: PronunciationScores) -> dict[str, list[Word]]:
    return {
        "words": [Word(word.text, word.start, word.end) for word in scores.words if word.status != "skipped"],
        "phones": [Word(phone.phone, phone.start, phone.end) for word in scores.words for phone in word.phones],
    }


def _write_textgrid(path: Path, scores: PronunciationScores, seconds: float) -> None:
    tiers: dict[str, Sequence[tuple[float | None, float | None, str]]] = {
        name: [(item.start, item.end, item.text) for item in items] for name, items in _spoken(scores).items()
    }
    tiers["word scores"] = [(w.start, w.end, str(w.score) if w.phones else w.status) for w in scores.words]
    tiers["phone scores"] = [(p.start, p.end, f"{p.score:.1f}") for word in scores.words for p in word.phones]
    grid, end = Textgrid(), max(seconds, scores.words[-1].end)
    for name, intervals in tiers.items():
        grid.addTier(IntervalTier(name, [interval for interval in intervals if interval[0] != interval[1]], 0, end))
    path.parent.mkdir(parents=True, exist_ok=True)
    grid.save(str(path), "long_textgrid", includeBlankSpaces=True)


def _textgrid_name(name: str) -> str:
    """An id such as "../x" must not lead out of the folder."""
    is_plain = _PLAIN_PATH.fullmatch(name) and len(name.encode(errors="replace")) < 240
    return f"textgrids/{name if is_plain else digest(name)}.TextGrid"


def write_pronounced(folder: Path, results: Iterable[tuple[str, Pronounced]]) -> None:
    """`results` have each recording's id."""
    with spooled(results) as again:

        def scored() -> Iterator[tuple[str, PronunciationScores, float]]:
            return ((name, result.scores, result.seconds) for name, result in again() if result.scores)

        for file, (rows, columns) in _SHEETS.items():
            lines = ((name, *row) for name, scores, _ in scored() for row in rows(scores))
            write_sheet(folder / file, ("Id", *columns), lines)
        write_sheet(folder / UNSCORED, ("Id", "Reason"), ((name, r.problem) for name, r in again() if not r.scores))
        for level in ("words", "phones"):
            with (folder / f"{level}.ctm").open("w", encoding="utf-8", errors="backslashreplace") as ctm:
                for name, scores, _ in scored():
                    ctm.write(ctm_lines(name, Hypothesis("", words=tuple(_spoken(scores)[level]))))
        for name, scores, seconds in scored():
            _write_textgrid(folder / _textgrid_name(name), scores, seconds)
