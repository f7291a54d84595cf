"""Decode with a GMM, after tuning its LM weight and word penalty on held-out speakers."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_job_options
from callasr.cli._training import add_output_option

_NBEST = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gmm", type=Path, metavar="GMM", help="from train-gmm")
    parser.add_argument("graph", type=Path, metavar="GRAPH", help="from make-graph, for this GMM")
    parser.add_argument("held_out", type=Path, metavar="HELD_OUT", help="the MFCCs to tune on")
    parser.add_argument("test", type=Path, metavar="TEST", help="the MFCCs to decode")
    add_output_option(parser, "text and nbest.tsv")
    settings.add_config_option(parser, "gmm_decoding")
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.gmm.decoding import GMM_DECODING, decode_gmm
    from callasr.asr.tuning import TUNING_NBEST, tune
    from callasr.files import atomic_folder
    from callasr.formats.keyed import write_keyed
    from callasr.formats.nbest import write_nbest
    from callasr.jobs import open_jobs

    start = settings.override(GMM_DECODING, args.config)
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        held_out = decode_gmm(args.held_out, args.gmm, args.graph, start, TUNING_NBEST, jobs)
        tuned = tune([(entry.text, nbest) for entry, nbest in held_out], start)
        results = {entry.id: nbest for entry, nbest in decode_gmm(args.test, args.gmm, args.graph, tuned, _NBEST, jobs)}
        write_nbest(folder / "nbest.tsv", results.items())
        write_keyed(folder / "text", {name: nbest[0].text for name, nbest in results.items()})
