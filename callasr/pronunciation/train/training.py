"""From speechocean762's training set to a scorer's folder."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from callasr.asr.model import Model
from callasr.asr.pronunciation.scorer import NETWORK, write_manifest
from callasr.errors import InputError
from callasr.jobs import Jobs, PerWorker
from callasr.onnx_graph import Matrix
from callasr.progress import track
from callasr.pronunciation.train.examples import Example, ExampleMaker
from callasr.pronunciation.train.fitting import fit
from callasr.pronunciation.train.projection import Projection
from callasr.pronunciation.train.ratings import Rating
from callasr.records import Utterance

_FOR_PROJECTION = 400  # recordings. They are heard twice, since all the encoders' output would take gigabytes.


def train_scorer(rated: Sequence[tuple[Utterance, Rating]], folder: Path, jobs: Jobs) -> None:
    if len({utterance.speaker or utterance.id for utterance, _ in rated}) < 2:
        raise InputError("a scorer is trained on two speakers or more. Name the whole corpus.")
    model = Model.load()
    maker = PerWorker(partial(ExampleMaker, model))

    def encoded(pair: tuple[Utterance, Rating]) -> list[Matrix]:
        return [example.features.encoded for example in islice(maker().examples(*pair), 1)]

    some = rated[:: -(-len(rated) // _FOR_PROJECTION)]
    tables = track(jobs.map(encoded, some), "Finding the components", len(some))
    projection = Projection.fit(np.vstack([table for part in tables for table in part]))

    def projected(pair: tuple[Utterance, Rating]) -> list[Example]:
        return [
            replace(example, features=example.features._replace(encoded=projection.apply(example.features.encoded)))
            for example in maker().examples(*pair)
        ]

    examples = [example for part in track(jobs.map(projected, rated), "Aligning", len(rated)) for example in part]
    write_manifest(folder, model, fit(examples, projection, folder / NETWORK))
