"""CPU time and memory of each recogniser, from recordings to hypotheses."""

from page import table
from processes import callasr
from workbench import BASELINE, Workbench

from callasr.audio import SAMPLE_RATE, read_utterance

LIBRARIES = ("Kaldi", "onnxruntime", "faster-whisper", "ctranslate2")
_RECORDINGS = 210
_SYSTEMS = {"faster-whisper base.en": ["--recognizer", BASELINE], "callasr": [], "callasr --fast": ["--fast"]}


def measure(bench: Workbench) -> str:
    utterances = bench.sample(bench.size(_RECORDINGS))
    seconds = sum(len(read_utterance(utterance)) for utterance in utterances) / SAMPLE_RATE
    data, usages = bench.data_dir("sample", utterances), {}
    for name, options in _SYSTEMS.items():
        callasr("decode", utterances[0].audio, "-o", bench.scratch / "decoded", *options)  # fills the caches
        usages[name] = callasr("decode", data, "-o", bench.scratch / "decoded", *options)
    peer = next(iter(usages.values()))
    rows = [
        [name, f"{usage.cpu / seconds:.3f}", f"{peer.cpu / usage.cpu:.1f}×", f"{usage.megabytes:,.0f}"]
        for name, usage in usages.items()
    ]
    return table([f"{len(utterances)} recordings, {seconds:.0f} s", "CPU s per audio s", "Speed", "Peak MB"], rows)
