"""What `decode` writes: text, nbest.tsv, ctm, and lattices with their words."""

import gzip
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from callasr.asr.decode.batch import Decoded
from callasr.asr.language.graph import WORDS
from callasr.formats.ctm import ctm_lines
from callasr.formats.keyed import kaldi_key, write_keyed
from callasr.formats.nbest import write_nbest
from callasr.progress import log
from callasr.records import NBest

_LATTICES_PER_FILE = 1000
_ARC_WORD = re.compile(r"(?<=\t)\S+(?=\t\S*,)")  # the field before an arc's weight


def _numbered(lattice: str, numbers: dict[str, int]) -> str:
    """With numbers for its words. A word that the graph lacks gets a new one."""
    return _ARC_WORD.sub(lambda word: str(numbers.setdefault(word[0], len(numbers))), lattice)


def write_decoded(folder: Path, results: Iterable[Decoded], words: Sequence[str] = ()) -> int:
    """Write the results as they come, name the recordings that could not be read, and return how many those are."""
    best: dict[str, str] = {}
    numbers = {word: number for number, word in enumerate(words)}
    failures = 0

    def written(files: ExitStack, ctm: TextIO) -> Iterator[tuple[str, NBest]]:
        nonlocal failures
        for result in results:
            if result.nbest is None:
                log.error(f"callasr: {result.error}")
                failures += 1
                continue
            name = result.utterance.id
            if result.lattice is not None:
                if len(best) % _LATTICES_PER_FILE == 0:
                    files.close()
                    path = folder / f"lat.{len(best) // _LATTICES_PER_FILE + 1}.gz"
                    lattices = files.enter_context(gzip.GzipFile(path, "wb", compresslevel=1, mtime=0))
                lattices.write(f"{kaldi_key(name)} \n{_numbered(result.lattice, numbers)}\n".encode())
            best[name] = result.nbest[0].text
            ctm.write(ctm_lines(name, result.nbest[0]))
            yield name, result.nbest

    with ExitStack() as files, (folder / "ctm").open("w", encoding="utf-8") as ctm:
        write_nbest(folder / "nbest.tsv", written(files, ctm))
    write_keyed(folder / "text", best)
    if numbers:
        (folder / WORDS).write_text("".join(f"{word} {number}\n" for word, number in numbers.items()), "utf-8")
    return failures
