"""Print the WER of a decode folder's lattices over a range of LM weights and word penalties, without decoding again.

Choose weights on held-out speakers: the best cell of a test set's table is not a fair result.
"""

import argparse
import math
from pathlib import Path

from callasr.cli._options import add_encoding_option
from callasr.errors import CallasrError

_WEIGHT_FACTORS = [1.2**power for power in range(-4, 5)]
_PENALTY_STEPS = [-1.0, 0.0, 1.0]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", type=Path, metavar="REF", help="Kaldi text, a data dir or a sheet")
    parser.add_argument("decoded", type=Path, metavar="DECODED", help="a folder from decode")
    parser.add_argument(
        "--lm-weights", type=float, nargs="+", metavar="X", help="default: nine, from half to twice that of the decode"
    )
    parser.add_argument(
        "--word-penalties", type=float, nargs="+", metavar="X", help="default: that of the decode, and 1 less and more"
    )
    add_encoding_option(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.decode.stored_lattices import StoredLattices
    from callasr.metrics.wer import score_files, word_errors
    from callasr.papers.layout import grid

    lattices = StoredLattices(args.decoded)
    decoded = lattices.settings
    weights = args.lm_weights or [round(decoded.lm_weight * factor, 3) for factor in _WEIGHT_FACTORS]
    penalties = args.word_penalties or [decoded.word_penalty + step for step in _PENALTY_STEPS]
    if min(weights) <= 0 or not all(map(math.isfinite, weights + penalties)):
        raise CallasrError("LM weights must be above 0, and weights and penalties finite.")
    references = score_files(args.reference, args.decoded, encoding=args.encoding).references
    rates = {
        (weight, penalty): word_errors(references, lattices.best_texts(weight, penalty)).total
        for weight in weights
        for penalty in penalties
    }
    rows = ([f"{weight:g}", *(f"{rates[weight, penalty].wer:.2f}" for penalty in penalties)] for weight in weights)
    print(grid(["LM weight", *(f"WER at penalty {penalty:g}" for penalty in penalties)], rows, figures_right=True))
    weight, penalty = min(rates, key=lambda pair: rates[pair].errors)
    print(f"Decoded at LM weight {decoded.lm_weight:g} and penalty {decoded.word_penalty:g}.")
    print(f"Lowest: {rates[weight, penalty]} at LM weight {weight:g} and penalty {penalty:g}.")
