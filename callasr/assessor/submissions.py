"""What learners handed in: a sheet, a folder, a Kaldi data dir or one recording, matched to a course's exercises."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Self

from callasr.assessor.prompts import ExerciseFinder, read_prompted
from callasr.course import Course
from callasr.errors import InputError
from callasr.formats.answers import sheet_answers
from callasr.formats.inputs import is_sheet, untranscribed_utterances
from callasr.formats.problems import OnProblem, stop
from callasr.formats.sheet import Sheet, read_sheet
from callasr.records import Answer, Hypothesis, Utterance


@dataclass(frozen=True)
class Submissions:
    """Answers in the input's order. Those with a recording have no words yet, and an empty prompt if it is unknown."""

    course: Course
    answers: list[Answer]
    recordings: dict[str, Utterance]  # by id, of the answers that are still to be decoded

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        course: Course | str | PathLike[str],
        *,
        prompt: str | None = None,
        audio_dir: str | PathLike[str] | None = None,
        encoding: str | None = None,
        allow_commands: bool = False,
    ) -> Self:
        """Read the input and check every prompt. `prompt` stands in wherever the input names none."""
        path = Path(path)
        course = course if isinstance(course, Course) else Course.load(course, encoding=encoding)
        if path.exists() and is_sheet(path):
            sheet, finder = read_sheet(path, encoding=encoding), ExerciseFinder(course, prompt)
            answers, utterances = sheet_submissions(sheet, finder, Path(audio_dir) if audio_dir else None)
        else:
            utterances = read_prompted(path, course, prompt=prompt, encoding=encoding, allow_commands=allow_commands)
            answers = [_spoken_answer(utterance, path) for utterance in utterances]
        return cls(course, answers, {utterance.id: utterance for utterance in utterances})


def _spoken_answer(utterance: Utterance, path: Path) -> Answer:
    return Answer(
        utterance.id,
        utterance.prompt or "",
        (Hypothesis(""),),
        speaker=utterance.speaker,
        transcription=utterance.text,
        origin=f"{path}, {utterance.id}",
        exercise=utterance.exercise,
        typed=False,
    )


def sheet_submissions(
    sheet: Sheet, finder: ExerciseFinder | None, audio_dir: Path | None, on_problem: OnProblem = stop
) -> tuple[list[Answer], list[Utterance]]:
    """Each row's answer, and the recordings of the rows without text. Without a finder, prompts are not looked up."""
    if finder and not (finder.default or sheet.has("ExerciseId")):
        sheet.require("Prompt")
    utterances = untranscribed_utterances(sheet, audio_dir, on_problem)
    answers = {answer.id: answer for answer in sheet_answers(sheet, on_problem)}
    if finder is None:
        return list(answers.values()), utterances
    for name, answer in answers.items():
        if exercise := finder.find(answer.prompt, answer.origin):
            answers[name] = replace(answer, prompt=exercise.prompt, exercise=exercise)
        elif not answer.prompt:
            on_problem(InputError("the row has no Prompt. Fill it in, or give --prompt.", answer.origin))
    pairs = [(utterance, answers[utterance.id]) for utterance in utterances if utterance.id in answers]
    return list(answers.values()), [replace(u, prompt=answer.prompt, exercise=answer.exercise) for u, answer in pairs]
