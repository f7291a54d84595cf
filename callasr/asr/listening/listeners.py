"""Passing a recording through a model's networks, once for all that needs their output."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from callasr.asr.encoders.front_end import open_front_end
from callasr.asr.listening.ctc import open_ctc
from callasr.asr.listening.hybrid import AcousticModel
from callasr.asr.listening.stretches import Piece, learner_pieces
from callasr.asr.model import Model
from callasr.audio import SAMPLE_RATE, Samples
from callasr.onnx_graph import Matrix

_SHORTEST = SAMPLE_RATE // 10


@dataclass(frozen=True)
class Heard:
    """A piece as frames: of 40 ms for the DNN-HMM, and of 70 ms for the second listener, if the model has one."""

    piece: Piece
    features: Matrix
    loglikes: Matrix
    ctc_scores: Matrix | None = None
    ctc_layers: Matrix | None = None


class Listeners:
    def __init__(self, model: Model) -> None:
        self._front_end = open_front_end(model.front_end, model.adapters)
        self.acoustic = AcousticModel(model)
        name = model.second_listener.name
        self.ctc = open_ctc(name, model.listener_adapters) if name else None

    def hear(self, blocks: Iterable[Samples]) -> Iterator[Heard]:
        return (self.hear_piece(piece) for piece in learner_pieces(blocks) if len(piece.samples) >= _SHORTEST)

    def hear_piece(self, piece: Piece) -> Heard:
        features = self._front_end.features(piece.samples)
        second = self.ctc.listen(piece.samples) if self.ctc else ()
        return Heard(piece, features, self.acoustic.loglikes(features), *second)
