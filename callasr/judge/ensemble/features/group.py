"""What a group of features offers, when it depends on the course and not on labels."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from callasr.judge.ensemble.reference import Reference, Response


class Group(ABC):
    names: ClassVar[tuple[str, ...]]

    def __init__(self, folder: Path) -> None:  # noqa: B027
        """Open what `build` wrote."""

    @staticmethod  # noqa: B027
    def build(references: Sequence[Reference], folder: Path) -> None:
        """Learn from the whole course, into a folder that all groups share."""

    @abstractmethod
    def measure(self, responses: Sequence[Response], reference: Reference) -> Sequence[Sequence[float]]:
        """A row of features for each response to one prompt."""
