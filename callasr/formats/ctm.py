"""CTM: a line for each word, with its id, channel, start, duration, text and confidence."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.keyed import kaldi_key, keyed_lines
from callasr.records import Hypothesis, Word

Channel = tuple[str, str]  # a recording, and one of its channels


def ctm_lines(name: str, hypothesis: Hypothesis) -> str:
    """The lines of one utterance. Times count from its start; words without times are left out."""
    return "".join(
        f"{kaldi_key(name)} 1 {word.start:.2f} {word.end - word.start:.2f} {word.text}"
        + ("\n" if word.confidence is None else f" {word.confidence:.3f}\n")
        for word in hypothesis.words
        if word.start is not None and word.end is not None
    )


def parse_ctm(text: str, path: Path) -> dict[Channel, list[Word]]:
    """Each channel's words in the order of time, spelt as in the file."""
    words = defaultdict(list)
    for line, name, value in keyed_lines(text):
        if not name.startswith(";;"):
            try:
                channel, start, duration, word, *rest = value.split()
                confidence = float(rest[0]) if rest and rest[0] != "NA" else None
                end = round(float(start) + float(duration), 6)
            except ValueError:
                message = "a CTM line is written: id channel start duration word confidence."
                raise InputError(message, path, line) from None
            words[name, channel].append(Word(word, float(start), end, confidence))
    return {channel: sorted(spoken, key=_start) for channel, spoken in words.items()}


def _start(word: Word) -> float:
    return word.start or 0


def words_by_id(ctm: Mapping[Channel, list[Word]], ids: Collection[str] = ()) -> dict[str, list[Word]]:
    """A recording's channels are heard together, unless the expected ids tell them apart, as "call-A" does."""
    words: dict[str, list[Word]] = defaultdict(list)
    for (name, channel), spoken in ctm.items():
        apart = (key for key in (f"{name}-{channel}", f"{name}_{channel}") if key in ids and name not in ids)
        words[next(apart, name)] += spoken
    return {name: sorted(spoken, key=_start) for name, spoken in words.items()}
