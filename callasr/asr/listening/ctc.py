"""The second listener: a pretrained CTC model, which has heard all kinds of voices and can spell any word."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from callasr.asr.encoders.front_end import mel_filters
from callasr.asr.encoders.parakeet import GRAPH, TOKENIZER, converted
from callasr.asr.listening.trellis import Spelling, Symbols
from callasr.audio import SAMPLE_RATE, Samples
from callasr.onnx_graph import Matrix, open_session

WORD_START = "▁"

_FFT, _WINDOW, _EMPHASIS = 512, 400, 0.97  # parakeet's
HOP = 140  # it was trained with 160, so it hears speech slowed down, and misses less of a quick speaker
FRAME_SECONDS = 8 * HOP / SAMPLE_RATE
_PITCH_FRAME = 560
_DITHER = 10 ** (-50 / 20)  # of the level; or it would be misled by the bands and pauses that a codec has emptied
_ADULT_PITCH, _MOST_WARP = 170, 1.15
_WRITTEN = {"mister": "mr", "okay": "ok", "missus": "mrs", "doctor": "dr", "saint": "st"}  # it writes these both ways


def _pitch(samples: Samples) -> float:
    """The median of the loud frames, in Hz, by autocorrelation."""
    frames = np.lib.stride_tricks.sliding_window_view(samples, _PITCH_FRAME)[::_PITCH_FRAME]
    levels = frames.std(axis=1)
    likeness = np.fft.irfft(np.abs(np.fft.rfft(frames[levels >= 0.3 * levels.max()], 2 * _FFT)) ** 2)
    shortest, longest = SAMPLE_RATE // 500, SAMPLE_RATE // 60
    return float(np.median(SAMPLE_RATE / (shortest + likeness[:, shortest:longest].argmax(axis=1))))


def _filters_for(pitch: float) -> Matrix:
    """The model was trained on adults. A child's resonances lie higher, so the mel bands move up with the pitch."""
    warp = min(max(1 + (pitch - _ADULT_PITCH) / 600, 1), _MOST_WARP)
    filters = mel_filters(_FFT)
    bins, top = np.arange(len(filters)), len(filters) - 1
    sources = np.interp(bins, [0, 0.8 * top, top], [0, 0.8 * top / warp, top])
    return np.stack([np.interp(sources, bins, band) for band in filters.T], axis=1).astype(np.float32)


def log_mel(samples: Samples) -> Matrix:
    samples = samples + np.random.default_rng(0).normal(0, _DITHER * samples.std(), len(samples)).astype(np.float32)
    emphasised = np.pad(samples - _EMPHASIS * np.append(np.float32(0), samples[:-1]), _WINDOW // 2)
    frames = np.lib.stride_tricks.sliding_window_view(emphasised, _WINDOW)[::HOP][: len(samples) // HOP]
    spectrum = np.fft.rfft(frames * np.hanning(_WINDOW).astype(np.float32), _FFT)
    levels = np.log(np.einsum("tf,fb->tb", spectrum.real**2 + spectrum.imag**2, _filters_for(_pitch(samples))) + 2**-24)
    return np.asarray((levels - levels.mean(axis=0)) / (levels.std(axis=0, ddof=1) + 1e-5), np.float32)


class CtcModel(Spelling):
    """Its symbols are pieces of words, and its pause is the blank."""

    pauses_within_words = True

    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / GRAPH)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self.tokens = sorted(numbers := self._tokenizer.get_vocab(), key=numbers.__getitem__)
        self.pause = len(self.tokens) - 1
        self._symbols = lru_cache(maxsize=65536)(self._encode)

    def listen(self, samples: Samples) -> tuple[Matrix, Matrix]:
        """For every frame, each token's log probability, and the outputs of some inner layers."""
        scores, layers = self._session.run(None, {"mel": log_mel(samples)})
        return scores, layers

    def sureness(self, scores: Matrix) -> float:
        """What its costs are worth beside the others'. It is seldom wrong about a voice of which it has no doubt."""
        best = scores.argmax(axis=1)
        doubt = -scores.max(axis=1).sum() / max(np.count_nonzero(np.diff(best, prepend=-1)[best != self.pause]), 1)
        return float(0.5 + 0.4 / (doubt + 0.02))  # fitted on held-out training speakers and synthetic voices

    def of(self, word: str) -> Sequence[Symbols]:
        return self._symbols(word)

    def columns(self, left: int, symbol: int) -> tuple[int, int] | None:
        return None if left == symbol else (symbol, symbol)

    def _encode(self, word: str) -> Sequence[Symbols]:
        ways = {word.replace("-", " "), _WRITTEN.get(word, word).replace("-", " ")}
        return sorted(tuple(self._tokenizer.encode(way).ids) or (0,) for way in ways)


_opened = lru_cache(maxsize=1)(CtcModel)


def open_ctc(name: str, adapters: Path | None) -> CtcModel:
    """One for all the threads of a process, and for all models with these weights."""
    return _opened(converted(name, adapters))
