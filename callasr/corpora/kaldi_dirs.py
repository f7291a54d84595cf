"""A corpus that its user has written as Kaldi data dirs: checked, and divided for training, tuning and testing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from callasr.audio import SAMPLE_RATE, read_utterance
from callasr.corpora.flac import write_flac
from callasr.errors import InputError
from callasr.files import digest
from callasr.formats.datadir import read_data_dir, write_data_dir
from callasr.jobs import Jobs, parcels
from callasr.progress import log, track
from callasr.records import Utterance

_PARCEL = 100
_PROBLEMS_SHOWN = 20


@dataclass(frozen=True)
class CorpusSettings:
    held_out_every: int = 10  # every n-th training speaker is held out for tuning

    def __post_init__(self) -> None:
        if self.held_out_every < 2:
            raise InputError(f'the setting "held_out_every" is {self.held_out_every}. Give 2 or more.')


def read_sets(
    paths: Mapping[str, Path], folder: Path, jobs: Jobs, encoding: str | None, allow_commands: bool
) -> dict[str, list[Utterance]]:
    """Each set's utterances, once all their files have been read. The faults of all sets are reported together.

    What a piped wav.scp prints is stored below the folder, so that no later step runs a command.
    """
    problems: list[InputError] = []
    sets = {}
    for name, path in paths.items():
        try:
            listed = read_data_dir(path, encoding=encoding, allow_commands=allow_commands, on_problem=problems.append)
        except InputError as problem:
            problems.append(problem)
            continue
        if listed and not any(utterance.text for utterance in listed):
            problems.append(InputError("there are no transcripts. Add a file called text.", path))
        tasks = [(part, folder / name / "audio") for part in parcels(listed, _PARCEL)]
        read = track(jobs.map(lambda task: [_opened(one, task[1]) for one in task[0]], tasks), "Reading", len(tasks))
        results = [result for part in read for result in part]
        problems += [result for result in results if isinstance(result, InputError)]
        sets[name] = [result for result in results if isinstance(result, Utterance)]
    if problems:
        more = f"\n... and {len(problems) - _PROBLEMS_SHOWN} more" if len(problems) > _PROBLEMS_SHOWN else ""
        raise InputError("\n".join(map(str, problems[:_PROBLEMS_SHOWN])) + more)
    return sets


def _opened(utterance: Utterance, store: Path) -> Utterance | InputError:
    try:
        samples = read_utterance(utterance)
    except InputError as problem:
        return InputError(f'"{utterance.id}": {problem}')
    if len(samples) < SAMPLE_RATE // 10:
        return InputError(f'"{utterance.id}" lasts less than a tenth of a second. Remove it.', str(utterance.audio))
    if isinstance(utterance.audio, Path):
        return utterance
    store.mkdir(parents=True, exist_ok=True)
    write_flac(path := store / f"{digest(utterance.id)}.flac", samples)
    return replace(utterance, audio=path, start=0.0, end=None)


def write_sets(given: Mapping[str, Sequence[Utterance]], folder: Path, settings: CorpusSettings) -> None:
    """Write the data dirs train, dev and test. Those that are not given are held out of the first."""
    sets = dict(given)
    for name in ("test", "dev"):
        if name not in sets:
            sets["train"], sets[name] = _hold_out(sets["train"], settings.held_out_every)
    if not {one.id for one in sets["train"]}.isdisjoint(one.id for one in sets["dev"]):
        sets["dev"] = [replace(one, id=f"dev-{one.id}") for one in sets["dev"]]  # their alignments share a file
    for name in ("train", "dev", "test"):
        write_data_dir(folder / name, [_moved(one, folder, name) for one in sets[name]])
        origin = "" if name in given else ", held out of train"
        log.info(f"{name}: {len(sets[name]):,} utterances of {len(_speakers(sets[name])):,} speakers{origin}")
    if remark := _overlap(sets["train"], sets["test"]):
        log.warning(f"{remark}, so the error rates will be lower than on new speakers.")
        (folder / "test/description").write_text(f"{remark}\n")


def _moved(utterance: Utterance, folder: Path, name: str) -> Utterance:
    """A stored recording goes with its utterance, so that each data dir can be moved."""
    if not (isinstance(stored := utterance.audio, Path) and stored.is_relative_to(folder)):
        return utterance
    (folder / name / "audio").mkdir(parents=True, exist_ok=True)
    return replace(utterance, audio=stored.rename(folder / name / "audio" / stored.name))


def _speaker(utterance: Utterance) -> str:
    return utterance.speaker or utterance.id


def _speakers(utterances: Sequence[Utterance]) -> list[str]:
    return sorted(set(map(_speaker, utterances)))


def _hold_out(utterances: Sequence[Utterance], every: int) -> tuple[list[Utterance], list[Utterance]]:
    """The rest, and every n-th speaker. Of only one or two speakers, every n-th utterance is taken."""
    if len(utterances) < 2:
        raise InputError("there are too few training recordings to hold some out. Add more.")
    unit = _speaker if len(_speakers(utterances)) > 2 else lambda utterance: utterance.id
    held_out = set(sorted(set(map(unit, utterances)))[::-every])
    rest = [one for one in utterances if unit(one) not in held_out]
    return rest, [one for one in utterances if unit(one) in held_out]


def _overlap(train: Sequence[Utterance], test: Sequence[Utterance]) -> str | None:
    heard = {(one.audio, one.start) for one in train}
    if repeated := sum((one.audio, one.start) in heard for one in test):
        return f"The training set holds {repeated:,} of the test recordings"
    named = {one.speaker for one in train if one.speaker != one.id} - {None}
    if shared := named.intersection(one.speaker for one in test):
        return f"The training set holds {len(shared):,} of the test speakers"
    return None
