"""Train the grammar tagger's adapters and head."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._training import add_threads_option
from callasr.errors import require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("examples", type=Path, metavar="EXAMPLES", help="the folder that spoil-sentences wrote")
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="FILE", help="the tagger's weights")
    settings.add_config_option(parser, "tagger")
    add_threads_option(parser)


def run(args: argparse.Namespace) -> None:
    require_extra("torch", "train")
    from callasr.judge.english.train.examples import TRAINING, read_examples
    from callasr.judge.english.train.settings import TaggerSettings
    from callasr.judge.english.train.training import train_tagger

    chosen = settings.build(TaggerSettings, args.config)
    train_tagger(read_examples(args.examples / TRAINING), args.output, chosen, args.nj)
