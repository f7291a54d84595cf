"""The first listener: the DNN-HMM, which knows how learners sound."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from callasr.asr.hmm import Hmm
from callasr.asr.listening.trellis import Spelling, Symbols
from callasr.asr.model import NETWORK, Model
from callasr.asr.phone_ids import PHONES, SILENCE_ID, with_positions
from callasr.kaldi.programs import run
from callasr.onnx_graph import Matrix, open_session
from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.g2p import guess_pronunciation
from callasr.phonetics.likeness import is_accent
from callasr.phonetics.phones import Pronunciation

Pronunciations = Mapping[str, Sequence[Sequence[str]]]


class AcousticModel:
    def __init__(self, model: Model) -> None:
        self._network = open_session(model.folder / NETWORK)
        self.hmm = Hmm(model.folder)

    def loglikes(self, features: Matrix) -> Matrix:
        """Each frame's best is zero, so a path's acoustic cost says how far it falls short of the best possible."""
        scores = self._network.run(None, {"features": features[None]})[0][0]
        return scores - scores.max(axis=1, keepdims=True)

    @cached_property
    def pdfs(self) -> list[list[tuple[int, int]]]:
        """The two pdfs of each phone, by the phone before it. The first row is for no phone."""
        text = run("copy-tree", "--binary=false", self.hmm.tree, "-").decode().partition("ToPdf")[2]
        left, phone, pdf_class = np.indices((len(PHONES), len(PHONES), 2))
        table = _ask_tree(iter(re.findall(r"\[[^]]*\]|[^\s{}()]+", text)), {0: left, 1: phone, -1: pdf_class})
        return [list(map(tuple, row)) for row in table.tolist()]


def _ask_tree(tokens: Iterator[str], values: Mapping[int, NDArray[np.int64]]) -> NDArray[np.int64]:
    """Put the questions of a Kaldi tree, in its text form, to all the values at once."""
    kind = next(tokens)
    if kind in ("CE", "NULL"):
        return np.array(int(next(tokens)) if kind == "CE" else 0)
    asked = values[int(next(tokens))]
    if kind == "SE":
        is_member = np.zeros(len(PHONES), bool)
        is_member[list(map(int, next(tokens)[1:-1].split()))] = True
        return np.where(is_member[asked], _ask_tree(tokens, values), _ask_tree(tokens, values))
    branches = [_ask_tree(tokens, values) for _ in range(int(next(tokens)))]
    return np.select([asked == value for value in range(len(branches))], branches)


@lru_cache(maxsize=65536)
def _usual_pronunciations(word: str) -> Sequence[Pronunciation]:
    return cmu_pronunciations([word]).get(word) or [guess_pronunciation(word)]


class PhoneSpelling(Spelling):
    """Symbols are the numbers of `phone_ids.PHONES`. `added` pronunciations count beside CMUdict's."""

    pause = SILENCE_ID
    pauses_within_words = False

    def __init__(self, acoustic: AcousticModel, added: Pronunciations) -> None:
        self._pdfs, self.added = acoustic.pdfs, added
        self._symbols = cache(lambda word: [tuple(with_positions(phones)) for phones in self.pronunciations(word)])

    def pronunciations(self, word: str) -> Sequence[Pronunciation]:
        if word not in self.added:
            return _usual_pronunciations(word)
        return [*map(tuple, self.added[word]), *cmu_pronunciations([word]).get(word, ())]

    def sound_alike(self, words: Sequence[str], others: Sequence[str]) -> bool:
        """Whether two short runs of words can be said with the same phones."""

        def ways(run: Sequence[str]) -> set[Pronunciation]:
            return {sum(parts, ()) for parts in product(*map(self.pronunciations, run))}

        return max(len(words), len(others)) <= 3 and not ways(words).isdisjoint(ways(others))

    def accent_explains(self, word: str, other: str) -> bool:
        return any(is_accent(*pair) for pair in product(self.pronunciations(word), self.pronunciations(other)))

    def of(self, word: str) -> Sequence[Symbols]:
        return self._symbols(word)

    def columns(self, left: int, symbol: int) -> tuple[int, int] | None:
        return None if left == symbol == SILENCE_ID else self._pdfs[max(left, 0)][symbol]
