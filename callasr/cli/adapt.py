"""Adapt a recogniser to transcribed recordings of your own learners."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_input_options, add_job_options
from callasr.cli._training import add_lexicon_option, add_output_option, added_pronunciations, transcribed_utterances
from callasr.errors import require_extra
from callasr.progress import log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data", type=Path, nargs="+", metavar="DATA", help="data dirs, or sheets with Wavfile and Transcription"
    )
    parser.add_argument("--model", type=Path, metavar="DIR", help="the model to adapt (default: the bundled one)")
    add_output_option(parser, "the adapted model")
    add_lexicon_option(parser)
    settings.add_config_option(parser, "adaptation")
    add_input_options(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    require_extra("torch", "train")
    from callasr.asr.model import Model
    from callasr.asr.train.dnn.adapting import adapt
    from callasr.asr.train.dnn.training_settings import ADAPTATION, training_settings
    from callasr.files import refuse_overwriting
    from callasr.jobs import open_jobs

    model, utterances = Model.load(args.model), transcribed_utterances(args.data, args)
    refuse_overwriting(args.output, [model.folder])  # the bundled one is in no argument
    chosen = training_settings(ADAPTATION, args.config, model)
    with open_jobs(args.nj, args.scheduler) as jobs:
        adapt(model, utterances, args.output, chosen, added_pronunciations(args), jobs)
    log.info(f"Use the adapted model with --model {args.output}")
