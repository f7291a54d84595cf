"""Train the network on features and alignments. It resumes if interrupted, and runs under torchrun."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._training import add_output_option, add_threads_option
from callasr.errors import require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pair = ("FEATURES", "ALIGNMENTS")
    parser.add_argument("--train", type=Path, nargs=2, metavar=pair, action="append", required=True, help="repeatable")
    parser.add_argument("--held-out", type=Path, nargs=2, metavar=pair, help="other speakers, whose loss is reported")
    parser.add_argument("--start-from", type=Path, metavar="MODEL", help="train this model further")
    add_output_option(parser, "the model")
    settings.add_config_option(parser, "training")
    add_threads_option(parser)


def run(args: argparse.Namespace) -> None:
    require_extra("torch", "train")
    from callasr.asr.model import Model
    from callasr.asr.train.dnn.model_training import train_model
    from callasr.asr.train.dnn.training_settings import TrainingSettings, training_settings

    start_from = args.start_from and Model.load(args.start_from)
    chosen = training_settings(TrainingSettings(), args.config, start_from)
    train_model(args.train, args.held_out, args.output, chosen, start_from, args.nj)
