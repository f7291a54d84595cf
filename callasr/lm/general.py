"""The general English trigram that ships with pocketsphinx (72,000 words).

pocketsphinx can query it but crashes when exporting it, so its bit-packed trie is read here. The trie runs backwards:
a word's children are the words that may precede it.
"""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from callasr.errors import CallasrError
from callasr.lm.ngram import END, START, Keys, Level, NgramModel, Numbers, pack

_HEADER = b"Trie Language Model\x03"
_LOG_BASE = 1.0001
_CODE_BITS = 16  # probabilities and back-off weights are indexes into code books


def trie_path() -> Path:
    return Path(str(distribution("pocketsphinx").locate_file("pocketsphinx/model/en-us/en-us.lm.bin")))


def general_english(vocabulary: Iterable[str]) -> NgramModel:
    """The trigram, given that only these words are spoken. Words that it lacks are left out."""
    return _read_trie().over(sorted(general_words([START, END, *vocabulary]))).rescaled()


def general_words(vocabulary: Iterable[str]) -> set[str]:
    """Those of the words that the trigram has."""
    return set(vocabulary).intersection(_read_trie().words)


def commonest_words(count: int) -> list[str]:
    """Plain words only: the trigram also has markers and spelled letters such as "a."."""
    whole = _read_trie()
    ranked = (whole.words[number] for number in np.argsort(-whole.levels[0].probabilities, kind="stable"))
    return [word for word in ranked if word.replace("'", "").isalpha() and word.strip("'") == word][:count]


class _PackedRecords:
    """An array of records that are not aligned to bytes."""

    def __init__(self, data: bytes, offset: int, capacity: int, record_bits: int) -> None:
        size = ((capacity + 1) * record_bits + 7) // 8 + 8
        self._windows: NDArray[np.int64] = np.ndarray((size - 7,), "<i8", data, offset, strides=(1,))
        self._record_bits = record_bits
        self.end = offset + size

    def field(self, count: int, first_bit: int, bits: int) -> Keys:
        starts = np.arange(count) * self._record_bits + first_bit
        return (self._windows[starts >> 3] >> (starts & 7)) & ((1 << bits) - 1)


def _linear(logs: NDArray[np.float32]) -> Numbers:
    return _LOG_BASE ** logs.astype(float)


@cache
def _read_trie() -> NgramModel:
    """The levels are left unsorted, which `over` allows and puts right."""
    data = trie_path().read_bytes()
    if not data.startswith(_HEADER):
        raise CallasrError(f"{trie_path()} is not the trigram that callasr knows. Install pocketsphinx 5.")
    base, bigram_room, trigram_room = np.frombuffer(data, "<u4", 3, len(_HEADER)).tolist()
    offset = len(_HEADER) + 16
    books = np.frombuffer(data, "<f4", 3 << _CODE_BITS, offset).reshape(3, -1)
    offset += books.nbytes
    unigrams = np.frombuffer(data, [("probability", "<f4"), ("backoff", "<f4"), ("child", "<u4")], base + 1, offset)
    word_bits, child_bits = base.bit_length(), trigram_room.bit_length()
    bigrams = _PackedRecords(data, offset + unigrams.nbytes, bigram_room, word_bits + 2 * _CODE_BITS + child_bits)
    trigrams = _PackedRecords(data, bigrams.end, trigram_room, word_bits + _CODE_BITS)
    words = data[trigrams.end + 4 :].decode().split("\0")[:base]

    # The header overstates the counts. The last child pointer has the true ones.
    count = int(unigrams["child"][-1])
    last_words = np.repeat(np.arange(base), np.diff(unigrams["child"]))
    pairs = pack([bigrams.field(count, 0, word_bits), last_words], base)
    pair_backoffs = _linear(books[1])[bigrams.field(count, word_bits, _CODE_BITS)]
    pair_probabilities = _linear(books[0])[bigrams.field(count, word_bits + _CODE_BITS, _CODE_BITS)]
    children = bigrams.field(count + 1, word_bits + 2 * _CODE_BITS, child_bits)
    count = int(children[-1])
    triples = trigrams.field(count, 0, word_bits) * base**2 + np.repeat(pairs, np.diff(children))
    triple_probabilities = _linear(books[2])[trigrams.field(count, word_bits, _CODE_BITS)]

    word_probabilities = _linear(unigrams["probability"][:-1])
    word_probabilities[words.index(START)] = 0
    return NgramModel(
        words,
        [
            Level(np.arange(base), word_probabilities, _linear(unigrams["backoff"][:-1])),
            Level(pairs, pair_probabilities, pair_backoffs),
            Level(triples, triple_probabilities, np.ones(count)),
        ],
    )
