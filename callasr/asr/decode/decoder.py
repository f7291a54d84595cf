"""One recording's way from samples to scored hypotheses."""

import re
import weakref
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from callasr.asr.decode import lattice
from callasr.asr.decode.candidates import Candidates, Costs
from callasr.asr.decode.ctc_search import ctc_texts
from callasr.asr.decode.edits import spliced
from callasr.asr.decode.expectation import Expectation
from callasr.asr.decode.hypotheses import hypotheses
from callasr.asr.decode.lattice_text import LatticeText, sentence_lattice
from callasr.asr.decode.readings import hypothesis_of, whole_nbest
from callasr.asr.decode.rivals import near_rivals
from callasr.asr.decode.search import Search
from callasr.asr.hmm import Hmm
from callasr.asr.language.folder import Language
from callasr.asr.language.general import GeneralLm
from callasr.asr.listening.hybrid import PhoneSpelling
from callasr.asr.listening.listeners import Heard, Listeners
from callasr.asr.listening.stretches import Piece
from callasr.asr.listening.trellis import Sentence, Trellis
from callasr.asr.model import DecodingSettings, Model
from callasr.audio import SAMPLE_RATE, Samples
from callasr.errors import CallasrError
from callasr.phonetics.likeness import SoundAlikes
from callasr.records import Exercise, NBest
from callasr.text.normalise import normalise

_FROM_LATTICE = 20  # sentences that become candidates
_EMPTY_LATTICE: lattice.Lattice = {0: [lattice.Arc(lattice.FINAL, 0, 0.0, "")]}
_HUM = re.compile("[ua]?[hm]{2,}|[uea]h+|um+|erm?")


def second_pass(
    first_pass: Sequence[str], language: Language, prompt: str | None, settings: DecodingSettings
) -> lattice.Lattice:
    """The lines of Kaldi's lattice, rescored with the prompt's LM. No lines mean that nothing was said."""
    lm = language.for_prompt(prompt, settings.prompt_weight)
    return lattice.rescore(lattice.parse(first_pass) or _EMPTY_LATTICE, language.words, lm, settings)


class Decoder:
    """Nothing passes from one recording to the next, so the words never depend on neighbours or their order.

    A language that was `made_for_course` has an n-gram LM for each exercise, as in the papers.
    """

    def __init__(self, model: Model, language: Path, made_for_course: bool = False) -> None:
        self._model, self._language, self._made_for_course = model, Language(language), made_for_course
        self._search = Search(Hmm(model.folder).transitions, self._language.graph, model.decoding)
        self.close = weakref.finalize(self, self._search.close)
        self._listeners = Listeners(model)

    @cached_property
    def _lm(self) -> GeneralLm:
        return GeneralLm(None if self._language.is_general else self._language.generic)

    @cached_property
    def _alikes(self) -> SoundAlikes:
        return SoundAlikes(self._language.words)

    def decode(
        self, blocks: Iterable[Samples], prompt: Exercise | str | None, count: int, with_lattice: bool = False
    ) -> tuple[NBest, str | None]:
        if not self.close.alive:
            raise CallasrError("this recogniser is closed. Make a new one.")
        text = LatticeText() if with_lattice else None
        pieces = (self._read(heard, prompt, count, text) for heard in self._listeners.hear(blocks))
        return whole_nbest([piece for piece in pieces if piece], count), str(text) if text else None

    def warm_up(self) -> None:
        """Load and run everything once. The voice detector would not let made-up samples through."""
        hiss = np.random.default_rng(0).normal(0, 0.01, SAMPLE_RATE).astype(np.float32)
        heard = self._listeners.hear_piece(Piece(hiss, ((0, len(hiss)),), is_whole=True))
        self._read(heard, Exercise("", ("the callasr is warm",)), 1, None)

    def _read(self, heard: Heard, prompt: Exercise | str | None, count: int, text: LatticeText | None) -> NBest | None:
        """The hypotheses for one piece, unless it holds no words. Its lattice joins the text."""
        exercise = prompt if isinstance(prompt, Exercise) else None
        key = prompt.key if isinstance(prompt, Exercise) else prompt
        paths = self._lattice(heard, key if self._made_for_course or not exercise else None)
        found = hypotheses(paths, self._language.words, max(count, _FROM_LATTICE))
        scored = {tuple(h.text.split()): Costs(h.cost or 0, h.acoustic_cost or 0, None, h.lm_cost or 0) for h in found}
        added = {**self._language.pronunciations, **(exercise.pronunciations if exercise else {})}
        phones = Trellis(heard.loglikes, spelling := PhoneSpelling(self._listeners.acoustic, added))
        if is_rescored := heard.ctc_scores is not None or (exercise is not None and not self._made_for_course):
            scored = self._compare(heard, list(scored), exercise, spelling, phones).ranked()
        # A recording that breaks off within a word has a path in the lattice, but may have no alignment.
        best = list(islice(filter(phones.fits, scored), max(count, _FROM_LATTICE) if text and is_rescored else count))
        if not best or all(map(_HUM.fullmatch, best[0])):
            return None
        aligned = {sentence: phones.align(sentence) for sentence in best}
        if text and is_rescored:
            penalty = self._model.decoding.word_penalty
            text.append(*sentence_lattice(aligned, scored, self._listeners.acoustic, penalty), 1.0, heard.piece)
        elif text:
            text.append(paths, self._language.words, 1 / self._model.decoding.lm_weight, heard.piece)
        return tuple(hypothesis_of(sentence, aligned[sentence], scored, heard.piece) for sentence in best[:count])

    def _lattice(self, heard: Heard, prompt: str | None) -> lattice.Lattice:
        lines, settings = self._search.lattice(heard.loglikes), self._model.decoding
        if self._language.is_general:
            return lattice.rescore(lattice.parse(lines) or _EMPTY_LATTICE, self._language.words, self._lm, settings)
        return second_pass(lines, self._language, prompt, settings)

    def _compare(
        self, heard: Heard, hybrid: list[Sentence], exercise: Exercise | None, spelling: PhoneSpelling, phones: Trellis
    ) -> Candidates:
        """Score both listeners' sentences, the listed answers and their rivals."""
        lists, tokens, sureness, lm = [hybrid], None, 1.0, self._lm
        if (ctc := self._listeners.ctc) and heard.ctc_scores is not None:
            lists.append([tuple(normalise(text).split()) for text in ctc_texts(heard.ctc_scores, ctc, lm)])
            tokens, sureness = Trellis(heard.ctc_scores, ctc), ctc.sureness(heard.ctc_scores)
        own, everything = [sentences[0] for sentences in lists], [s for sentences in lists for s in sentences]
        expected = exercise and Expectation(exercise, own, heard.piece.is_whole, self._model, lm, spelling)
        if expected:  # it is just as sure when it repairs a mistake, so its sureness does not count here
            candidates = Candidates(self._model, phones, tokens, expected.lm_cost, expected.respellings(own[-1]))
        else:
            candidates = Candidates(self._model, phones, tokens, lambda sentence: sum(lm.costs(sentence)), {}, sureness)
        for sentences in lists:
            candidates.add([*sentences, ()], sentences[0])
        if expected and expected.responses:
            candidates.add(expected.responses + expected.mistakes, expected.responses[0])
            listed = candidates.best(expected.responses)
            candidates.add([*spliced(listed, everything), *near_rivals(listed, lm, self._alikes, spelling)], listed)
            everything.append(listed)
        candidates.splice(everything)
        return candidates
