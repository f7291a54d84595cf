"""What callers are told of the courses: all that a learner sees, and none of the answers."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from callasr.course.images import media_type
from callasr.errors import InputError
from callasr.files import digest
from callasr.records import Exercise
from callasr.server import schema
from callasr.server.courses import Courses, Offered
from callasr.text.slots import SLOT, description


def prompts(courses: Courses) -> list[str]:
    listed: list[str] = []
    for offered in courses.offered.values():
        sharing = Counter(exercise.prompt for exercise in offered.course)
        listed += [exercise.key if sharing[exercise.prompt] > 1 else exercise.prompt for exercise in offered.course]
    return listed


def summary(offered: Offered) -> schema.CourseSummary:
    course = offered.course
    return schema.CourseSummary(
        id=offered.id, title=course.title or offered.id, size=len(course), problem=offered.problem
    )


def contents(offered: Offered) -> schema.Course:
    exercises = [
        schema.Exercise(
            key=exercise.key,
            prompt=exercise.prompt,
            hint=exercise.hint,
            image=f"v1/courses/{quote(offered.id)}/images/{_image_name(exercise)}" if exercise.image else None,
            slots=[description(slot[0]) for slot in SLOT.finditer(exercise.responses[0])],
        )
        for exercise in offered.course
    ]
    return schema.Course(**dict(summary(offered)), exercises=exercises)


def _image_name(exercise: Exercise) -> str:
    """The file's own name could give the answer away."""
    return digest(exercise.key)


def image(offered: Offered, name: str) -> tuple[Path, str]:
    """An exercise's picture, and its media type."""
    for exercise in offered.course:
        if exercise.image and _image_name(exercise) == name:
            with suppress(OSError):
                if kind := media_type(exercise.image):
                    return exercise.image, kind
    raise InputError("there is no such picture. Load the course again.")
