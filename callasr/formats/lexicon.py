"""Pronunciations that users add: lines of a word and its CMUdict phones."""

import re
from itertools import dropwhile
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.formats.textfile import read_text
from callasr.phonetics.phones import PHONES, PronunciationTable
from callasr.text.normalise import normalise

_NUMBER = re.compile(r"[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")  # Kaldi's lexiconp.txt has one, and MFA's up to four
_NOT_SPEECH = ("SIL", "SPN", "NSN")


def add_pronunciation(lexicon: PronunciationTable, word: str, phones: str, path: Path, line: int) -> None:
    """Check an entry, and add it under the word's normalised spelling, without stress."""
    spoken = normalise(re.sub(r"\(\d+\)$", "", word))
    if len(spoken.split()) != 1:
        message = f"{quoted(word)} is read as {quoted(spoken)}, not as one word. Give each word its own pronunciation."
        raise InputError(message, path, line)
    pronunciation = tuple(re.sub("[012]$", "", phone) for phone in phones.upper().split())
    if not pronunciation:
        raise InputError(f"{quoted(word)} has no phones. Write them like this: Z ER M AA T.", path, line)
    if unknown := [phone for phone in pronunciation if phone not in PHONES]:
        raise InputError(f"{quoted(unknown[0])} is not a phone. Use CMUdict's: {' '.join(PHONES)}.", path, line)
    if pronunciation not in lexicon.setdefault(spoken, []):
        lexicon[spoken].append(pronunciation)


def read_lexicon(path: Path, *, encoding: str | None = None, on_problem: OnProblem = stop) -> PronunciationTable:
    """Each word's pronunciations. Comments, probabilities, and entries for silence and noise are passed over."""
    lexicon: PronunciationTable = {}
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        fields = line.partition("#")[0].split()
        phones = " ".join(dropwhile(_NUMBER.fullmatch, fields[1:]))
        if fields and not fields[0].startswith((";;;", "<", "[", "!")) and phones.upper() not in _NOT_SPEECH:
            try:
                add_pronunciation(lexicon, fields[0], phones, path, number)
            except InputError as problem:
                on_problem(problem)
    return lexicon
