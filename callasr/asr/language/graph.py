"""Compiling the decoding graph, HCLG."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from callasr.asr.language.lexicon import Lexicon, Pronunciations
from callasr.kaldi.programs import pipeline, run
from callasr.lm.ngram import NgramModel
from callasr.text.normalise import UNKNOWN

GRAPH, WORDS = "HCLG.fst", "words.txt"
# The network's HMM has no transition costs: it learns durations itself.
DNN_SCALES = ["--transition-scale=0", "--self-loop-scale=0"]


def compile_graph(
    lm: NgramModel, added: Pronunciations, tree: Path, transitions: Path, scales: Sequence[str], folder: Path
) -> None:
    """Write the graph and its words into the folder."""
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
