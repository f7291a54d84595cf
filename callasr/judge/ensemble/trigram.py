"""A trigram model that scores sentences through kenlm, and can be stored as ARPA text."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from callasr.lm.interpolation import load_arpa
from callasr.lm.witten_bell import estimate


class Trigram:
    def __init__(self, arpa: bytes) -> None:
        self.arpa = arpa
        with TemporaryDirectory() as folder:
            path = Path(folder, "model.arpa")
            path.write_bytes(arpa)
            self._model = load_arpa(path)

    @classmethod
    def train(cls, sentences: Iterable[Sequence[str]]) -> "Trigram":
        with TemporaryDirectory() as folder:
            path = Path(folder, "model.arpa")
            estimate(sentences).write_arpa(path)
            return cls(path.read_bytes())

    def score(self, tokens: Sequence[str]) -> float:
        """The mean log probability of the tokens and the sentence's end."""
        return self._model.score(" ".join(tokens)) / (len(tokens) + 1)
