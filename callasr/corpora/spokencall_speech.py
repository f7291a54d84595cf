"""The shared task's recordings, or synthetic ones, as the data dirs of the Liulishuo paper's Table 2."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from callasr.corpora.spokencall import TRAINING_SETS, SpokenCall, unique_id, write_answers
from callasr.errors import InputError
from callasr.formats.datadir import write_data_dir
from callasr.formats.sheet import read_sheet, write_sheet
from callasr.progress import log
from callasr.records import Answer, Utterance

TEST_SETS = ("2017_test", "2018_test")
_INDISTINCT = re.compile(r"\*x|xxx")
_DEV_SHARE = 16  # one part in so many of the training speakers is kept for tuning


@dataclass(frozen=True)
class SampleSizes:
    """How many transcripts a synthetic run speaks, of each year's training sets and of the 2017 test set. 0 is all."""

    per_year: int = 0
    per_test_set: int = 0


@dataclass(frozen=True)
class SplitSettings:
    folds: int = 5

    def __post_init__(self) -> None:
        if self.folds < 2:
            raise InputError(f'the setting "folds" is {self.folds}. Give 2 or more.')


def write_scripts(task: SpokenCall, sizes: SampleSizes, folder: Path) -> None:
    """Write train.tsv and test.tsv: transcribed rows from all over their sets, for synthetic voices to speak."""

    def sample(names: Iterable[str], size: int) -> list[Answer]:
        rows = [answer for name in names for answer in task.answers(name) if answer.transcription is not None]
        return [rows[number * len(rows) // size] for number in range(size)] if 0 < size < len(rows) else rows

    years = (TRAINING_SETS[:1], TRAINING_SETS[1:])
    write_answers(folder / "train.tsv", [row for names in years for row in sample(names, sizes.per_year)])
    write_answers(folder / "test.tsv", sample(["2017_test"], sizes.per_test_set))


def find_recordings(task: SpokenCall) -> dict[str, Utterance]:
    """Each row's Wavfile, wherever it lies below the task's folder. Only the 2018 test set's may be absent."""
    files = {path.name: path for path in sorted(task.folder.rglob("*.wav"))}
    recordings = {}
    for name in (*TRAINING_SETS, *TEST_SETS):
        sheet = read_sheet(task.sheet_path(name))
        sheet.require("Wavfile")
        missing = [row for row in sheet.rows if row["Wavfile"] not in files]
        if name == "2018_test" and len(missing) == len(sheet.rows):
            continue
        if missing:
            raise missing[0].error(
                f"{missing[0]['Wavfile']} is not below {task.folder}, nor are {len(missing) - 1} more of this set's "
                "recordings. Unpack them there."
            )
        for row in sheet.rows:
            recordings[unique_id(name, row["Id"])] = Utterance("", files[row["Wavfile"]])
    return recordings


def write_splits(
    task: SpokenCall,
    recordings: Mapping[str, Utterance],
    folds_of: Callable[[Sequence[Answer], int], Iterable[int]],
    settings: SplitSettings,
    folder: Path,
) -> None:
    """Write the data dirs. A training set has a sheet beside it for the LMs, which can use rows without a recording."""

    def recorded(name: str, answers: Iterable[Answer]) -> None:
        utterances = [
            replace(found, id=one.id, text=one.transcription, prompt=one.prompt, speaker=found.speaker or one.speaker)
            for one in answers
            if (found := recordings.get(one.id))
        ]
        if utterances:
            write_data_dir(folder / name, utterances)
        elif name != "2018_test":
            raise InputError(f"no recording is left for {name}. Use more recordings, or fewer folds.")
        log.info(f"{name}: {len(utterances)} recordings")

    def training(name: str, answers: Sequence[Answer]) -> None:
        recorded(name, answers)
        rows = ([one.id, one.prompt, f"{one.id}.wav", one.transcription or "*silence"] for one in answers)
        write_sheet(folder / f"{name}.tsv", ["Id", "Prompt", "Wavfile", "Transcription"], rows)

    everything = [answer for name in TRAINING_SETS for answer in task.answers(name) if answer.transcription is not None]
    parts = list(zip(everything, folds_of(everything, _DEV_SHARE), strict=True))
    rest, unclear = [answer for answer, part in parts if part], _indistinct(task)

    def clear(answers: Iterable[Answer]) -> list[Answer]:
        return [answer for answer in answers if answer.transcription and answer.id not in unclear]

    recorded("dev", clear(answer for answer, part in parts if not part))
    training("2017", [answer for answer in rest if answer.id.startswith("2017")])
    training("all", rest)
    training("clear", clear(rest))
    recorded("2018", [answer for answer in rest if answer.id.startswith("2018")])
    folds = list(zip(rest, folds_of(rest, settings.folds), strict=True))
    for number in range(settings.folds):
        training(f"without_{number}", clear(answer for answer, fold in folds if fold != number))
        recorded(f"fold_{number}", [answer for answer, fold in folds if fold == number])
    for name in TEST_SETS:
        recorded(name, task.answers(name))


def _indistinct(task: SpokenCall) -> set[str]:
    """From the sheets themselves, as normalised transcripts have lost their marks."""
    return {
        unique_id(name, row["Id"])
        for name in TRAINING_SETS
        for row in read_sheet(task.sheet_path(name)).rows
        if _INDISTINCT.search(row["Transcription"])
    }
