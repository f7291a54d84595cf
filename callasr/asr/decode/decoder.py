"""One recording's way from samples to scored hypotheses."""

import weakref
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from callasr.asr.decode import lattice
from callasr.asr.decode.candidates import Costs
from callasr.asr.decode.hypotheses import hypotheses
from callasr.asr.decode.joint import JointSearch
from callasr.asr.decode.lattice_text import LatticeText, sentence_lattice
from callasr.asr.decode.readings import hypothesis_of, whole_nbest
from callasr.asr.decode.search import Search
from callasr.asr.hmm import Hmm
from callasr.asr.language.folder import Language
from callasr.asr.listening.humming import is_hum
from callasr.asr.listening.hybrid import PhoneSpelling
from callasr.asr.listening.listeners import Heard, Listeners
from callasr.asr.listening.stretches import Piece
from callasr.asr.listening.trellis import Trellis
from callasr.asr.model import DecodingSettings, Model
from callasr.asr.pronunciation.scorer import ScoredPiece, combine, open_scorer
from callasr.audio import SAMPLE_RATE, Samples
from callasr.errors import CallasrError
from callasr.records import Exercise, NBest

_FROM_LATTICE = 20  # sentences that become candidates
_EMPTY_LATTICE: lattice.Lattice = {0: [lattice.Arc(lattice.FINAL, 0, 0.0, "")]}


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
        self.listeners = Listeners(model)
        self._scorer = open_scorer(model, self.listeners)
        self._joint = JointSearch(model, self._language, self.listeners.ctc)

    def decode(
        self, blocks: Iterable[Samples], prompt: Exercise | str | None, count: int, with_lattice: bool = False
    ) -> tuple[NBest, str | None]:
        """The hypotheses, and if asked for, the lattice in Kaldi's text form."""
        return self.read(self.listeners.hear(blocks), prompt, count, with_lattice)

    def read(
        self, pieces: Iterable[Heard], prompt: Exercise | str | None, count: int, with_lattice: bool = False
    ) -> tuple[NBest, str | None]:
        """As `decode`, from what the listeners have heard already."""
        if not self.close.alive:
            raise CallasrError("this recogniser is closed. Make a new one.")
        text = LatticeText() if with_lattice else None
        spoken = list(filter(None, (self._read(heard, prompt, count, text) for heard in pieces)))
        best, *others = whole_nbest([nbest for nbest, _ in spoken], count)
        best = replace(best, pronunciation=combine(scores for _, scores in spoken))
        return (best, *others), str(text) if text else None

    def warm_up(self) -> None:
        """Load and run everything once. The voice detector would not let made-up samples through."""
        hiss = np.random.default_rng(0).normal(0, 0.01, SAMPLE_RATE).astype(np.float32)
        heard = self.listeners.hear_piece(Piece(hiss, ((0, len(hiss)),), is_whole=True))
        self.read([heard], Exercise("", ("the callasr is warm",)), 1)

    def _read(
        self, heard: Heard, prompt: Exercise | str | None, count: int, text: LatticeText | None
    ) -> tuple[NBest, ScoredPiece] | None:
        """One piece's hypotheses and the best one's pronunciation, unless it has no words. Its lattice joins `text`."""
        exercise = prompt if isinstance(prompt, Exercise) else None
        key = prompt.key if isinstance(prompt, Exercise) else prompt
        paths = self._lattice(heard, key if self._made_for_course or not exercise else None)
        found = hypotheses(paths, self._language.words, max(count, _FROM_LATTICE))
        scored = {tuple(h.text.split()): Costs(h.cost or 0, h.acoustic_cost or 0, None, h.lm_cost or 0) for h in found}
        added = {**self._language.pronunciations, **(exercise.pronunciations if exercise else {})}
        phones = Trellis(heard.loglikes, spelling := PhoneSpelling(self.listeners.acoustic, added))
        if is_rescored := self.listeners.ctc is not None or (exercise is not None and not self._made_for_course):
            scored = self._joint.score(heard, list(scored), exercise, spelling, phones)
        # A recording that breaks off within a word has a path in the lattice, but may have no alignment.
        best = list(islice(filter(phones.fits, scored), max(count, _FROM_LATTICE) if text and is_rescored else count))
        if not best or is_hum(best[0], heard.piece.samples):
            return None
        aligned = {sentence: phones.align(sentence) for sentence in best}
        if text and is_rescored:
            penalty = self._model.decoding.word_penalty
            text.append(*sentence_lattice(aligned, scored, self.listeners.acoustic, penalty), 1.0, heard.piece)
        elif text:
            text.append(paths, self._language.words, 1 / self._model.decoding.lm_weight, heard.piece)
        nbest = tuple(hypothesis_of(sentence, aligned[sentence], scored, heard.piece) for sentence in best[:count])
        return nbest, self._scorer.score(heard, best[0], aligned[best[0]]) if self._scorer else ScoredPiece(())

    def _lattice(self, heard: Heard, prompt: str | None) -> lattice.Lattice:
        lines, settings = self._search.lattice(heard.loglikes), self._model.decoding
        if self._language.is_general:
            return lattice.rescore(
                lattice.parse(lines) or _EMPTY_LATTICE, self._language.words, self._joint.lm, settings
            )
        return second_pass(lines, self._language, prompt, settings)
