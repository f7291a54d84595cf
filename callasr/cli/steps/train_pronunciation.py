"""Train the pronunciation scorer on speechocean762's experts, and write its table as RESULTS.md."""

import argparse
from pathlib import Path

from callasr.cli._options import add_job_options
from callasr.cli._training import add_output_option
from callasr.errors import require_extra

_HEADING = """# Pronunciation on speechocean762

Pearson's correlation with the experts' scores, on the test speakers.

"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="with train/, test/ and resource/scores.json")
    add_output_option(parser, "the scorer")
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    require_extra("torch", "train")
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs
    from callasr.papers.layout import grid
    from callasr.pronunciation.train.ratings import read_rated
    from callasr.pronunciation.train.results import COLUMNS, result_rows
    from callasr.pronunciation.train.training import train_scorer

    train, test = read_rated(args.corpus, "train"), read_rated(args.corpus, "test")
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        train_scorer(train, folder, jobs)
        table = grid(COLUMNS, result_rows(test, folder, jobs), figures_right=True)
        (folder / "RESULTS.md").write_text(_HEADING + table, "utf-8")
    print(table)
