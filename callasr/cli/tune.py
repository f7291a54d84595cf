"""Tune a model's LM weight and word penalty on held-out speakers, and write the finished recogniser."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_input_options, add_job_options
from callasr.cli._training import add_output_option, transcribed_utterances
from callasr.progress import track


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL", help="from train-dnn")
    parser.add_argument("data", type=Path, nargs="+", metavar="DATA", help="held-out speakers, with transcripts")
    parser.add_argument("--graph", type=Path, metavar="DIR", help="from make-graph (default: general English)")
    add_output_option(parser, "the recogniser")
    settings.add_config_option(parser, "decoding")
    add_input_options(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    import shutil
    from dataclasses import replace

    from callasr.asr.batch import decode_all
    from callasr.asr.language import language_folder
    from callasr.asr.model import LANGUAGE, Model
    from callasr.asr.tuning import TUNING_NBEST, tune
    from callasr.files import atomic_folder, refuse_overwriting
    from callasr.jobs import open_jobs

    refuse_overwriting(args.output, [args.model, args.graph])
    model = Model.load(args.model)
    model = replace(model, decoding=settings.override(model.decoding, args.config))
    utterances, decoded = transcribed_utterances(args.data, args), []
    with open_jobs(args.nj, args.scheduler) as jobs:
        results = decode_all(utterances, model, args.graph or language_folder(model, None), TUNING_NBEST, jobs)
        for result in track(results, "Decoding", len(utterances)):
            if result.error:
                raise result.error
            decoded.append((result.utterance.text or "", result.nbest or ()))
    with atomic_folder(args.output) as folder:
        if (language := args.graph or model.folder / LANGUAGE).exists():
            shutil.copytree(language, folder / LANGUAGE, ignore=shutil.ignore_patterns(".*"))
        model.copy_acoustics(folder, decoding=tune(decoded, model.decoding)).write_manifest()
