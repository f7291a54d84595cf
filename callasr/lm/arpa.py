"""Reading an ARPA file that another toolkit wrote, with its words spelt as callasr spells them."""

import re
from array import array
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from callasr.errors import InputError
from callasr.lm.ngram import END, START, Level, NgramModel, pack
from callasr.progress import log
from callasr.text.normalise import UNKNOWN, normalise

HEADER = re.compile(r"^\s*\\data\\\s*$", re.MULTILINE)
_HIGHEST_ORDER = 6  # that kenlm's wheels load


def parse_arpa(text: str, path: Path) -> NgramModel:
    """The file's own numbers. They are rescaled only if words had to be merged, as "The" and "the", or left out."""
    sections = _sections(text, path)
    written: dict[str, int] = {}
    rows = [_rows(lines, first, length, written, path) for length, (first, lines) in enumerate(sections, 1)]
    spellings = [word.lower() if word.lower() in (START, END) else normalise(word) for word in written]
    if not {START, END} <= set(spellings):
        raise InputError(f"the 1-grams lack {START} or {END}. Estimate the LM with sentence marks.", path)
    if split := [word for word, spelling in zip(written, spellings, strict=True) if " " in spelling]:
        log.warning(
            f'{path}: left out {len(split):,} words that are spoken as several, such as "{split[0]}". '
            "To keep them, give the LM's text instead."
        )
    usable = [spelling for spelling in spellings if spelling and " " not in spelling]
    words = sorted({UNKNOWN, *usable})
    if len(words) == 3:
        raise InputError("the LM has no words. Estimate it from English text.", path)
    numbers = {word: number for number, word in enumerate(words)}
    renumbered = np.array([numbers.get(spelling, -1) for spelling in spellings])
    levels = [_level(renumbered[ngrams], values, len(words)) for ngrams, values in rows]
    model = _completed(NgramModel(words, levels), path)
    return model if len(set(usable)) == len(written) else model.rescaled()


def _sections(text: str, path: Path) -> list[tuple[int, list[str]]]:
    """For each order, the number of the first line after its heading, and the lines up to the next."""
    lines = text.split("\n")
    headings = [number for number, line in enumerate(lines) if line.lstrip().startswith("\\")]
    names = [lines[number].strip() for number in headings]
    if "\\end\\" not in names:
        raise InputError("the ARPA file is cut short: it has no \\end\\. Copy it again.", path)
    starts = headings[names.index("\\data\\") : names.index("\\end\\") + 1]
    counts = re.findall(r"ngram\s+\d+\s*=\s*(\d+)", "\n".join(lines[starts[0] : starts[1]])) if starts[1:] else []
    if not counts or len(counts) != len(starts) - 2:
        raise InputError("the counts below \\data\\ do not match the sections. Write the LM again.", path)
    if len(counts) > _HIGHEST_ORDER:
        raise InputError(f"the LM is a {len(counts)}-gram. Give one of order {_HIGHEST_ORDER} or less.", path)
    sections = []
    for count, start, end in zip(counts, starts[1:], starts[2:], strict=False):
        body = lines[start + 1 : end]
        if (found := sum(map(bool, map(str.strip, body)))) != int(count):
            message = f"this section has {found:,} n-grams, but the header counts {count}. Write the LM again."
            raise InputError(message, path, start + 1)
        sections.append((start + 2, body))
    return sections


def _rows(
    lines: Sequence[str], first: int, length: int, written: dict[str, int], path: Path
) -> tuple[np.ndarray, np.ndarray]:
    """Each n-gram's word numbers, and its probability and back-off weight. The 1-grams fill `written`."""
    ngrams, logs = array("q"), array("d")
    for number, line in enumerate(lines, first):
        if not (fields := line.split()):
            continue
        try:
            probability, backoff = map(float, (fields[0], *(fields[length + 1 :] or ["0"])))
            if len(fields) <= length or not (probability <= 0 and backoff < 100):
                raise ValueError(line)
            if length == 1:
                written.setdefault(fields[1], len(written))
            ngrams.extend([written[word] for word in fields[1 : length + 1]])
        except ValueError:
            message = f"expected a log probability, {length} words and perhaps a back-off weight. Correct the line."
            raise InputError(message, path, number) from None
        except KeyError as error:
            raise InputError(f"{error} is not among the 1-grams. Write the LM again.", path, number) from None
        logs.extend((probability, backoff))
    return np.array(ngrams, np.int64).reshape(-1, length), 10 ** np.array(logs).reshape(-1, 2)


def _level(ngrams: np.ndarray, values: np.ndarray, base: int) -> Level:
    """Of n-grams that have become the same, the likeliest stays."""
    kept = np.flatnonzero(ngrams.min(axis=1) >= 0)
    kept = kept[np.argsort(-values[kept, 0], kind="stable")]
    keys, firsts = np.unique(pack(ngrams[kept].T, base), return_index=True)
    return Level(keys, values[kept[firsts], 0], values[kept[firsts], 1])


def _completed(model: NgramModel, path: Path) -> NgramModel:
    """With a 1-gram for every word, and with at least one 2-gram, which kenlm needs."""
    levels = [level for level in model.over(model.words).levels if len(level.keys)]
    base, start = len(model.words), model.words.index(START)
    levels[0].probabilities[start] = 0
    for length, (histories, level) in enumerate(pairwise(levels), 2):
        if not histories.find(level.keys // base)[1].all():
            raise InputError(f"some {length}-grams begin with words that are no n-gram. Write the LM again.", path)
    levels[-1].backoffs[:] = 1
    if len(levels) == 1:
        word = int(levels[0].probabilities.argmax())
        levels.append(Level(np.array([start * base + word]), levels[0].probabilities[[word]], np.ones(1)))
    return NgramModel(model.words, levels)
