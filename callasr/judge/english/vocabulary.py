"""Normalised words as the encoder's input vectors."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from callasr.cache import cached
from callasr.hub import download, revision
from callasr.judge.english.pretrained import REPOSITORY, Matrix, Pretrained

START, END, _UNKNOWN = 1, 2, 3

# By how much the log-probability of a word's capitalised piece exceeds that of its lower-case one.
_MAYBE_NAME_MARGIN, _NAME_MARGIN, _ONLY_CAPITALISED = -0.3, 2.0, 9.0
_ROWS_AT_ONCE = 8192


def _write(folder: Path) -> None:
    """Normalised text has no capitals, so only lower-case pieces are kept. A name takes its capitalised vector."""
    from tokenizers import Tokenizer, models, pre_tokenizers

    pieces = json.loads(download(REPOSITORY, "tokenizer.json").read_bytes())["model"]["vocab"]
    kept = {
        p: (row, score) for row, (p, score) in enumerate(pieces) if row <= _UNKNOWN or re.fullmatch("▁?[-a-z'.?]*", p)
    }
    margins = {}
    for row, (piece, score) in enumerate(pieces):
        if re.fullmatch("▁(I|[A-Z][a-z]{2,})", piece):
            lower = piece.lower()
            margins[lower[1:]] = margin = round(score - kept[lower][1] if lower in kept else _ONLY_CAPITALISED, 1)
            if margin > _NAME_MARGIN:
                kept[lower] = row, score
    tokenizer = Tokenizer(models.Unigram([(piece, score) for piece, (_, score) in kept.items()], _UNKNOWN, False))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "names.json").write_text(json.dumps({word: m for word, m in margins.items() if m > _MAYBE_NAME_MARGIN}))
    pretrained, parts = Pretrained(), []
    for start in range(0, len(pieces), _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, len(pieces)))
        part = pretrained.tensor("deberta.embeddings.word_embeddings.weight", rows)
        # A layer norm comes next, so the rows' scales need not be kept.
        parts.append(np.round(part * (127 / np.abs(part).max(axis=1, keepdims=True).clip(1e-8))).astype(np.int8))
    np.save(folder / "embeddings.npy", np.concatenate(parts)[[row for row, _ in kept.values()]])


@cache
def _folder() -> Path:
    return cached("english-vocabulary", _write, revision(REPOSITORY))


@cache
def _margins() -> dict[str, float]:
    return dict(json.loads((_folder() / "names.json").read_text()))


def is_name(word: str) -> bool:
    """Whether English nearly always writes the word with a capital: "london", "monday", "anna", "i"."""
    return _margins().get(word, 0) > _NAME_MARGIN


def may_be_name(word: str) -> bool:
    """Whether it often has a capital, as "rose" and "mark" have."""
    return word in _margins()


class Vocabulary:
    def __init__(self) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(_folder() / "tokenizer.json"))
        self._embeddings = np.load(_folder() / "embeddings.npy", mmap_mode="r")
        self.full_stop = self.pieces("a.")[-1]

    def pieces(self, word: str) -> list[int]:
        """At least one, and so few that a sentence's cost follows from its number of words."""
        return [_UNKNOWN] if word == "<unk>" else self._tokenizer.encode(word[:40]).ids[:8]

    def encode(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """A sentence's tokens, and where among them each word starts, and lastly where the end is."""
        tokens, starts = [START], []
        for word in words:
            starts.append(len(tokens))
            tokens += self.pieces(word)
        return [*tokens, END], [*starts, len(tokens)]

    def vectors(self, tokens: ArrayLike) -> Matrix:
        return np.asarray(self._embeddings[np.asarray(tokens)], np.float32)
