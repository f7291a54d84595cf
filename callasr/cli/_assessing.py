"""The options that `assess` and `serve` share."""

import argparse
from pathlib import Path

from callasr.judge.base import STRICTNESSES


def add_assessing_options(parser: argparse.ArgumentParser, course: bool = True) -> None:
    if course:
        parser.add_argument(
            "--course", type=Path, required=True, metavar="FILE", help="a YAML course or the task's grammar"
        )
    parser.add_argument("--model", type=Path, metavar="DIR", help="a trained recogniser (default: the bundled one)")
    parser.add_argument("--fast", action="store_true", help="decode with the DNN-HMM alone: quicker, and less exact")
    parser.add_argument("--judge", type=Path, metavar="DIR", help="a trained judge (default: one made from the course)")
    parser.add_argument(
        "--strictness",
        choices=STRICTNESSES,
        default="balanced",
        help="lenient rejects fewer right answers, and lets more wrong ones pass (default: balanced)",
    )
