"""CTM: a line for each word, with its id, channel, start, duration, text and confidence."""

from collections import defaultdict
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.keyed import kaldi_key, keyed_lines
from callasr.formats.textfile import read_text
from callasr.records import Hypothesis, Word


def ctm_lines(name: str, hypothesis: Hypothesis) -> str:
    """The lines of one utterance. Times count from its start; words without times are left out."""
    return "".join(
        f"{kaldi_key(name)} 1 {word.start:.2f} {word.end - word.start:.2f} {word.text}"
        + ("\n" if word.confidence is None else f" {word.confidence:.3f}\n")
        for word in hypothesis.words
        if word.start is not None and word.end is not None
    )


def read_ctm(path: Path, *, encoding: str | None = None) -> dict[str, list[Word]]:
    """Each id's words in the order of time, spelt as in the file."""
    words = defaultdict(list)
    for line, name, value in keyed_lines(read_text(path, encoding)):
        if not name.startswith(";;"):
            try:
                _, start, duration, text, *rest = value.split()
                confidence = float(rest[0]) if rest and rest[0] != "NA" else None
                words[name].append(Word(text, float(start), round(float(start) + float(duration), 6), confidence))
            except ValueError:
                raise InputError(
                    "a CTM line is written: id channel start duration word confidence.", path, line
                ) from None
    return {name: sorted(spoken, key=lambda word: word.start or 0) for name, spoken in words.items()}
