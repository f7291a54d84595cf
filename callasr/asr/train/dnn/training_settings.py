"""How the network trains. Apart from the training itself, so that settings can be checked without loading torch."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from callasr.asr.model import Model, NetworkShape
from callasr.errors import InputError
from callasr.settings import override


@dataclass(frozen=True)
class TrainingSettings:
    shape: NetworkShape = NetworkShape()
    epochs: int = 12  # each takes one copy of every utterance
    batch_frames: int = 1200
    learning_rate: float = 1.5e-3
    weight_decay: float = 0.2
    dropout: float = 0.3
    boost: float = 0.5  # the margin, in each frame, by which the spoken phones should beat all others
    cross_entropy: float = 0.25  # its weight beside MMI
    excerpts: float = 0.0  # the share of utterances from which the words between two pauses are also taken alone
    adapter_rank: int = 32  # of the encoder's adapters, which train if the features are `mel`


# Gentle, so that the model keeps what it knows of other voices.
ADAPTATION = TrainingSettings(epochs=6, learning_rate=2e-4, weight_decay=0.0, batch_frames=600)


def training_settings(
    defaults: TrainingSettings, values: Mapping[str, Any], start_from: Model | None
) -> TrainingSettings:
    """A model that trains further keeps its shape."""
    chosen: TrainingSettings = override(replace(defaults, shape=(start_from or defaults).shape), values)
    if start_from and chosen.shape != start_from.shape:
        raise InputError('a trained network cannot take another "shape". Leave that setting out.', start_from.folder)
    return chosen
