"""A course as its file has it, whatever the format: texts with their line numbers, not yet expanded."""

from dataclasses import dataclass, field
from typing import NamedTuple

VERSION = 2

TEXT_KEYS = ("prompt", "responses", "translations", "mistakes")
SETTING_KEYS = ("id", "exact", "hint", "image", "least_pronunciation")
EXERCISE_KEYS = {key: key for key in (*TEXT_KEYS, *SETTING_KEYS, "note")} | {
    "response": "responses",
    "answer": "responses",
    "answers": "responses",
    "translation": "translations",
    "translated_prompt": "translations",
    "mistake": "mistakes",
    "picture": "image",
}


class Located(NamedTuple):
    text: str
    line: int | None = None


@dataclass(slots=True)
class Unit:
    line: int | None
    prompt: list[Located] = field(default_factory=list)
    responses: list[Located] = field(default_factory=list)
    translations: list[Located] = field(default_factory=list)
    mistakes: list[Located] = field(default_factory=list)
    mistake_hints: dict[Located, str] = field(default_factory=dict)
    settings: dict[str, Located] = field(default_factory=dict)  # by the names in SETTING_KEYS


@dataclass(slots=True)
class CourseSource:
    units: list[Unit] = field(default_factory=list)
    pronunciations: list[tuple[str, Located]] = field(default_factory=list)
    title: str | None = None
    version: int = 1
    doubts: list[Located] = field(default_factory=list)  # what is valid, but may not be what the teacher meant
