"""The two networks, built in the cache on first use and loaded once in a process."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from callasr.judge.english.pretrained import Matrix, distances
from callasr.judge.english.vocabulary import Vocabulary
from callasr.judge.english.weights import BUNDLED, read_tags

_loading = threading.RLock()  # so that a server's first requests do not each load a copy


class Network:
    def __init__(self, graph: Path, tags: Sequence[str] = ()) -> None:
        from callasr.onnx_graph import open_session

        self._session = open_session(graph)
        self.vocabulary, self.tags = _vocabulary(), tags

    def run(self, tokens: Sequence[int]) -> Matrix:
        """The logits, with a row for each token that has any."""
        needed, index = distances(len(tokens))
        inputs = {
            "embeddings": self.vocabulary.vectors([tokens]),
            "distances": index,
            "start": np.array([needed.start], np.int64),
            "stop": np.array([needed.stop], np.int64),
        }
        return np.asarray(self._session.run(None, inputs)[0][0])


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary()


@cache
def _entailment() -> Network:
    from callasr.judge.english.graph import entailment_graph

    return Network(entailment_graph())


@cache
def _tagger(path: Path) -> Network:
    from callasr.judge.english.graph import tagger_graph

    tags = read_tags(path)
    return Network(tagger_graph(path), tags)


def entailment_network() -> Network:
    with _loading:
        return _entailment()


def tagger_network(path: Path = BUNDLED) -> Network:
    with _loading:
        return _tagger(path)


def prepare() -> None:
    """Download, build and load both networks now, instead of at the first answer that needs them."""
    entailment_network()
    tagger_network()
