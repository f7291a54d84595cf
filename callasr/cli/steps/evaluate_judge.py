"""Test the default judge on the shared task's files, with and without labels, and write its tables."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder of the task's files")
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="FILE", help="the Markdown page")


def run(args: argparse.Namespace) -> None:
    from callasr.corpora.spokencall import SpokenCall
    from callasr.files import atomic_file, refuse_overwriting
    from callasr.papers.default_judge import document

    task = SpokenCall(args.corpus)
    refuse_overwriting(args.output, task.folder.rglob("*"))
    with atomic_file(args.output) as partial:
        partial.write_text(document(task), encoding="utf-8")
