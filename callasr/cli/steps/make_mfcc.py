"""Compute the MFCCs on which the GMMs train and decode."""

import argparse
from pathlib import Path

from callasr.cli._options import add_input_options, add_job_options
from callasr.cli._training import add_output_option, transcribed_utterances


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, nargs="+", metavar="DATA", help="data dirs or sheets, with transcripts")
    add_output_option(parser, "the features")
    add_input_options(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.train.gmm.features import make_mfcc
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs

    utterances = transcribed_utterances(args.data, args)
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        make_mfcc(utterances, folder, jobs)
