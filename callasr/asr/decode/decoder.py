"""One recording's way from samples to a rescored lattice and its hypotheses."""

import weakref
from collections.abc import Sequence
from pathlib import Path

from callasr.asr.decode import lattice
from callasr.asr.decode.hypotheses import NOTHING_SAID, WordTimer, hypotheses
from callasr.asr.decode.search import Search
from callasr.asr.encoders.front_end import open_front_end
from callasr.asr.hmm import Hmm
from callasr.asr.language.folder import Language
from callasr.asr.listening.hybrid import AcousticModel
from callasr.asr.model import DecodingSettings, Model
from callasr.audio import SAMPLE_RATE, Samples
from callasr.errors import CallasrError
from callasr.records import NBest

_SHORTEST = SAMPLE_RATE // 10
_EMPTY_LATTICE: lattice.Lattice = {0: [lattice.Arc(lattice.FINAL, 0, 0.0, "")]}


def second_pass(
    first_pass: Sequence[str], language: Language, prompt: str | None, settings: DecodingSettings
) -> lattice.Lattice:
    """The lines of Kaldi's lattice, rescored with the prompt's LM. No lines mean that nothing was said."""
    lm = language.for_prompt(prompt, settings.prompt_weight)
    return lattice.rescore(lattice.parse(first_pass) or _EMPTY_LATTICE, language.words, lm, settings)


class Decoder:
    """Nothing passes from one recording to the next, so the words never depend on neighbours or their order."""

    def __init__(self, model: Model, language: Path) -> None:
        hmm = Hmm(model.folder)
        self._settings = model.decoding
        self._language = Language(language)
        self._search = Search(hmm.transitions, self._language.graph, model.decoding)
        self.close = weakref.finalize(self, self._search.close)
        self._front_end = open_front_end(model.front_end, model.adapters)
        self._acoustic = AcousticModel(model)
        self._timer = WordTimer(hmm)

    def decode(self, samples: Samples, prompt: str | None, count: int) -> tuple[NBest, lattice.Lattice]:
        if not self.close.alive:
            raise CallasrError("this recogniser is closed. Make a new one.")
        if len(samples) < _SHORTEST or samples.min() == samples.max():
            return NOTHING_SAID, _EMPTY_LATTICE
        first_pass = self._search.lattice(self._acoustic.loglikes(self._front_end.features(samples)))
        rescored = second_pass(first_pass, self._language, prompt, self._settings)
        return hypotheses(rescored, self._language.words, count, self._timer), rescored
