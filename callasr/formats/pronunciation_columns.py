"""The columns of a sheet of verdicts that say how an answer was pronounced."""

import re

from callasr.formats.sheet import Row
from callasr.records import PhoneScore, PronunciationScores, WordScore

PRONUNCIATION_COLUMNS = ("Accuracy", "Fluency", "Prosody", "Pronunciation", "WordsPerMinute", "Sounds")

_SIGNS = {"said": "", "skipped": "~", "added": "+"}
_STATUSES = {sign: status for status, sign in _SIGNS.items()}
_WORD = re.compile(r"\s*(\S+?)([~+]?)(!?) (\d+\.\d+)((?: \S+ \d+\.\d+)*)\s*")


def _word_cell(word: WordScore) -> str:
    """Such as "three! 4.1 TH 0.4 R 1.8 IY 2.0", where "!" marks a word that is worth practising."""
    phones = "".join(f" {phone.phone} {phone.score:.1f}" for phone in word.phones)
    return f"{word.text}{_SIGNS[word.status]}{'!' * word.marked} {word.score:.1f}{phones}"


def _word(text: str, sign: str, marked: str, score: str, sounds: str) -> WordScore:
    fields = sounds.split()
    phones = [PhoneScore(phone, 0.0, 0.0, float(value)) for phone, value in zip(fields[::2], fields[1::2], strict=True)]
    return WordScore(text, 0.0, 0.0, float(score), tuple(phones), _STATUSES[sign], bool(marked))


def pronunciation_cells(scores: PronunciationScores) -> dict[str, object]:
    figures = [f"{score:.1f}" for score in (scores.accuracy, scores.fluency, scores.prosody, scores.total)]
    cells = [*figures, f"{scores.words_per_minute:.0f}", "; ".join(map(_word_cell, scores.words))]
    return dict(zip(PRONUNCIATION_COLUMNS, cells, strict=True))


def row_pronunciation(row: Row) -> PronunciationScores | None:
    """The scores, without times and pauses, which the sheet does not hold."""
    if not (row["Pronunciation"] and row["WordsPerMinute"]):  # another system's sheet may use the first name alone
        return None
    accuracy, fluency, prosody, total, speed = (row.number(column) or 0.0 for column in PRONUNCIATION_COLUMNS[:-1])
    words = tuple(_word(*match.groups()) for match in map(_WORD.fullmatch, row["Sounds"].split(";")) if match)
    return PronunciationScores(accuracy, fluency, prosody, total, words, speed)
