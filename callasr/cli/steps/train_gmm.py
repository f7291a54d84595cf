"""Train one GMM stage: mono, then tri, lda (LDA+MLLT) and sat, each on the alignments of the one before."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_job_options
from callasr.cli._training import add_lexicon_option, add_output_option, added_pronunciations
from callasr.errors import CallasrError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=["mono", "tri", "lda", "sat"])
    parser.add_argument("mfcc", type=Path, metavar="MFCC", help="from make-mfcc")
    parser.add_argument("previous", type=Path, nargs="?", metavar="PREVIOUS", help="the stage before; none for mono")
    add_output_option(parser, "the model")
    add_lexicon_option(parser)
    settings.add_config_option(parser, "gmm")
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.train.gmm.features import LDA_MATRIX
    from callasr.asr.train.gmm.training import GmmSettings, train_gmm
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs

    if (args.kind == "mono") != (args.previous is None):
        raise CallasrError("mono starts from nothing, and every other stage needs the folder of the one before.")
    if args.kind == "sat" and not (args.previous / LDA_MATRIX).exists():
        raise CallasrError(f"sat builds on an lda model, and {args.previous} is not one.")
    chosen = getattr(settings.build(GmmSettings, args.config), args.kind)
    previous = args.previous and args.previous.resolve()
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        train_gmm(args.kind, args.mfcc, previous, folder, chosen, added_pronunciations(args), jobs)
