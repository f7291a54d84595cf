"""What learners handed in: a sheet, a folder, a Kaldi data dir or one recording, matched to a course's prompts."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Self

from callasr.assessor.prompts import prompts_from_names
from callasr.course import Course
from callasr.errors import InputError
from callasr.formats.answers import sheet_answers
from callasr.formats.datadir import is_data_dir
from callasr.formats.inputs import holds_text, is_sheet, read_utterances, sheet_utterances
from callasr.formats.sheet import read_sheet
from callasr.records import Answer, Hypothesis, Utterance


@dataclass(frozen=True)
class Submissions:
    """Answers in the input's order. Those with a recording have no words yet, and an empty prompt if it is unknown."""

    course: Course
    answers: list[Answer]
    recordings: dict[str, Utterance]  # by id; empty for a sheet of text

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
        if prompt is not None:
            prompt = course.find(prompt, "--prompt").prompt
        elif len(course) == 1:
            prompt = next(iter(course)).prompt
        if path.exists() and is_sheet(path):
            answers, utterances = _sheet_rows(path, prompt, Path(audio_dir) if audio_dir else None, encoding)
        else:
            utterances = read_utterances(path, encoding=encoding, allow_commands=allow_commands)
            if prompt is None and not is_data_dir(path):
                utterances = list(prompts_from_names(utterances, course))
            answers = [
                Answer(
                    u.id, u.prompt or prompt or "", (Hypothesis(""),), (), u.speaker, u.text, None, f"{path}, {u.id}"
                )
                for u in utterances
            ]
        prompts = {answer.id: answer.prompt and course.find(answer.prompt, answer.origin).prompt for answer in answers}
        return cls(
            course,
            [replace(answer, prompt=prompts[answer.id]) for answer in answers],
            {utterance.id: replace(utterance, prompt=prompts[utterance.id] or None) for utterance in utterances},
        )


def _sheet_rows(
    path: Path, prompt: str | None, audio_dir: Path | None, encoding: str | None
) -> tuple[list[Answer], list[Utterance]]:
    sheet = read_sheet(path, encoding=encoding)
    if prompt is None:
        sheet.require("Prompt")
    utterances = [] if holds_text(sheet) else sheet_utterances(sheet, audio_dir)
    answers = [replace(answer, prompt=answer.prompt or prompt or "") for answer in sheet_answers(sheet)]
    for answer in answers:
        if not answer.prompt:
            raise InputError("the row has no Prompt. Fill it in, or give --prompt.", answer.origin)
    return answers, utterances
