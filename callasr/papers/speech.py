"""The speech side: Liulishuo's Table 2, and both judges on the output of a recogniser that the recipe trained."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from callasr.corpora.spokencall import SpokenCall, unique_id
from callasr.course import Course
from callasr.formats.datadir import read_data_dir
from callasr.formats.recognitions import read_recognised_texts, read_recognitions
from callasr.metrics.wer import WordErrors, word_errors
from callasr.papers import birzeit, liulishuo, prompt_lm
from callasr.papers.layout import NOTHING, table
from callasr.papers.prompt_lm import Said
from callasr.records import Answer, NBest

_OURS = "callasr"
# Each row's folder under decode/, and the paper's WER.
_ROWS = {
    "Baseline: 2017 data": ("trained_on/2017", 15.7),
    "+ 2018 data": ("trained_on/all", 14.3),
    "− silent and indistinct utterances": ("trained_on/clear", 13.8),
    "+ prompt LM": (f"{_OURS}/2017_test", 13.4),
    "Joint decoder with the course, in place of the prompt LM": ("joint", NOTHING),
}
_TABLE_NOTES = """\
Each is from the row above. The set has {} wrong answers and {} listed ones. With the prompt LM, the oracle of the
2-best has a WER of {:.1f} (paper: 9.4). The tables below use that recogniser, without the second listener.
"""
_INTRODUCTION = """\
The recogniser is the bundled model, adapted to the training recordings. It stands in for the paper's baseline, which
was trained on AMI and PF-STAR too. Table 2's first three rows train on {}, {} and {} recordings, and all are tested
on {}. The judges train on the recogniser's output for {} held-out folds.
The rules take the output of: {}.
"""
_SYNTHETIC = """\
**These figures are from synthetic speech, and are not comparable with the papers'.** Synthetic voices speak the task's
real transcripts, mistakes included, at 8 kHz with noise. No model has heard the test voice. The LMs learn from all
training transcripts, spoken or not. `--synthetic true` adds this part, and `--peers` names the further recognisers.
"""


class Recognised(SpokenCall):
    """The task as the recipe's recognisers heard it. A set has only the rows that ours decoded."""

    def __init__(self, folder: Path, decoded: Path, peers: Sequence[str]) -> None:
        super().__init__(folder)
        homes = {_OURS: decoded / _OURS} | {name: decoded / f"peer_{number}" for number, name in enumerate(peers)}
        self._heard = {
            name: {id_: nbest for part in home.glob("[!.]*/") for id_, nbest in read_recognitions(part).items()}
            for name, home in homes.items()
        }

    @property
    def recognisers(self) -> list[str]:
        return list(self._heard)

    def _sheet(self, name: str) -> list[Answer]:
        return [row for row in super()._sheet(name) if unique_id(name, row.id) in self._heard[_OURS]]

    def _recognitions(self, name: str, recogniser: str) -> dict[str, NBest]:
        heard = self._heard[recogniser]
        return {row.id: heard[id_] for row in self._sheet(name) if (id_ := unique_id(name, row.id)) in heard}


def document(corpus: Path, data: Path, decoded: Path, peers: Sequence[str], settings: Mapping[str, Any]) -> str:
    task = Recognised(corpus, decoded, peers)
    course = Course.load(task.grammar)
    synthetic = (data / "synthetic").exists()
    sizes = [len(read_data_dir(data / name)) for name in ("2017", "all", "clear", "2017_test")]
    introduction = _INTRODUCTION.format(*sizes, len(list(data.glob("fold_*"))), ", ".join(task.recognisers))
    columns = {"1-best": _OURS, "2-best": _OURS}
    tables = [
        _word_error_table(task, course, decoded),
        *liulishuo.Experiments(task, course, settings.get("ensemble") or {}, columns).tables(),
        *birzeit.tables(task, course, settings.get("rules") or {}, "Birzeit's Table 2"),
    ]
    if not synthetic:
        return "\n".join(["## The speech side\n", introduction, *tables])
    marked = (text.replace("\n", ", synthetic speech\n", 1) for text in tables)
    return "\n".join(["## The speech side, on synthetic speech\n", _SYNTHETIC, introduction, *marked])


def _word_error_table(task: Recognised, course: Course, decoded: Path) -> str:
    said = [
        Said(one.id, one.transcription or "", set(course.find(one.prompt).responses), not one.label.language)
        for one in task.answers("2017_test")
        if one.label
    ]
    ids = {one.id for one in said}

    def measured(folder: Path) -> list[WordErrors]:
        return prompt_lm.measures(
            said, {id_: texts[0] for id_, texts in read_recognised_texts(folder, ids=ids).items()}
        )

    rows, above = [], None
    for name, (folder, paper) in _ROWS.items():
        own = measured(decoded / folder)
        rows.append([name, paper, *prompt_lm.cells(own, above)])
        above = own
    for number, peer in enumerate(task.recognisers[1:]):
        own = measured(decoded / f"peer_{number}/2017_test")
        rows.append([f"{peer}, not adapted", NOTHING, *prompt_lm.cells(own, None)])
    two_best = {one.id: [hypothesis.text for hypothesis in one.nbest[:2]] for one in task.answers("2017_test")}
    errors = word_errors({one.id: one.text for one in said}, two_best)
    notes = _TABLE_NOTES.format(*(len(one.references) for one in own[1:]), (errors.oracle or errors.total).wer)
    columns = ["Recogniser", "Paper's WER", *prompt_lm.COLUMNS]
    return f"{table('Table 2: WER on the 2017 test set', columns, rows)}\n{prompt_lm.METHOD}{notes}"
