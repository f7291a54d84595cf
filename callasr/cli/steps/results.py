"""Print an acoustic recipe's word error rates and first verdicts, and write the rates as RESULTS.md."""

import argparse
from pathlib import Path

_VERDICTS_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("exp", type=Path, metavar="EXP", help="a recipe's folder, with decode/ and data/test")
    parser.add_argument("-o", dest="output", type=Path, metavar="FILE", help="also write the table here")


def run(args: argparse.Namespace) -> None:
    from callasr.files import atomic_file, refuse_overwriting
    from callasr.papers.wer_table import wer_table

    table = wer_table(args.exp)
    print(table)
    if (sheet := args.exp / "verdicts.tsv").is_file():
        _print_first_verdicts(sheet)
    if args.output:
        refuse_overwriting(args.output, [sheet, *args.exp.glob("decode/*/*"), *args.exp.glob("data/test/*")])
        with atomic_file(args.output) as partial:
            partial.write_text(table, "utf-8")


def _print_first_verdicts(sheet: Path) -> None:
    from callasr.formats.sheet import read_sheet

    print(f"The first verdicts in {sheet}:")
    for row in read_sheet(sheet).rows[:_VERDICTS_SHOWN]:
        print(f"  {row['Accept']}  {row['RecResult']:48} {row['Feedback']}".rstrip())
    print()
