"""Wall times: a live answer, commands from cold, and two cores against one."""

import time
from pathlib import Path

import numpy as np
from page import table
from processes import callasr
from threadpoolctl import threadpool_limits
from workbench import BASELINE, COURSE, MANY_RECORDINGS, Workbench

from callasr import Assessor, Course
from callasr.asr.peers import open_peer
from callasr.audio import SAMPLE_RATE, read_utterance
from callasr.course import Exercise
from callasr.records import Utterance

LIBRARIES = ("Kaldi", "onnxruntime", "faster-whisper", "ctranslate2")
_ANSWERS = 30
_COLD_RUNS = 5


def _four_second_answers(bench: Workbench) -> list[Utterance]:
    count = bench.size(_ANSWERS)
    return sorted(bench.sample(8 * count), key=lambda item: abs(len(read_utterance(item)) / SAMPLE_RATE - 4))[:count]


def _warm_answer(answers: list[Utterance]) -> list[str]:
    course = Course(Exercise(answer.id, (str(answer.text),)) for answer in answers)
    peer, times = open_peer(BASELINE), []
    with threadpool_limits(1), Assessor(course) as assessor:
        for answer in [answers[0], *answers]:
            started = time.perf_counter()
            assessor.assess(answer.id, audio=Path(answer.audio))
            between = time.perf_counter()
            peer.recognize(Path(answer.audio))
            times.append((between - started, time.perf_counter() - between))
    ours, theirs = 1000 * np.percentile(times[1:], 95, axis=0)
    return [
        f"One warm answer of four seconds, from file to verdict: 95th percentile of {len(answers)}",
        f"{ours:.0f} ms; faster-whisper's transcript takes {theirs:,.0f} ms ({theirs / ours:.1f}×)",
    ]


def _cold(what: str, *arguments: object) -> list[str]:
    """The first run fills the caches."""
    runs = [callasr(*arguments, watch_memory=False).wall for _ in range(1 + _COLD_RUNS)]
    seconds = float(np.median(runs[1:]))
    return [what, f"{seconds:.2f} s"]


def _two_cores(bench: Workbench) -> list[str]:
    count = bench.size(MANY_RECORDINGS)
    gain = bench.decode(count).wall / bench.decode(count, nj=2).wall
    return [f"`decode --nj 2` against `--nj 1`, on {count} recordings", f"{gain:.2f}×"]


def measure(bench: Workbench) -> str:
    answers, sheet = _four_second_answers(bench), bench.sheet(1000)
    assess = ["assess", answers[0].audio, "--course", COURSE, "--prompt", next(iter(Course.load(COURSE))).prompt]
    rows = [
        _warm_answer(answers),
        _cold("One such answer from a cold `assess`", *assess, "-o", bench.scratch / "verdict.tsv"),
        _cold("`--help`", "--help"),
        _cold("`wer` of 1,000 utterances", "wer", *bench.texts(1000)),
        _cold("`score` of 1,000 rows", "score", sheet, "--gold", sheet),
        _two_cores(bench),
    ]
    return table(["What", "Result"], rows)
