"""A course as its file has it, XML or YAML alike: texts with their line numbers, not yet expanded."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Located(NamedTuple):
    text: str
    line: int


@dataclass(slots=True)
class Unit:
    line: int
    prompt: list[Located] = field(default_factory=list)
    responses: list[Located] = field(default_factory=list)
    translations: list[Located] = field(default_factory=list)
    mistakes: list[Located] = field(default_factory=list)


@dataclass(slots=True)
class CourseSource:
    units: list[Unit] = field(default_factory=list)
    pronunciations: list[tuple[str, Located]] = field(default_factory=list)
