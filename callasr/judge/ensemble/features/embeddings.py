"""Word embeddings (6): skip-gram and CBOW models of three sizes, trained for each prompt."""

from collections.abc import Sequence
from itertools import accumulate, product
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.features.vectors import columns_of, cosines, word_counts
from callasr.judge.ensemble.reference import Reference, Response, sample_of
from callasr.progress import track

_MODELS = tuple(product(("skipgram", "cbow"), (15, 30, 50)))
_FILE = "embeddings.safetensors"


class Embeddings(Group):
    """For each prompt, one matrix holds the six models side by side, with a row for each word in sorted order."""

    names = tuple(f"embedding_{kind}_{size}" for kind, size in _MODELS)

    def __init__(self, folder: Path) -> None:
        self._vectors = load_file(folder / _FILE)

    @staticmethod
    def build(references: Sequence[Reference], folder: Path) -> None:
        from gensim.models import Word2Vec

        vectors = {}
        for reference in track(references, "Embeddings"):
            sentences = [response.split() for response in sample_of(reference.exercise)]
            models = (
                Word2Vec(sentences, vector_size=size, sg=kind == "skipgram", min_count=1, sample=0, workers=1, seed=0)
                for kind, size in _MODELS
            )
            words = list(columns_of(sentences))
            vectors[reference.exercise.key] = np.hstack([model.wv[words] for model in models]).astype(np.float16)
        save_file(vectors, folder / _FILE)

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        columns = columns_of(reference.responses)
        heard = word_counts([response.words for response in responses], columns)
        right = word_counts(reference.responses, columns)
        ends = list(accumulate(size for _, size in _MODELS))
        models = np.split(self._vectors[reference.exercise.key].astype(float), ends[:-1], axis=1)
        return np.transpose([cosines(heard @ model, right @ model).max(axis=1) for model in models]).tolist()
