"""Align transcripts with a trained network, to train it further on them."""

import argparse
from pathlib import Path

from callasr.cli._options import add_job_options
from callasr.cli._training import add_lexicon_option, add_output_option, added_pronunciations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("features", type=Path, metavar="FEATURES", help="from extract-features")
    parser.add_argument("model", type=Path, metavar="MODEL", help="from train-dnn")
    add_output_option(parser, "the alignments")
    add_lexicon_option(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.model import Model
    from callasr.asr.train.dnn.aligning import align
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs

    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        align(args.features, Model.load(args.model), folder, added_pronunciations(args), jobs)
