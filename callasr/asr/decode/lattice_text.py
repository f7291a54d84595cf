"""A recording's lattice for stock Kaldi, from those of its pieces."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from callasr.asr.decode.candidates import Costs
from callasr.asr.decode.lattice import FINAL, Arc, Lattice
from callasr.asr.hmm import FRAME_SECONDS
from callasr.asr.listening.hybrid import AcousticModel
from callasr.asr.listening.stretches import Piece
from callasr.asr.listening.trellis import Segment, Sentence
from callasr.audio import SAMPLE_RATE

_FRAME = round(FRAME_SECONDS * SAMPLE_RATE)


def sentence_lattice(
    aligned: Mapping[Sentence, Sequence[Segment]],
    scored: Mapping[Sentence, Costs],
    acoustic: AcousticModel,
    penalty: float,
) -> tuple[Lattice, list[str]]:
    """A path for each sentence, and the words that its numbers stand for. `acoustic` costs hold both listeners'."""
    lattice: Lattice = {0: []}
    words = ["<eps>"]
    for sentence, segments in aligned.items():
        state, costs = 0, scored[sentence]
        for word, group in groupby(segments, lambda segment: segment.word):
            words += [] if word is None else [sentence[word]]
            ids = "_".join(_transition_ids(group, acoustic))
            lattice[state].append(Arc(state := len(lattice), 0 if word is None else len(words) - 1, 0.0, ids))
            lattice[state] = []
        heard = costs.total - costs.lm - penalty * len(sentence)
        lattice[state].append(Arc(FINAL, 0, heard, "", costs.lm, costs.total))
    return lattice, words


def _transition_ids(segments: Iterable[Segment], acoustic: AcousticModel) -> Iterable[str]:
    for left, phone, _, start, end in segments:
        entry = acoustic.hmm.entry_ids[phone, *acoustic.pdfs[max(left, 0)][phone]]
        yield from [str(entry), *[str(entry - 1)] * (end - start - 1)]


class LatticeText:
    """Acoustic costs are scaled already, so Kaldi's programs rank paths as we do by default."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._start = self._frames = 0

    def append(self, lattice: Lattice, words: Sequence[str], acoustic_scale: float, piece: Piece) -> None:
        """Its states are in order. What was left out before a stretch counts as more frames of the sound there."""
        left_out, at = {}, 0
        for start, end in piece.spans:
            left_out[max(at // _FRAME - 1, 0)] = skipped = max(round(start / _FRAME) - self._frames, 0)
            self._frames += skipped + -(-(at + end - start) // _FRAME) - -(-at // _FRAME)
            at += end - start
        numbers = {state: self._start + number for number, state in enumerate([*lattice, FINAL])}
        frames = {next(iter(lattice)): 0}
        for state, arcs in lattice.items():
            for arc in (arc for arc in arcs if arc.target in numbers and state in frames):
                ids = arc.transition_ids.split("_") if arc.transition_ids else []
                frames[arc.target] = frames[state] + len(ids)
                for frame in sorted((f for f in left_out if frames[state] <= f < frames[arc.target]), reverse=True):
                    after = frame - frames[state] + 1
                    ids[after:after] = [str((int(ids[after - 1]) - 1) | 1)] * left_out[frame]  # loops have odd numbers
                acoustic = acoustic_scale * arc.acoustic
                weight = f"{arc.cost - acoustic:.5f},{acoustic:.5f},{'_'.join(ids)}"
                self._lines.append(f"{numbers[state]}\t{numbers[arc.target]}\t{words[arc.word]}\t{weight}\n")
        self._start = numbers[FINAL]

    def __str__(self) -> str:
        return "".join(self._lines) + f"{self._start}\n"
