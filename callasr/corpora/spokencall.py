"""The Spoken CALL Shared Task (Baur et al. 2017 and 2018): its sets, as each recogniser heard them."""

import re
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from callasr.course import Course
from callasr.errors import InputError
from callasr.formats.answers import read_answers
from callasr.formats.recognitions import read_recognitions
from callasr.formats.sheet import write_sheet
from callasr.progress import log
from callasr.records import Answer, Hypothesis, NBest

TRAINING_SETS = ("2017_train", "2018_A", "2018_B", "2018_C")

_SHEETS = {
    "2017_train": "scst1_trainingData_textTask.csv",
    "2017_test": "scst1_testData_annotated.csv",
    "2018_A": "scst2_training_data_A_text.csv",
    "2018_B": "scst2_training_data_B_text.csv",
    "2018_C": "scst2_training_data_C_text.csv",
    "2018_test": "scst2_testDataText.csv",
}
_LABELLED_2018_TEST = "testDataWithJudgements.csv"
_OUTPUTS = {
    # What the text task handed out: each year's own baseline.
    "baseline": _SHEETS
    | {"2017_train": "textProcessing_trainingKaldi.csv", "2017_test": "textProcessing_testKaldi.csv"},
    "liulishuo": {
        "2017_train": "liulishuo_asr/2017_train_asr.csv",
        "2017_test": "liulishuo_asr/2017_test_asr.csv",
        **dict.fromkeys(["2018_A", "2018_B", "2018_C"], "liulishuo_asr/2018_train_asr.csv"),
        "2018_test": "liulishuo_asr/2018_test_1best.hyp",
    },
    # The 2018 baseline on the 2017 training set. It was trained on that set, so its output is too clean.
    "birmingham": {"2017_train": _SHEETS["2017_train"]},
}


def unique_id(name: str, id_: str) -> str:
    """Ids repeat between the years, so those of a training set begin with its name."""
    return f"{name}-{id_}" if name in TRAINING_SETS else id_


class SpokenCall:
    """The task's files, in `folder` or in its subfolder spokencall.

    The sets are TRAINING_SETS, 2017_test and 2018_test. The recognisers are baseline, liulishuo and birmingham.
    """

    def __init__(self, folder: Path) -> None:
        grammars = [path for home in (folder, folder / "spokencall") for path in home.glob("referenceGrammar*.xml")]
        if not grammars:
            raise InputError("there is no referenceGrammar*.xml here. Name the folder of the task's files.", folder)
        self.grammar = max(grammars, key=lambda path: [int(number) for number in re.findall(r"\d+", path.name)])
        self.folder = self.grammar.parent
        self._read: dict[str, dict[str, NBest]] = {}
        self._rows: dict[str, list[Answer]] = {}

    @property
    def recognisers(self) -> list[str]:
        """Those with output for every set: the baseline, then Liulishuo's if it is at hand."""
        return ["baseline", *(["liulishuo"] if all(self.has(name, "liulishuo") for name in _SHEETS) else [])]

    def is_labelled(self, name: str) -> bool:
        return any(row.label for row in self._sheet(name))

    def has(self, name: str, recogniser: str) -> bool:
        """Whether that recogniser's output for the set is at hand."""
        return name in _OUTPUTS[recogniser] and (self.folder / self._output(name, recogniser)).is_file()

    def answers(self, name: str, recogniser: str | None = None, others: Iterable[str] = ()) -> list[Answer]:
        """The set's rows under their `unique_id`, by default as the first recogniser heard them.

        A row that `recogniser` lacks counts as silent in a test set. It is left out of a training set, where Liulishuo
        did not decode unclear recordings. Where one of `others` lacks a row, `recogniser` stands in.
        """
        rows = self._sheet(name)
        heard = self._recognitions(name, recogniser or self.recognisers[0])
        if name not in TRAINING_SETS:
            heard = {row.id: heard.get(row.id, (Hypothesis(""),)) for row in rows}
        also_heard = [self._recognitions(name, other) for other in others]
        return [
            replace(
                row,
                id=unique_id(name, row.id),
                nbest=heard[row.id],
                others=tuple(output.get(row.id, heard[row.id]) for output in also_heard),
            )
            for row in rows
            if row.id in heard
        ]

    def sheet_path(self, name: str) -> Path:
        """The set's own sheet, which names its recordings."""
        return self._file(_SHEETS[name])

    def _sheet(self, name: str) -> list[Answer]:
        if name not in self._rows:
            labelled = name == "2018_test" and (self.folder / _LABELLED_2018_TEST).is_file()
            path = self._file(_LABELLED_2018_TEST) if labelled else self.sheet_path(name)
            self._rows[name] = read_answers(path, require=["Prompt"])
        return self._rows[name]

    def _output(self, name: str, recogniser: str) -> str:
        file = _OUTPUTS[recogniser][name]
        # The second edition's download lacks the older recogniser's output for the 2017 training set.
        lacking = (name, recogniser) == ("2017_train", "baseline") and not (self.folder / file).is_file()
        return _SHEETS[name] if lacking else file

    def _recognitions(self, name: str, recogniser: str) -> dict[str, NBest]:
        file = self._output(name, recogniser)
        if file not in self._read:
            self._read[file] = read_recognitions(self._file(file))
        return self._read[file]

    def _file(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise InputError(f"{name} is missing. recipes/spokencall/README.md says where to get it.", self.folder)
        return self.folder / name


def prepare(task: SpokenCall, folder: Path) -> None:
    """Write grammar.xml, SET.tsv with the baseline's output, and TEST_SET.liulishuo.tsv and training.liulishuo.tsv."""
    course = Course.load(task.grammar)
    shutil.copyfile(task.grammar, folder / "grammar.xml")
    for name in _SHEETS:
        answers = task.answers(name)
        for answer in answers:
            course.find(answer.prompt, answer.origin)
        write_answers(folder / f"{name}.tsv", answers)
        log.info(f"{name}: {len(answers)} answers, {sum(bool(answer.label) for answer in answers)} of them labelled")
    if "liulishuo" not in task.recognisers:
        log.warning("liulishuo_asr/ is missing or incomplete, so there is only one recogniser.")
        return
    for stem, names in {"training": TRAINING_SETS, "2017_test": ["2017_test"], "2018_test": ["2018_test"]}.items():
        write_answers(
            folder / f"{stem}.liulishuo.tsv", [one for name in names for one in task.answers(name, "liulishuo")]
        )


def write_answers(path: Path, answers: Iterable[Answer]) -> None:
    def row(answer: Answer) -> list[str | None]:
        truths = (answer.label.language, answer.label.meaning) if answer.label else ()
        labels = ["correct" if truth else "incorrect" for truth in truths] or ["", ""]
        transcription = "*silence" if answer.transcription == "" else answer.transcription
        heard = answer.nbest[0]
        confidences = " ".join(str(word.confidence) for word in heard.words if word.confidence is not None)
        return [answer.id, answer.prompt, answer.speaker, heard.text, confidences, transcription, *labels]

    columns = ["Id", "Prompt", "Speaker", "RecResult", "Confidence", "Transcription", "language", "meaning"]
    write_sheet(path, columns, map(row, answers))
