"""The HMM that the network scores, and alignments to it.

Each phone in its left context is one state, with one pdf for its first frame and one for all further frames.
"""

import json
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

FRAME_SECONDS = 0.04
TREE, TRANSITIONS, ALIGNMENTS = "tree", "transitions.mdl", "alignments.json"


@dataclass(frozen=True)
class Alignment:
    """An utterance's phones: the two pdfs of each, and when it starts, in seconds."""

    pdfs: list[tuple[int, int]]
    starts: list[float]


class Hmm:
    """The tree and transition model in a folder. Transition ids count from one: each state's loop, then its entry."""

    def __init__(self, folder: Path) -> None:
        self.tree = folder.resolve() / TREE
        self.transitions = folder.resolve() / TRANSITIONS
        table = self.transitions.read_text().partition("<Tuples>")[2].partition("</Tuples>")[0]
        numbers = list(map(int, table.split()[1:]))
        self._pdfs = list(zip(numbers[2::4], numbers[3::4], strict=True))
        self.pdf_count = 1 + max(map(max, self._pdfs))
        self.entered_phones = {2 * state + 2: phone for state, phone in enumerate(numbers[0::4])}
        self.entry_ids = {(self.entered_phones[2 * n + 2], *pdfs): 2 * n + 2 for n, pdfs in enumerate(self._pdfs)}

    def alignment(self, transition_ids: Iterable[int], frame_seconds: float) -> Alignment:
        entries = [(frame, id_) for frame, id_ in enumerate(transition_ids) if id_ in self.entered_phones]
        return Alignment(
            [self._pdfs[id_ // 2 - 1] for _, id_ in entries], [round(frame * frame_seconds, 3) for frame, _ in entries]
        )

    def silence(self) -> tuple[int, int]:
        """Its pdfs. Silence is the first phone, and has no context."""
        return self._pdfs[0]

    def copy_to(self, folder: Path) -> None:
        for file in (self.tree, self.transitions):
            shutil.copyfile(file, folder / file.name)


def read_transition_ids(archive: bytes) -> dict[str, list[int]]:
    """From a text archive of alignments."""
    return {key: list(map(int, ids)) for key, *ids in map(str.split, archive.decode().splitlines())}


def write_alignments(folder: Path, alignments: Mapping[str, Alignment]) -> None:
    (folder / ALIGNMENTS).write_text(json.dumps({id_: [a.pdfs, a.starts] for id_, a in alignments.items()}))


def read_alignments(folder: Path) -> dict[str, Alignment]:
    stored = json.loads((folder / ALIGNMENTS).read_text())
    return {id_: Alignment([(first, loop) for first, loop in pdfs], starts) for id_, (pdfs, starts) in stored.items()}
