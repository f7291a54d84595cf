"""The pattern language of courses: `(a | b)` chooses, `?x` and `[x]` are optional, any other `?` is a question mark."""

import re
from dataclasses import dataclass
from itertools import product
from math import prod

from callasr.errors import InputError

MAX_PATTERN_SENTENCES = 100_000
CHARACTERS_A_SENTENCE = 100  # each limit on sentences allows this many, on average
MAX_DEPTH = 20

_SPECIAL = re.compile(r"[()\[\]|?]")
_TOKEN = re.compile(r"[()\[\]|]|(?<![^\s(\[|)\]])\?(?=[^\s)\]|?!.,\"”])|(?:\{[^{}]*\}|[^\s()\[\]|])+")
_QUESTION_MARK = re.compile(r"\?+(?![^\s)\]|!.,\"”])")
_LOOSE_SPACE = re.compile(r" (?=['’](?:d|s|m|ll|ve|re)\b|[,.?!]+(?!\S))")
_CLOSERS = {"(": ")", "[": "]"}


@dataclass(frozen=True, slots=True)
class _Choice:
    """Alternative sequences, with the size of their expansion, which is known before anything is expanded."""

    options: list[list["_Choice | str"]]
    sentences: int
    characters: int


def _choice(options: list[list[_Choice | str]]) -> _Choice:
    sentences = characters = 0
    for option in options:
        sizes = [(1, len(part) + 1) if isinstance(part, str) else (part.sentences, part.characters) for part in option]
        count = prod(size[0] for size in sizes)
        sentences += count
        characters += sum(length * (count // own_count) for own_count, length in sizes)
    return _Choice(options, sentences, characters)


def _parse(tokens: list[str], opener: str | None = None, depth: int = 0) -> _Choice:
    """Consume tokens, from the end of the list, up to the bracket that closes `opener`."""
    if depth > MAX_DEPTH:
        raise InputError(f"the pattern nests more than {MAX_DEPTH} brackets. Write it as several patterns.")
    options: list[list[_Choice | str]] = [[]]
    optional = False
    while tokens:
        token = tokens.pop()
        if token in (")", "]"):
            if opener is None or token != _CLOSERS[opener]:
                raise InputError(f'the pattern has a "{token}" that closes nothing. Remove it, or add its partner.')
            return _choice([*options, []] if opener == "[" else options)
        if token == "|":
            options.append([])
        elif token != "?":
            part = _parse(tokens, token, depth + 1) if token in _CLOSERS else token
            options[-1].append(_choice([[part], []]) if optional else part)
        optional = token == "?" and bool(tokens) and tokens[-1] not in ")]|"
    if opener:
        raise InputError(f'the pattern has a "{opener}" that is never closed. Add a "{_CLOSERS[opener]}".')
    return _choice(options)


def _sentences(part: _Choice | str) -> list[str]:
    if isinstance(part, str):
        return [part]
    return [" ".join(filter(None, words)) for option in part.options for words in product(*map(_sentences, option))]


def expand(pattern: str, max_sentences: int = MAX_PATTERN_SENTENCES) -> list[str]:
    """Every sentence that the pattern stands for, in order and without repeats. They are not yet normalised."""
    if not _SPECIAL.search(pattern):
        return [pattern]
    if inside := re.search(r"\b\w+[(\[][\w'’|]*[)\]]?", pattern):
        raise InputError(f'"{inside[0]}" has a bracket inside a word. Choose whole words: (ticket | tickets).')
    # Real question marks are hidden from the parser; otherwise "(a | b)? c" would make c optional.
    tokens = _TOKEN.findall(_QUESTION_MARK.sub("\0", pattern))
    whole, limit = _parse(tokens[::-1]), min(max_sentences, MAX_PATTERN_SENTENCES)
    for size, most, what in (
        (whole.sentences, limit, "sentences"),
        (whole.characters, limit * CHARACTERS_A_SENTENCE, "characters"),
    ):
        if size > most:
            raise InputError(f"the pattern gives more than {most:,} {what}. Use fewer choices in it.")
    sentences = _sentences(whole)
    return list(dict.fromkeys(_LOOSE_SPACE.sub("", sentence.replace("\0", "?")) for sentence in sentences))
