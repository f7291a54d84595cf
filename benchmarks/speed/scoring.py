"""CPU time of `callasr wer` against jiwer, on the same two files of Kaldi text."""

from page import table
from processes import Usage, python
from workbench import Workbench

LIBRARIES = ("rapidfuzz", "jiwer")
_UTTERANCES = 100_000
_RUNS = 3
_JIWER = """
import sys, jiwer
references, hypotheses = (dict(line.rstrip("\\n").split(" ", 1) for line in open(path)) for path in sys.argv[1:])
print(f"%WER {100 * jiwer.wer(list(references.values()), [hypotheses[name] for name in references]):.2f}")
"""


def _quickest(*arguments: object) -> Usage:
    return min((python(*arguments) for _ in range(_RUNS)), key=lambda usage: usage.cpu)


def measure(bench: Workbench) -> str:
    count = bench.size(_UTTERANCES)
    files = bench.texts(count)
    theirs, ours = _quickest("-c", _JIWER, *files), _quickest("-m", "callasr", "wer", *files)
    if ours.output.split()[:2] != theirs.output.split():
        raise SystemExit(f"The rates differ:\n{ours.output}{theirs.output}")
    speed = theirs.cpu / ours.cpu
    rows = [
        ["jiwer", f"{theirs.cpu:.2f}", f"{theirs.megabytes:.0f}", "1×"],
        ["`callasr wer`", f"{ours.cpu:.2f}", f"{ours.megabytes:.0f}", f"{speed:.1f}×"],
    ]
    return table([f"{count:,} utterances", "CPU s", "Peak MB", "Speed"], rows)
