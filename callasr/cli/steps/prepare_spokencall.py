"""Check the Spoken CALL Shared Task's files, and write them as sheets whose ids are unique."""

import argparse
from pathlib import Path

from callasr.cli._training import add_output_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder of the task's files, or its parent")
    add_output_option(parser, "the sheets and the grammar")


def run(args: argparse.Namespace) -> None:
    from callasr.corpora.spokencall import SpokenCall, prepare
    from callasr.files import atomic_folder

    task = SpokenCall(args.corpus)
    with atomic_folder(args.output) as folder:
        prepare(task, folder)
