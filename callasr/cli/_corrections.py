"""The option with which `assess` and `report` take a teacher's corrections."""

import argparse
from pathlib import Path


def add_corrections_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corrections",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a teacher's marks, as exported from a report. They are added to NAME.corrections.tsv beside the sheet "
        "of verdicts, which is always read",
    )
