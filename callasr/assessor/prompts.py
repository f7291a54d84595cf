"""Which exercise an answer or a recording belongs to. Every command finds it here."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from callasr.assessor.file_names import with_named_exercises
from callasr.course import Course
from callasr.errors import InputError
from callasr.formats.datadir import is_data_dir
from callasr.formats.inputs import is_sheet, read_utterances
from callasr.formats.problems import OnProblem, stop
from callasr.records import Exercise, Utterance


class ExerciseFinder:
    """The input's own prompt comes first, then `prompt` or the course's only exercise, then the names of files."""

    def __init__(self, course: Course, prompt: str | None = None, on_problem: OnProblem = stop) -> None:
        self._course, self._on_problem = course, on_problem
        self.default = next(iter(course)) if len(course) == 1 else None
        if prompt is not None:
            self.default = course.find(prompt, "--prompt")

    def find(self, prompt: str | None, origin: str | None) -> Exercise | None:
        try:
            return self._course.find(prompt, origin) if prompt else self.default
        except InputError as problem:
            self._on_problem(problem)
            return None

    def for_recordings(self, utterances: Sequence[Utterance], path: Path) -> list[Utterance]:
        """The utterances that were read from `path`, each with its exercise if that can be told."""
        if is_data_dir(path) or is_sheet(path):
            source = path / "utt2prompt" if path.is_dir() else path
            found = [replace(u, exercise=self.find(u.prompt, f"{source}, id {u.id}")) for u in utterances]
        else:
            top = (path if path.is_dir() else path.parent).resolve().name
            named = with_named_exercises(utterances, self._course, top)
            found = [replace(utterance, exercise=self.default or utterance.exercise) for utterance in named]
        return [replace(u, prompt=u.exercise.prompt) if u.exercise else u for u in found]


def read_prompted(
    path: Path,
    course: Course | None,
    *,
    prompt: str | None = None,
    audio_dir: Path | None = None,
    encoding: str | None = None,
    allow_commands: bool = False,
    on_problem: OnProblem = stop,
) -> list[Utterance]:
    """The recordings of a folder, data dir, file or sheet. A prompt that the course lacks is an error."""
    utterances = read_utterances(
        path, audio_dir=audio_dir, encoding=encoding, allow_commands=allow_commands, on_problem=on_problem
    )
    if course is None:
        return [replace(utterance, prompt=utterance.prompt or prompt) for utterance in utterances]
    return ExerciseFinder(course, prompt, on_problem).for_recordings(utterances, path)


def no_prompt(names: Sequence[str]) -> InputError:
    """For recordings whose exercise cannot be told. To guess it would let a right answer to the wrong prompt pass."""
    listed = "".join(f"\n  {name}" for name in names[:50]) + (f"\n  and {len(names) - 50:,} more" if names[50:] else "")
    return InputError(
        "no prompt is known for these recordings. Name the files or their folders after the prompts, list them in a "
        f"sheet with Id, Prompt and Wavfile, or give `assess` --prompt or --guess-prompts.{listed}"
    )
