"""Language model scores: 14 over the whole course, of which 8 learn from labels, and 2 for the prompt alone."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.reference import Reference, Response
from callasr.judge.ensemble.syntax import SYNTAX
from callasr.judge.ensemble.trigram import Trigram
from callasr.judge.parsing import parse
from callasr.text.mistakes import likely_mistakes

_VIEWS = ("words", *SYNTAX)
_MISTAKES_PER_PROMPT = 8


def _tokens(response: Response, name: str) -> list[str]:
    view = name.rpartition("_")[2]
    return response.words if view == "words" else SYNTAX[view](response.parse)


class _Models:
    """Trigrams, each named after its feature. A name ends with the view of a sentence that the model scores."""

    def __init__(self, models: Mapping[str, Trigram]) -> None:
        self._models = models

    @classmethod
    def read(cls, folder: Path, names: Sequence[str]) -> Self:
        return cls({name: Trigram((folder / f"{name}.arpa").read_bytes()) for name in names})

    def write(self, folder: Path) -> None:
        for name, model in self._models.items():
            (folder / f"{name}.arpa").write_bytes(model.arpa)

    def scores(self, responses: Sequence[Response]) -> list[list[float]]:
        return [[model.score(_tokens(one, name)) for name, model in self._models.items()] for one in responses]


class AnswerModels(_Models):
    """Models of learners' right and wrong answers."""

    names = tuple(f"lm_{kind}_{view}" for kind in ("correct", "incorrect") for view in _VIEWS)

    @classmethod
    def train(cls, responses: Sequence[Response], right: Sequence[bool]) -> Self:
        models = {}
        for name in cls.names:
            wanted = name.startswith("lm_correct")
            chosen = (response for response, is_right in zip(responses, right, strict=True) if is_right == wanted)
            models[name] = Trigram.train(_tokens(response, name) for response in chosen)
        return cls(models)


class CourseModels(Group):
    """Models of the course's responses, and of generated mistakes, which stand in for the HOO and CoNLL corpora."""

    names = (*(f"lm_grammar_{view}" for view in _VIEWS), "lm_errors_words", "lm_errors_tags")

    def __init__(self, folder: Path) -> None:
        self._models = _Models.read(folder, self.names)

    @staticmethod
    def build(references: Sequence[Reference], folder: Path) -> None:
        mistakes = [mistake for reference in references for mistake in _mistakes(reference)]
        corpora = {
            "lm_grammar_words": [words for reference in references for words in reference.responses],
            "lm_errors_words": [mistake.split() for mistake in mistakes],
            "lm_errors_tags": [parsed.tags for parsed in parse(mistakes)],
        }
        for view, tokens in SYNTAX.items():
            corpora[f"lm_grammar_{view}"] = [tokens(parsed) for reference in references for parsed in reference.sample]
        _Models({name: Trigram.train(sentences) for name, sentences in corpora.items()}).write(folder)

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        return self._models.scores(responses)


class PromptModels(Group):
    names = ("lm_prompt_words", "lm_prompt_tags")

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        corpora = (reference.responses, [parsed.tags for parsed in reference.sample])
        return _Models(dict(zip(self.names, map(Trigram.train, corpora), strict=True))).scores(responses)


def _mistakes(reference: Reference) -> list[str]:
    draw = random.Random(0)
    right = reference.exercise.responses
    made = {mistake for response in draw.choices(right, k=4) for mistake in likely_mistakes(response)}
    wrong = sorted(made.difference(right))
    return [*reference.exercise.mistakes, *draw.sample(wrong, min(len(wrong), _MISTAKES_PER_PROMPT))]
