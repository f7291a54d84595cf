"""Options that several commands share."""

import argparse
from pathlib import Path


def positive_int(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="encoding of text files that are not UTF-8, such as cp1252")


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--audio-dir", type=Path, metavar="DIR", help="where a sheet's Wavfiles are (default: beside the sheet)"
    )
    add_encoding_option(parser)
    parser.add_argument("--allow-commands", action="store_true", help="run the shell commands of a piped wav.scp")


def add_job_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--nj", type=positive_int, default=1, metavar="N", help="parallel jobs (default: 1)")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="run the jobs on this Dask cluster, or on the queue in a YAML file"
    )
