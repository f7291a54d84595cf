"""Which sentences are scored for a piece: the listeners' own, mixtures of them, listed answers and their rivals."""

from collections.abc import Sequence
from functools import cached_property

from callasr.asr.decode.candidates import Candidates, Costs
from callasr.asr.decode.ctc_search import ctc_texts
from callasr.asr.decode.edits import spliced
from callasr.asr.decode.expectation import Expectation
from callasr.asr.decode.rivals import near_rivals
from callasr.asr.language.folder import Language
from callasr.asr.language.general import GeneralLm
from callasr.asr.listening.ctc import CtcModel
from callasr.asr.listening.hybrid import PhoneSpelling
from callasr.asr.listening.listeners import Heard
from callasr.asr.listening.trellis import Sentence, Trellis
from callasr.asr.model import Model
from callasr.phonetics.likeness import SoundAlikes
from callasr.records import Exercise
from callasr.text.normalise import normalise

_FOR_A_WORD = 1.5  # or a rare word would break into several common ones


class JointSearch:
    def __init__(self, model: Model, language: Language, ctc: CtcModel | None) -> None:
        self._model, self._language, self._ctc = model, language, ctc

    @cached_property
    def lm(self) -> GeneralLm:
        return GeneralLm(None if self._language.is_general else self._language.generic)

    @cached_property
    def _alikes(self) -> SoundAlikes:
        return SoundAlikes(self._language.words)

    def score(
        self,
        heard: Heard,
        hybrid: Sequence[Sentence],
        exercise: Exercise | None,
        spelling: PhoneSpelling,
        phones: Trellis,
    ) -> dict[Sentence, Costs]:
        """Best first. `hybrid` are the best paths of the DNN-HMM's lattice."""
        lists, tokens, sureness, lm = [hybrid], None, 1.0, self.lm
        if self._ctc and heard.ctc_scores is not None:
            lists.append([tuple(normalise(text).split()) for text in ctc_texts(heard.ctc_scores, self._ctc, lm)])
            tokens, sureness = Trellis(heard.ctc_scores, self._ctc), self._ctc.sureness(heard.ctc_scores)
        own, everything = [sentences[0] for sentences in lists], [s for sentences in lists for s in sentences]
        expected = exercise and Expectation(exercise, own, heard.piece.is_whole, self._model, lm, spelling)
        if expected:  # the second listener is just as sure when it repairs a mistake, so that does not count here
            candidates = Candidates(self._model, phones, tokens, expected.lm_cost, expected.respellings(lists[-1]))
        else:
            candidates = Candidates(
                self._model, phones, tokens, lambda words: sum(lm.costs(words)), {}, sureness, _FOR_A_WORD
            )
        for sentences in lists:
            candidates.add([*sentences, ()], sentences[0])
        if expected and expected.responses:
            candidates.add(expected.responses + expected.mistakes, expected.responses[0])
            listed = candidates.best(expected.responses)
            candidates.add([*spliced(listed, everything), *near_rivals(listed, lm, self._alikes, spelling)], listed)
            everything.append(listed)
        candidates.splice(everything)
        return candidates.ranked()
