"""The courses that a service offers. Each is read again when its file changes."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from callasr.assessor import Assessor
from callasr.course import Course
from callasr.errors import CallasrError, InputError
from callasr.formats.problems import quoted
from callasr.progress import log

_SECONDS_BETWEEN_LOOKS = 0.5


@dataclass
class Offered:
    id: str  # the file's name without its extension
    path: Path
    assessor: Assessor
    stamp: tuple[int, ...]  # of the file when it was last read
    problem: str | None = None  # why its latest edit is not in use

    @property
    def course(self) -> Course:
        return self.assessor.course


def _stamp(path: Path) -> tuple[int, ...]:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return ()


class Courses:
    """Each course has its own Assessor, and they share the recognisers of `assessor`."""

    def __init__(self, assessor: Assessor, paths: Sequence[Path] = (), encoding: str | None = None) -> None:
        self.decoders = assessor.decoders
        self._assessor, self._encoding = assessor, encoding
        self.offered: dict[str, Offered] = {}
        for path in {path.resolve(): path for path in paths}.values():
            names = (f"{path.stem}-{number}" if number > 1 else path.stem for number in range(1, len(paths) + 1))
            name, stamp = next(name for name in names if name not in self.offered), _stamp(path)
            self.offered[name] = Offered(name, path, self._read(path), stamp)

    @property
    def assessors(self) -> list[Assessor]:
        """There is one even without a course, for the exercises that requests bring."""
        return [each.assessor for each in self.offered.values()] or [self._assessor]

    def named(self, name: str) -> Offered:
        if name not in self.offered:
            known = f"Choose {' or '.join(map(quoted, self.offered))}." if self.offered else "This service has none."
            raise InputError(f"there is no course {quoted(name)}. {known}")
        return self.offered[name]

    def assessor_for(self, prompt: str) -> Assessor:
        """That of the course which has the prompt."""
        if len(self.offered) < 2:
            return self.assessors[0]
        found, refusals = {}, []
        for each in self.offered.values():
            try:
                found[each.id] = each.course.find(prompt)
            except InputError as refusal:
                refusals.append(f"{each.id}: {refusal}")
        if not found:
            raise InputError(" ".join(refusals))
        if len(set(found.values())) > 1:
            raise InputError(f"{' and '.join(map(quoted, found))} each have this prompt. Name one as the course.")
        return self.offered[next(iter(found))].assessor

    def warm_up(self) -> None:
        for assessor in self.assessors:
            assessor.warm_up()

    def watch(self, stop: threading.Event) -> None:
        while not stop.wait(_SECONDS_BETWEEN_LOOKS):
            self.refresh()

    def refresh(self) -> None:
        """Take up the edits since the last call. A course with a faulty edit stays as it was."""
        for each in self.offered.values():
            if (stamp := _stamp(each.path)) == each.stamp:
                continue
            each.stamp = stamp
            try:
                assessor = self._read(each.path)
                assessor.assess(next(iter(assessor.course)), text="")  # opens its judge before learners come
            except (CallasrError, OSError) as error:
                each.problem = str(error).replace(str(each.path), each.path.name)  # callers need not know the folder
                log.error(f"callasr: {error} The course stays as it was until it is saved again.")
            else:
                each.assessor, each.problem = assessor, None
                log.info(f"{each.path} has changed, and its new version is in use.")

    def _read(self, path: Path) -> Assessor:
        return self._assessor.with_course(Course.load(path, encoding=self._encoding))
