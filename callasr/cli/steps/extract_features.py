"""Run the network's front end over recordings and augmented copies of them."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_input_options, add_job_options
from callasr.cli._training import add_output_option, transcribed_utterances
from callasr.errors import CallasrError
from callasr.progress import log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, nargs="+", metavar="DATA", help="data dirs or sheets, with transcripts")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--front-end", choices=["encoder", "fbank", "mel"], help="default: the settings', or encoder")
    source.add_argument("--model", type=Path, metavar="DIR", help="use this model's front end")
    parser.add_argument("--copies", type=int, metavar="N", help="augmented copies (default: the settings', or 2)")
    add_output_option(parser, "the features")
    settings.add_config_option(parser, "features")
    add_input_options(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from dataclasses import replace

    from callasr.asr.model import Model
    from callasr.asr.train.dnn.encoder_choice import fitted
    from callasr.asr.train.dnn.feature_store import FeatureSettings, extract_features
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs

    chosen = settings.build(FeatureSettings, args.config)
    model = args.model and Model.load(args.model)
    wanted = args.config.get("front_end", {})
    if model and settings.override(model.front_end, wanted) != model.front_end:
        raise CallasrError('the settings name another "front_end" than that of --model. Leave out one of the two.')
    if args.front_end:
        if wanted.get("kind", args.front_end) != args.front_end:
            log.warning(f"--front-end {args.front_end} takes the place of the settings' {wanted['kind']}.")
        chosen = settings.override(chosen, {"front_end": {"kind": args.front_end}})
    if not model:
        chosen = replace(chosen, front_end=fitted(chosen.front_end, wanted))
    if args.copies is not None:
        chosen = settings.override(chosen, {"copies": args.copies})
    utterances = transcribed_utterances(args.data, args)
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        extract_features(utterances, folder, chosen, jobs, model)
