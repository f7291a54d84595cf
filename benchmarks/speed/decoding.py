"""Word errors, CPU time and memory of each recogniser, from recordings to hypotheses."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from page import against, table
from processes import Usage, callasr
from workbench import BASELINE, Workbench

from callasr.audio import SAMPLE_RATE, read_utterance
from callasr.metrics.wer import score_files
from callasr.records import Utterance

LIBRARIES = ("Kaldi", "onnxruntime", "faster-whisper", "ctranslate2", "transformers", "torch")
_RECORDINGS = 126
_PEER, _OURS = "faster-whisper base.en", "callasr, bundled, general English"

_Decode = Callable[[Path, Path], Usage]  # from a data dir into a folder


@dataclass(frozen=True)
class _Sample:
    folder: Path
    count: int
    seconds: float

    def __str__(self) -> str:
        return f"{self.count} recordings, {self.seconds:.0f} seconds"

    def wer(self, decoded: Path) -> float:
        return score_files(self.folder, decoded).total.wer


def _sample(bench: Workbench, name: str, utterances: Sequence[Utterance]) -> _Sample:
    seconds = sum(len(read_utterance(utterance)) for utterance in utterances) / SAMPLE_RATE
    return _Sample(bench.data_dir(name, utterances), len(utterances), seconds)


def _decode(*options: object) -> _Decode:
    return lambda data, output: callasr("decode", data, "-o", output, *options)


def _decode_gmm(exp: Path, data: Path, output: Path) -> Usage:
    mfcc = output.with_suffix(".mfcc")
    features = callasr("make-mfcc", data, "-o", mfcc)
    return features.then(callasr("decode-gmm", exp / "gmm/sat", exp / "graph/sat", mfcc, "-o", output))


def measure(bench: Workbench) -> str:
    utterances = bench.sample(bench.size(_RECORDINGS))
    whole, half = _sample(bench, "whole", utterances), _sample(bench, "half", utterances[::2])
    warm_up = bench.data_dir("warm-up", utterances[:1])
    systems: dict[str, tuple[_Decode, _Sample]] = {  # the slowest first, so that both cores finish together
        "faster-whisper small": (_decode("--recognizer", "whisper:small"), half),
        _PEER: (_decode("--recognizer", BASELINE), whole),
        "parakeet-ctc-0.6b": (_decode("--recognizer", "ctc:nvidia/parakeet-ctc-0.6b"), half),
        "Kaldi's GMM, speaker-adapted": (partial(_decode_gmm, bench.exp), whole),
        "callasr, the recipe's model": (_decode("--model", bench.exp / "model"), whole),
        _OURS: (_decode(), whole),
    }
    outputs = {name: bench.scratch / f"system{number}" for number, name in enumerate(systems)}

    def run(name: str, data: Path | None = None) -> Usage:
        decode, sample = systems[name]
        return decode(data or sample.folder, outputs[name])

    with ThreadPoolExecutor(min(2, len(os.sched_getaffinity(0)))) as cores:
        list(cores.map(partial(run, data=warm_up), systems))  # fills the caches, and finds a fault early
        usages = dict(zip(systems, cores.map(run, systems), strict=True))
    costs = {name: usages[name].cpu / sample.seconds for name, (_, sample) in systems.items()}
    speeds = {name: costs[_PEER] / cost for name, cost in costs.items()}
    rows = [
        [
            name,
            f"{whole.wer(outputs[name]):.1f}" if sample is whole else "",
            f"{half.wer(outputs[name]):.1f}",
            f"{costs[name]:.3f}",
            f"{speeds[name]:.1f}×",
            f"{usages[name].megabytes:,.0f}",
        ]
        for name, (_, sample) in systems.items()
    ]
    met = speeds[_OURS] >= 10 and whole.wer(outputs[_OURS]) < whole.wer(outputs[_PEER])
    return "\n\n".join(
        [
            f"The sample has {whole}. The two slowest peers get only its half: {half}.",
            table(["System", "WER", "WER on the half", "CPU s per audio s", "Speed", "Peak MB"], rows),
            f"The bundled model's targets: {against('10× base.en at a lower WER', met)}; "
            f"{against('at most 1 GB', usages[_OURS].megabytes <= 1000)}.",
        ]
    )
