"""Build the network's decision tree from a GMM, and align the training data to it."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_job_options
from callasr.cli._training import add_lexicon_option, add_output_option, added_pronunciations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("mfcc", type=Path, metavar="MFCC", help="from make-mfcc")
    parser.add_argument("gmm", type=Path, metavar="GMM", help="from train-gmm")
    parser.add_argument("--held-out", type=Path, metavar="MFCC", help="further speakers to align, unused by the tree")
    add_output_option(parser, "the tree and alignments")
    add_lexicon_option(parser)
    settings.add_config_option(parser, "tree")
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.train.gmm.network_targets import TreeSettings, build_hmm
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs

    chosen = settings.build(TreeSettings, args.config)
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        build_hmm(args.mfcc, args.held_out, args.gmm.resolve(), folder, chosen, added_pronunciations(args), jobs)
