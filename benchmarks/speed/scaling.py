"""What ten times the recordings, rows or prompts cost in CPU time and memory."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from page import table
from processes import Usage, callasr
from workbench import COURSE, MANY_RECORDINGS, Workbench

from callasr.asr.model import BUNDLED

LIBRARIES = ("Kaldi", "onnxruntime", "torch")
_TRAINING_RECORDINGS = 200
_BRIEF_TRAINING = "training: {epochs: 1}\ngmm: {mono: {every: 1, iterations: 4}}\n"


def _assess(bench: Workbench, rows: int) -> Usage:
    return callasr("assess", bench.sheet(rows), "--course", COURSE, "-o", bench.scratch / "verdicts.tsv")


def _report(bench: Workbench, rows: int) -> Usage:
    return callasr("report", bench.sheet(rows), "-o", bench.scratch / "report.html")


def _score(bench: Workbench, rows: int) -> Usage:
    sheet = bench.sheet(rows)
    return callasr("score", sheet, "--gold", sheet)


def _wer(bench: Workbench, rows: int) -> Usage:
    return callasr("wer", *bench.texts(rows))


def _new_course(bench: Workbench, prompts: int) -> Usage:
    options = ["--course", bench.course(prompts), "--prompt", 0, "-o", bench.scratch / "verdicts.tsv"]
    return callasr("assess", bench.sample(1)[0].audio, *options)


def _features(bench: Workbench, count: int) -> Path:
    return bench.scratch / f"features{count}"


def _training_data(bench: Workbench, count: int) -> Path:
    return bench.data_dir(f"train{count}", bench.sample(count, "train"))


def _training_options(bench: Workbench, output: str) -> list[object]:
    (bench.scratch / "brief.yaml").write_text(_BRIEF_TRAINING)
    return ["--config", bench.scratch / "brief.yaml", "-o", bench.scratch / output]


def _train_gmm(bench: Workbench, count: int) -> Usage:
    mfcc = bench.scratch / "mfcc"
    features = callasr("make-mfcc", _training_data(bench, count), "-o", mfcc)
    return features.then(callasr("train-gmm", "mono", mfcc, *_training_options(bench, "gmm")))


def _extract_features(bench: Workbench, count: int) -> Usage:
    options = ["--model", BUNDLED, "--copies", 0, "-o", _features(bench, count)]
    return callasr("extract-features", _training_data(bench, count), *options)


def _train_dnn(bench: Workbench, count: int) -> Usage:
    callasr("align", _features(bench, count), BUNDLED, "-o", aligned := bench.scratch / "aligned")
    inputs = ["--start-from", BUNDLED, "--train", _features(bench, count), aligned]
    return callasr("train-dnn", *inputs, *_training_options(bench, "dnn"))


def _row(what: str, small: int, run: Callable[[int], Usage]) -> list[str]:
    few, many = run(small), run(10 * small)
    factor = many.cpu / few.cpu
    return [
        what,
        f"{small:,} → {10 * small:,}",
        f"{few.cpu:.1f} → {many.cpu:.1f}",
        f"{factor:.1f}×",
        f"{few.megabytes:,.0f} → {many.megabytes:,.0f}",
    ]


def measure(bench: Workbench) -> str:
    _assess(bench, 1)  # fills the cache
    recordings = bench.size(_TRAINING_RECORDINGS // 10)
    work = [
        ("`decode`: recordings", bench.size(MANY_RECORDINGS // 10), Workbench.decode),
        ("`assess`: rows of text", bench.size(100), _assess),
        ("`report`: rows", bench.size(1000), _report),
        ("`score`: rows", bench.size(10_000), _score),
        ("`wer`: utterances", bench.size(10_000), _wer),
        ("A new course's first `assess`, of a recording: prompts", bench.size(2000), _new_course),
        ("`make-mfcc` and four iterations of `train-gmm`: recordings", recordings, _train_gmm),
        ("`extract-features`: recordings", recordings, _extract_features),
        ("An epoch of `train-dnn`: recordings", recordings, _train_dnn),
    ]
    rows = [_row(what, small, partial(run, bench)) for what, small, run in work]
    # Stored as float16, and used as float32.
    few, many = (2 * _megabytes(_features(bench, count)) for count in (recordings, 10 * recordings))
    return (
        table(["Work", "Size", "CPU s", "Time", "Peak MB"], rows)
        + f"\n\nHeld in memory, the features of those two trainings would take {few:,.0f} and {many:,.0f} MB."
    )


def _megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.glob("*.f16")) / 1e6
