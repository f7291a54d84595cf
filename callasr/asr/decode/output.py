"""What `decode` writes: text, nbest.tsv, ctm, and lattices with their words."""

import gzip
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from callasr.asr.decode.batch import Decoded
from callasr.formats.ctm import ctm_lines
from callasr.formats.keyed import kaldi_key, write_keyed
from callasr.formats.nbest import write_nbest
from callasr.progress import log
from callasr.records import NBest

_LATTICES_PER_FILE = 1000


def write_decoded(folder: Path, results: Iterable[Decoded]) -> int:
    """Write the results as they come, name the recordings that could not be read, and return how many those are."""
    best: dict[str, str] = {}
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
                lattices.write(f"{kaldi_key(name)} \n{result.lattice}\n".encode())
            best[name] = result.nbest[0].text
            ctm.write(ctm_lines(name, result.nbest[0]))
            yield name, result.nbest

    with ExitStack() as files, (folder / "ctm").open("w", encoding="utf-8") as ctm:
        write_nbest(folder / "nbest.tsv", written(files, ctm))
    write_keyed(folder / "text", best)
    return failures
