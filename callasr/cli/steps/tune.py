"""Tune a model's LM weight and word penalty on held-out speakers, and write the finished recogniser."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_input_options, add_job_options
from callasr.cli._training import add_output_option, transcribed_utterances


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help="from train-dnn")
    purpose = "held-out speakers, with transcripts; without any, the settings are taken as they are"
    parser.add_argument("data", type=Path, nargs="*", metavar="DATA", help=purpose)
    parser.add_argument("--graph", type=Path, metavar="DIR", help="from make-graph (default: general English)")
    parser.add_argument("--second-listener", action="store_true", help="give it that of the bundled model")
    add_output_option(parser, "the recogniser")
    settings.add_config_option(parser, "decoding")
    add_input_options(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from dataclasses import replace

    from callasr.asr.model import Model
    from callasr.asr.train.tuning import write_tuned_model
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs

    model, utterances = Model.load(args.model), transcribed_utterances(args.data, args)
    model = replace(model, decoding=settings.override(model.decoding, args.config))
    listener_from = Model.load() if args.second_listener else model
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        write_tuned_model(model, listener_from, utterances, args.graph, folder, jobs)
