"""The experts' scores of speechocean762."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, TypeAdapter, ValidationError, field_validator, model_validator
from rapidfuzz.distance import Levenshtein

from callasr.errors import InputError
from callasr.formats.datadir import read_data_dir
from callasr.phonetics.phones import PHONES, Pronunciation
from callasr.records import Utterance
from callasr.text.normalise import normalise

_SCORES = "resource/scores.json"
WELL_SAID = 1.8  # a phone that at most one expert of five heard an accent in


class RatedWord(BaseModel):
    text: str
    phones: Pronunciation
    scores: tuple[float, ...] = Field(alias="phones-accuracy")

    @field_validator("text")
    @classmethod
    def _normalised(cls, text: str) -> str:
        return normalise(text)

    @field_validator("phones", mode="before")
    @classmethod
    def _without_stress(cls, given: str | list[str]) -> list[str]:
        phones = [phone.rstrip("012") for phone in (given.split() if isinstance(given, str) else given)]
        if not phones or not set(phones) <= set(PHONES):
            raise ValueError("these are not CMUdict's phones")
        return phones

    @model_validator(mode="after")
    def _each_phone_is_scored(self) -> Self:
        if len(self.scores) != len(self.phones):
            raise ValueError("there must be one score for each phone")
        return self

    def scores_of(self, phones: Sequence[str]) -> NDArray[np.float32]:
        """For another pronunciation of the word. A phone that stands against none of the corpus's has NaN."""
        scores = np.full(len(phones), np.nan, np.float32)
        for run in Levenshtein.opcodes(phones, self.phones):
            if run.tag in ("equal", "replace"):
                scores[run.src_start : run.src_end] = self.scores[run.dest_start : run.dest_end]
        return scores


class Rating(BaseModel):
    accuracy: float
    fluency: float
    prosodic: float
    total: float
    words: tuple[RatedWord, ...]

    @property
    def sentence(self) -> tuple[float, float, float, float]:
        return self.accuracy, self.fluency, self.prosodic, self.total


def read_rated(corpus: Path, part: str) -> list[tuple[Utterance, Rating]]:
    """The recordings of "train" or "test", with their scores."""
    ratings, utterances = _read_ratings(corpus), read_data_dir(corpus / part)
    if unrated := [utterance.id for utterance in utterances if utterance.id not in ratings]:
        raise InputError(f"{unrated[0]} has no scores here. Copy the file again from the corpus.", corpus / _SCORES)
    return [(utterance, ratings[utterance.id]) for utterance in utterances]


def _read_ratings(corpus: Path) -> dict[str, Rating]:
    path = corpus / _SCORES
    if not path.is_file():
        raise InputError(f"no {_SCORES} here. Name speechocean762's folder (openslr.org/101).", corpus)
    try:
        return TypeAdapter(dict[str, Rating]).validate_json(path.read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        place = "/".join(map(str, first["loc"]))
        raise InputError(
            f"{first['msg']} ({place or 'the whole file'}). Copy it again from the corpus.", path
        ) from None
