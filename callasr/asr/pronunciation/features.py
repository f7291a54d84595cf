"""What the scorer's network is told about each phone of an aligned text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from callasr.asr.hmm import FRAME_SECONDS
from callasr.asr.listening.ctc import FRAME_SECONDS as CTC_FRAME_SECONDS
from callasr.asr.listening.ctc import WORD_START, CtcModel
from callasr.asr.listening.hybrid import AcousticModel, PhoneSpelling
from callasr.asr.listening.listeners import Heard
from callasr.asr.listening.trellis import Segment, Sentence, Trellis
from callasr.asr.phone_ids import ROOTS
from callasr.asr.pronunciation.rivals import phone_and_place, rival_gains
from callasr.audio import SAMPLE_RATE
from callasr.onnx_graph import Matrix
from callasr.phonetics.phones import PHONES
from callasr.text.normalise import normalise

NO_PHONE = len(PHONES)
_FRAME = round(FRAME_SECONDS * SAMPLE_RATE)
_UNSPELLABLE = 100.0  # a word's CTC gap, if the text has more tokens than the recording has frames

Column = NDArray[Any]  # or several, side by side


class PhoneFeatures(NamedTuple):
    """Each has a row for each phone."""

    names: NDArray[np.int64]  # the phone, its place in the word, and the phone that the second listener has there
    hybrid: Matrix  # how well it and its rivals fit the DNN-HMM's scores
    measures: Matrix  # how well its word fits the second listener's, and its timing
    encoded: Matrix  # the mean of its frames in both encoders


def ctc_words(heard: Heard, ctc: CtcModel) -> Sentence:
    """What the second listener hears by itself."""
    assert heard.ctc_scores is not None
    best = heard.ctc_scores.argmax(axis=1)
    spelt = "".join(ctc.tokens[token] for token in best[np.diff(best, prepend=-1) != 0] if 0 < token < ctc.pause)
    return tuple(normalise(spelt.replace(WORD_START, " ")).split())


def spoken_times(heard: Heard, segments: Sequence[Segment]) -> list[tuple[float, float]]:
    """When each segment starts and ends in the whole recording."""
    time = heard.piece.time
    return [(time(s.start * FRAME_SECONDS), time(s.end * FRAME_SECONDS, is_end=True)) for s in segments]


def _compressed(columns: Sequence[Column]) -> Matrix:
    table = np.column_stack(columns).clip(-1000, 1000)
    return np.asarray(np.sign(table) * np.log1p(np.abs(table)), np.float32)


def _averaging(segments: Sequence[Segment], frames: int, seconds: float = FRAME_SECONDS) -> Matrix:
    """The matrix that takes each segment's mean of frames that last so many seconds."""
    shares = np.zeros((len(segments), frames), np.float32)
    for row, segment in zip(shares, segments, strict=True):
        middles = (np.arange(segment.start, segment.end) + 0.5) * FRAME_SECONDS
        covered = np.minimum(middles // seconds, frames - 1).astype(int)
        np.add.at(row, covered, 1 / len(covered))
    return shares


def _timing(heard: Heard, phones: Sequence[Segment], words: int) -> list[Column]:
    """Each phone's length, level and pauses, and the whole text's pace. Pauses count in tenths of a second."""
    lengths = np.array([phone.end - phone.start for phone in phones])
    starts, ends = 10 * np.array(spoken_times(heard, phones)).T
    pauses = starts[1:] - ends[:-1]
    levels = np.log(np.resize(heard.piece.samples, (len(heard.loglikes), _FRAME)).var(axis=1) + 1e-10)
    own_levels = np.array([levels[phone.start : phone.end].mean() for phone in phones]) - levels.max()
    pace = [lengths.mean(), (ends[-1] - starts[0]) / len(phones), pauses.sum() / words]
    return [lengths, np.append(0, pauses), np.append(pauses, 0), own_levels, np.tile(pace, (len(phones), 1))]


class PhoneDescriber:
    def __init__(self, acoustic: AcousticModel, ctc: CtcModel) -> None:
        self._ctc, self._pdfs = ctc, np.array(acoustic.pdfs)
        self._spelling = PhoneSpelling(acoustic, {})
        owned = [np.unique(self._pdfs[:, symbols]) for symbols in ROOTS]
        self._pdfs_by_phone = np.array([np.resize(pdfs, max(map(len, owned))) for pdfs in owned])

    def describe(self, heard: Heard, words: Sentence, segments: Sequence[Segment]) -> PhoneFeatures:
        """`segments` are the DNN-HMM's alignment of the words."""
        assert heard.ctc_layers is not None
        phones = [segment for segment in segments if segment.word is not None]
        numbers, places = np.array([phone_and_place(phone.symbol) for phone in phones]).T
        in_word = np.array([phone.word for phone in phones])
        word_lengths = np.bincount(in_word)[in_word]
        second = ctc_words(heard, self._ctc)
        second_phones = self._second_phones(words, numbers, in_word, second)
        gaps = self._ctc_gaps(heard, words)
        by_second = [gaps[in_word], gaps[in_word] / word_lengths, np.full(len(phones), gaps.sum() / len(phones))]
        agreement = [np.isin(words, second)[in_word], second_phones == numbers]
        others = [*by_second, *agreement, word_lengths, *_timing(heard, phones, len(words))]
        means = _averaging(phones, len(heard.features)), _averaging(phones, len(heard.ctc_layers), CTC_FRAME_SECONDS)
        return PhoneFeatures(
            names=np.column_stack([numbers, places, second_phones]),
            hybrid=_compressed(self._hybrid_measures(heard, segments, numbers, in_word)),
            measures=_compressed(others),
            encoded=np.hstack([means[0] @ heard.features, means[1] @ heard.ctc_layers]),
        )

    def shortfalls(self, heard: Heard, segments: Sequence[Segment]) -> Matrix:
        """By how much the alignment falls short of the best pdf in each frame."""
        pdfs = np.zeros(len(heard.loglikes), int)
        for segment in segments:
            entering, staying = self._pdfs[max(segment.left, 0), segment.symbol]
            pdfs[segment.start : segment.end] = staying
            pdfs[segment.start] = entering
        return -heard.loglikes[np.arange(len(pdfs)), pdfs]

    def _hybrid_measures(
        self, heard: Heard, segments: Sequence[Segment], numbers: NDArray[np.int64], in_word: NDArray[np.int64]
    ) -> list[Column]:
        phones = [segment for segment in segments if segment.word is not None]
        likelihoods = _averaging(phones, len(heard.loglikes)) @ heard.loglikes[:, self._pdfs_by_phone].max(axis=2)
        gains = rival_gains(heard.loglikes, self._pdfs, segments)
        best_gain = np.where(np.arange(NO_PHONE + 1) == numbers[:, None], -np.inf, gains).max(axis=1)
        edges = [0, *(frame for phone in phones for frame in (phone.start, phone.end)), len(heard.loglikes)]
        costs = np.diff(np.append(0, self.shortfalls(heard, segments).cumsum())[edges])
        own, between = costs[1::2], costs[::2]
        per_frame, per_word = own / np.diff(edges)[1::2], np.bincount(in_word, own) / np.bincount(in_word)
        overall = np.full(len(phones), costs.sum() / len(phones))
        return [likelihoods, gains, best_gain, own, per_frame, per_word[in_word], between[:-1], between[1:], overall]

    def _ctc_gaps(self, heard: Heard, words: Sentence) -> Column:
        """By how much each word falls short of the second listener's own text."""
        assert heard.ctc_scores is not None
        scores, trellis = heard.ctc_scores, Trellis(heard.ctc_scores, self._ctc)
        trellis.anchor(words)
        if not np.isfinite(trellis.cost(words)):
            return np.full(len(words), _UNSPELLABLE)
        segments = trellis.align(words)
        path = np.repeat([s.symbol for s in segments], [s.end - s.start for s in segments])
        tokens = np.array([(s.start, s.word) for s in segments if s.word is not None])
        frames = np.arange(len(scores))
        nearest_word = tokens[np.abs(frames[:, None] - tokens[:, 0]).argmin(axis=1), 1]
        return np.bincount(nearest_word, scores.max(axis=1) - scores[frames, path], len(words))

    def _second_phones(
        self, words: Sentence, numbers: NDArray[np.int64], in_word: NDArray[np.int64], second: Sentence
    ) -> NDArray[np.int64]:
        """The phone of the second listener's text that stands against each phone. A word that both have agrees."""
        as_aligned = {word: numbers[in_word == at].tolist() for at, word in enumerate(words)}
        theirs = [
            number
            for word in second
            for number in as_aligned.get(word) or map(PHONES.index, self._spelling.pronunciations(word)[0])
        ]
        against = numbers.copy()
        for edit in Levenshtein.editops(numbers.tolist(), theirs):
            if edit.tag != "insert":
                against[edit.src_pos] = theirs[edit.dest_pos] if edit.tag == "replace" else NO_PHONE
        return against
