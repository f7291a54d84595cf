"""An id names one exercise. In version 1 of the format it was free text, so there an unfit id is only left out."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from callasr.course.prompts import loose
from callasr.course.source import Unit
from callasr.errors import InputError
from callasr.formats.problems import OnProblem, quoted
from callasr.records import Exercise


def with_fit_ids(made: list[tuple[Unit, Exercise]], version: int, path: Path, on_problem: OnProblem) -> list[Exercise]:
    """The exercises, so that those with one key can be merged and each key finds its own."""
    faults = _faults([exercise for _, exercise in made])
    unnamed = {exercise.prompt for _, exercise in made if exercise.id is None or exercise.id in faults}
    images: dict[str, Path] = {}
    exercises = []
    for unit, exercise in made:
        if version > 1 and exercise.id in faults:
            on_problem(InputError(f"the id {quoted(exercise.key)} {faults[exercise.key]}. Change it.", path, unit.line))
        if exercise.id in faults or (exercise.id and version == 1 and exercise.prompt in unnamed):
            exercise = replace(exercise, id=None)
        if exercise.image and images.setdefault(exercise.key, exercise.image) != exercise.image:
            message = f"the prompt {quoted(exercise.prompt)} has another image above. Give each exercise its own id."
            on_problem(InputError(message, path, unit.line))
        exercises.append(exercise)
    answered = {exercise.key for exercise in exercises if exercise.responses}
    for (unit, _), exercise in zip(made, exercises, strict=True):
        if not unit.responses and exercise.key not in answered:
            message = f"the prompt {quoted(exercise.prompt)} has no responses. List at least one."
            on_problem(InputError(message, path, unit.line))
    return exercises


def _faults(exercises: list[Exercise]) -> dict[str, str]:
    prompts_of = defaultdict(set)
    for exercise in exercises:
        if exercise.id:
            prompts_of[exercise.id].add(exercise.prompt)
    all_prompts = {loose(exercise.prompt) for exercise in exercises} if prompts_of else set()
    faults = {}
    for name, prompts in prompts_of.items():
        if len(prompts) > 1:
            faults[name] = "is given to different prompts"
        elif loose(name) in all_prompts and loose(name) != loose(min(prompts)):
            faults[name] = "is also another exercise's prompt"
    return faults
