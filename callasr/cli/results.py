"""Print an acoustic recipe's table of word error rates, and write it as RESULTS.md."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("exp", type=Path, metavar="EXP", help="a recipe's folder, with decode/ and data/test")
    parser.add_argument("-o", dest="output", type=Path, metavar="FILE", help="also write the table here")


def run(args: argparse.Namespace) -> None:
    from callasr.files import atomic_file
    from callasr.report.wer_table import wer_table

    table = wer_table(args.exp)
    print(table)
    if args.output:
        with atomic_file(args.output) as partial:
            partial.write_text(table, "utf-8")
