"""Score a grammar tagger on held-out examples, and on labelled answers whose meaning is right."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("weights", type=Path, metavar="TAGGER", help="the file that train-tagger wrote")
    parser.add_argument("examples", type=Path, metavar="EXAMPLES", help="the folder that spoil-sentences wrote")
    parser.add_argument("sheets", type=Path, nargs="*", metavar="SHEET", help="answers with language and meaning")
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="FILE", help="the tables, as Markdown")


def run(args: argparse.Namespace) -> None:
    from callasr.files import atomic_file
    from callasr.papers.tagger import tagger_results

    results = tagger_results(args.weights, args.examples, args.sheets)
    with atomic_file(args.output) as partial:
        partial.write_text(results, "utf-8")
