"""Run the Liulishuo and Birzeit papers' experiments on the shared task's files, and write their tables."""

import argparse
from pathlib import Path

from callasr import settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder of the task's files")
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="FILE", help="the Markdown page")
    parser.add_argument(
        "--judge", type=Path, action="append", default=[], metavar="DIR", help="a stored judge to test too; repeatable"
    )
    settings.add_config_option(parser, "judge")


def run(args: argparse.Namespace) -> None:
    from callasr.corpora.spokencall import SpokenCall
    from callasr.files import atomic_file, refuse_overwriting
    from callasr.papers.document import document

    task = SpokenCall(args.corpus)
    refuse_overwriting(args.output, task.folder.rglob("*"))
    with atomic_file(args.output) as partial:
        partial.write_text(document(task, args.judge, args.config), encoding="utf-8")
