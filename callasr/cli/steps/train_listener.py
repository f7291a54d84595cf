"""Fit a model's second listener to transcribed recordings. It resumes if interrupted."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_input_options
from callasr.cli._training import add_output_option, add_threads_option, transcribed_utterances
from callasr.errors import require_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help="its DNN-HMM and LMs are kept")
    parser.add_argument("data", type=Path, nargs="+", metavar="DATA", help="data dirs or sheets, with transcripts")
    add_output_option(parser, "the recogniser")
    settings.add_config_option(parser, "listener")
    add_input_options(parser)
    add_threads_option(parser)


def run(args: argparse.Namespace) -> None:
    require_extra("torch", "train")
    require_extra("transformers", "train")
    from callasr.asr.model import Model
    from callasr.asr.train.listener.settings import ListenerSettings
    from callasr.asr.train.listener.training import train_listener

    model, chosen = Model.load(args.model), settings.build(ListenerSettings, args.config)
    train_listener(model, transcribed_utterances(args.data, args), chosen, args.output, args.nj)
