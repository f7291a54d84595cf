"""Compiling the decoding graph, HCLG."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from callasr.asr.language.lexicon import Lexicon, Pronunciations, write_phone_tables
from callasr.errors import InputError
from callasr.files import digest, file_digest
from callasr.kaldi.programs import pipeline, run
from callasr.lm.ngram import NgramModel
from callasr.text.normalise import UNKNOWN

GRAPH, WORDS = "HCLG.fst", "words.txt"
_MADE_FOR = "hmm"
# The network's HMM has no transition costs: it learns durations itself.
DNN_SCALES = ["--transition-scale=0", "--self-loop-scale=0"]


def compile_graph(
    lm: NgramModel, added: Pronunciations, tree: Path, transitions: Path, scales: Sequence[str], folder: Path
) -> None:
    """Write the graph, its words and phones, and a record of its HMM into the folder."""
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        Lexicon(set(lm.words) - {UNKNOWN}, added).write(scratch, for_decoding=True)
        lm.write_arpa(scratch / "G.arpa")
        pipeline(
            ["arpa2fst", "--disambig-symbol=#0", f"--read-symbol-table={WORDS}", "G.arpa", "-"],
            ["fstarcsort", "--sort_type=ilabel", "-", "G.fst"],
            cwd=scratch,
        )
        inputs = [tree, transitions, "L.fst", "G.fst"]
        run("compile-graph", *scales, "--read-disambig-syms=disambig.int", *inputs, GRAPH, cwd=scratch)
        for result in (GRAPH, WORDS):
            (scratch / result).rename(folder / result)
    write_phone_tables(folder)
    (folder / _MADE_FOR).write_text(_hmm_digest(tree, transitions))


def require_graph_for(folder: Path, tree: Path, transitions: Path) -> None:
    """Kaldi would search the graph of another HMM without complaint, and find nonsense."""
    record = folder / _MADE_FOR
    if not record.is_file() or record.read_text() != _hmm_digest(tree, transitions):
        raise InputError(
            f"this is not a graph for the tree of {tree.parent}. Run make-graph on that folder, "
            "or train that model again if the graph's tree is the newer one.",
            folder,
        )


def _hmm_digest(tree: Path, transitions: Path) -> str:
    return digest(file_digest(tree), file_digest(transitions))
