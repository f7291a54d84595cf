"""Scoring a recording against the text that was to be read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf
from os import PathLike
from pathlib import Path

from callasr.asr.listening.hybrid import PhoneSpelling, Pronunciations
from callasr.asr.listening.listeners import Heard, Listeners
from callasr.asr.listening.trellis import Sentence, Trellis
from callasr.asr.model import Model
from callasr.asr.pronunciation.features import ctc_words
from callasr.asr.pronunciation.scorer import BUNDLED, ScoredPiece, combine, open_scorer
from callasr.audio import Audio, Samples, stream_of
from callasr.errors import InputError, UnscoredError
from callasr.pronunciation.reading import Steps, follow, share_out, spoken_words, steps_of
from callasr.pronunciation.spool import spooled
from callasr.records import PronunciationScores, WordScore
from callasr.text.normalise import UNKNOWN, normalise

NO_SPEECH = "no speech was heard."
# A piece matches its text if the second listener heard most of the words. An accent may prevent that, so it also
# matches if the two listeners' shortfall for each phone is small, and the smaller the more words were skipped.
_CONFIRMED, _WORST_FIT = 0.7, 16.0
_LEAST_SAID = 0.25  # of all words, the added ones too
_WORDS_QUOTED = 20


class Pronouncer:
    """`scorer` is a folder from `train-pronunciation`, or the bundled scorer by default. Threads may share one."""

    def __init__(self, scorer: str | PathLike[str] | None = None) -> None:
        model, folder = Model.load(), Path(scorer or BUNDLED)
        self._listeners = Listeners(model)
        opened = open_scorer(model, self._listeners, folder)
        if opened is None or self._listeners.ctc is None:
            raise InputError("this scorer was trained on other encoders. Train it again.", folder)
        self.scorer, self._ctc = opened, self._listeners.ctc

    def score(self, audio: Audio, text: str, pronunciations: Pronunciations | None = None) -> PronunciationScores:
        """Raises UnscoredError if the recording is silent, or is not of this text."""
        return self.score_blocks(stream_of(audio), normalise(text), pronunciations)

    def score_blocks(
        self, blocks: Iterable[Samples], text: str, pronunciations: Pronunciations | None = None
    ) -> PronunciationScores:
        """Of a normalised text. A long recording waits on disk until each piece's share of the text is known."""
        with spooled(self._listeners.hear(blocks)) as pieces:
            return self.score_pieces(pieces, text, pronunciations)

    def score_pieces(
        self, pieces: Callable[[], Iterable[Heard]], text: str, pronunciations: Pronunciations | None = None
    ) -> PronunciationScores:
        words = tuple(word for word in text.split() if word != UNKNOWN)
        if not words:
            raise UnscoredError("the text has no words.")
        heard_words = [ctc_words(heard, self._ctc) for heard in pieces()]
        if not heard_words:
            raise UnscoredError(NO_SPEECH)
        spelling = PhoneSpelling(self._listeners.acoustic, pronunciations or {})
        parts = zip(pieces(), share_out(words, heard_words), heard_words, strict=True)
        scores = combine(self._score_piece(*part, spelling) for part in parts)
        if scores is None or _matches_by_chance(scores.words):
            quoted = " ".join([word for piece in heard_words for word in piece][:_WORDS_QUOTED])
            raise UnscoredError(
                f'the text does not match the recording, which says "{quoted}".' if quoted else NO_SPEECH
            )
        return scores

    def _score_piece(self, heard: Heard, text: Sentence, second: Sentence, spelling: PhoneSpelling) -> ScoredPiece:
        assert heard.ctc_scores is not None
        phones, tokens = Trellis(heard.loglikes, spelling), Trellis(heard.ctc_scores, self._ctc)
        best = -float(heard.ctc_scores.max(axis=1).sum())

        def shortfall(sentence: Sentence, ctc_weight: float = 1) -> float:
            return phones.cost(sentence) + ctc_weight * (tokens.cost(sentence) - best) if phones.fits(sentence) else inf

        steps = follow(text, second, shortfall)
        spoken, said = spoken_words(steps), [step.word for step in steps if step.status == "said"]
        allowed = _WORST_FIT * sum(len(spelling.of(word)[0]) for word in said) * len(said) / max(len(text), 1)
        is_confirmed = phones.fits(spoken) and sum(word in second for word in said) >= _CONFIRMED * len(said)
        if not is_confirmed and shortfall(spoken, ctc_weight=2) > allowed:
            steps, spoken = steps_of(text, "skipped"), ()
        scored = self.scorer.score(heard, spoken, phones.align(spoken))
        words = tuple(_with_statuses(steps, scored.words, heard.piece.time(0)))
        return ScoredPiece(words, scored.sentence if any(word.phones for word in words) else ())


def _matches_by_chance(words: Sequence[WordScore]) -> bool:
    """A few common words of any text are found in a long recording."""
    statuses = [word.status for word in words]
    return "skipped" in statuses and statuses.count("said") < _LEAST_SAID * len(words)


def _with_statuses(steps: Steps, spoken: Sequence[WordScore], start: float) -> Iterator[WordScore]:
    """A skipped word lies where the word before it ends."""
    scores, now = iter(spoken), spoken[0].start if spoken else start
    for text, status in steps:
        word = WordScore(text, now, now, 0.0) if status == "skipped" else next(scores)
        yield word if status == "said" else replace(word, score=0.0, phones=(), status=status, marked=False)
        now = word.end
