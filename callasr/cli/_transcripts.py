"""The option with which `train-judge` and `assess` take further recognisers."""

import argparse
from pathlib import Path


def add_transcripts_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--transcripts",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="another recogniser's output for the same ids: a sheet, a Kaldi text or n-best file, or a folder "
        "from decode. Repeat it for each recogniser, in the same order when training and when judging",
    )
