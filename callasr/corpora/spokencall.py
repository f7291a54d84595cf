"""The Spoken CALL Shared Task (Baur et al. 2017 and 2018): its sets, as each recogniser heard them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.answers import read_answers, read_recognitions
from callasr.records import Answer, Hypothesis, Label, NBest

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

# IRej and CRej, by the test set's numbers of right and wrong answers.
_PUBLISHED = {
    (716, 279): {
        "Liulishuo, text, 0.5": (163 / 399, 62 / 716),
        "Liulishuo, text, 0.35": (129 / 437, 31 / 716),
        "Liulishuo, own recogniser, 0.5": (151 / 409, 27 / 716),
        "Liulishuo, own recogniser, 0.35": (127 / 437, 15 / 716),
        "Liulishuo, own recogniser, 2-best, 0.35": (116 / 443, 9 / 716),
    },
    (750, 250): {
        "Task baseline": (0.777, 0.145),
        "Birzeit, system 1": (0.673, 0.111),
        "Birzeit, system 3": (0.33, 0.33 / 14.41),
        "Liulishuo, text, 0.5": (0.399, 0.399 / 11.965),
        "Liulishuo, text, 0.35": (0.305, 0.305 / 19.088),
    },
}


def published_systems(labels: Sequence[Label]) -> dict[str, tuple[float, float]]:
    """IRej and CRej of published systems, if these are the labels of the 2017 or the 2018 test set."""
    right = sum(label.language for label in labels)
    return _PUBLISHED.get((right, len(labels) - right), {})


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

    def has(self, name: str, recogniser: str) -> bool:
        """Whether that recogniser's output for the set is at hand."""
        return name in _OUTPUTS[recogniser] and (self.folder / _OUTPUTS[recogniser][name]).is_file()

    def answers(self, name: str, recogniser: str = "baseline", others: Iterable[str] = ()) -> list[Answer]:
        """The set's rows. Ids repeat between the years, so those of training sets begin with the set's name.

        A row that `recogniser` lacks counts as silent in a test set. It is left out of a training set, where Liulishuo
        did not decode unclear recordings. Where one of `others` lacks a row, `recogniser` stands in.
        """
        rows = read_answers(self._sheet(name), require=["Prompt"])
        heard = self._recognitions(name, recogniser)
        if name not in TRAINING_SETS:
            heard = {row.id: heard.get(row.id, (Hypothesis(""),)) for row in rows}
        also_heard = [self._recognitions(name, other) for other in others]
        return [
            replace(
                row,
                id=f"{name}-{row.id}" if name in TRAINING_SETS else row.id,
                nbest=heard[row.id],
                others=tuple(output.get(row.id, heard[row.id]) for output in also_heard),
            )
            for row in rows
            if row.id in heard
        ]

    def _sheet(self, name: str) -> Path:
        labelled = self.folder / _LABELLED_2018_TEST
        return labelled if name == "2018_test" and labelled.is_file() else self._file(_SHEETS[name])

    def _recognitions(self, name: str, recogniser: str) -> dict[str, NBest]:
        return read_recognitions(self._file(_OUTPUTS[recogniser][name]))

    def _file(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise InputError(f"{name} is missing. recipes/spokencall/README.md says where to get it.", self.folder)
        return self.folder / name
