"""The topic model (1): latent Dirichlet allocation, with each prompt's responses as a document."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import digamma

from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.features.vectors import Matrix, columns_of, cosines, word_counts
from callasr.judge.ensemble.reference import Reference, Response

_TOPICS = 30
_PRIOR = 1 / _TOPICS
_DOCUMENT = 10  # each document is scaled to this many responses, so that no prompt outweighs the others
_FILE = "topics.json"


class Topics(Group):
    names = ("topic_similarity",)

    def __init__(self, folder: Path) -> None:
        weights = json.loads((folder / _FILE).read_bytes())
        self._columns = {word: column for column, word in enumerate(weights)}
        self._weights = np.array(list(weights.values()))  # word, topic

    @staticmethod
    def build(references: Sequence[Reference], folder: Path) -> None:
        from sklearn.decomposition import LatentDirichletAllocation

        documents = [[word for words in reference.responses for word in words] for reference in references]
        columns = columns_of(documents)
        scales = np.array([[_DOCUMENT / len(reference.responses)] for reference in references])
        model = LatentDirichletAllocation(_TOPICS, doc_topic_prior=_PRIOR, random_state=0)
        model.fit(word_counts(documents, columns) * scales)
        (folder / _FILE).write_text(
            json.dumps(dict(zip(columns, model.exp_dirichlet_component_.T.tolist(), strict=True)))
        )

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        heard = self._mixtures([response.words for response in responses])
        return cosines(heard, self._mixtures(reference.responses)).min(axis=1, keepdims=True).tolist()

    def _mixtures(self, sentences: Sequence[Sequence[str]]) -> Matrix:
        """Variational inference for all sentences at once, from a fixed start."""
        known = columns_of([[word for word in words if word in self._columns] for words in sentences])
        counts, weights = word_counts(sentences, known), self._weights[[self._columns[word] for word in known]]
        mixtures = np.ones((len(sentences), _TOPICS))
        for _ in range(10):
            shares = np.exp(digamma(mixtures))
            mixtures = _PRIOR + shares * ((counts / (shares @ weights.T + 1e-100)) @ weights)
        return mixtures
