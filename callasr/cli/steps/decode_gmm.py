"""Decode with a GMM. Given held-out speakers, first tune its LM weight and word penalty on them."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_job_options
from callasr.cli._training import add_output_option

_NBEST = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gmm", type=Path, metavar="GMM", help="from train-gmm")
    parser.add_argument("graph", type=Path, metavar="GRAPH", help="from make-graph, for this GMM")
    parser.add_argument("held_out", type=Path, nargs="?", metavar="HELD_OUT", help="the MFCCs to tune on")
    parser.add_argument("test", type=Path, metavar="TEST", help="the MFCCs to decode")
    add_output_option(parser, "text and nbest.tsv")
    settings.add_config_option(parser, "gmm_decoding")
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.train.gmm.decoding import GMM_DECODING, decode_gmm
    from callasr.files import atomic_folder
    from callasr.formats.keyed import write_keyed
    from callasr.formats.nbest import write_nbest
    from callasr.jobs import open_jobs

    chosen = settings.override(GMM_DECODING, args.config)
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        if args.held_out:
            from callasr.asr.train.tuning import TUNING_NBEST, tune

            held_out = decode_gmm(args.held_out, args.gmm, args.graph, chosen, TUNING_NBEST, jobs)
            chosen = tune([(entry.text, nbest) for entry, nbest in held_out], chosen)
        decoded = decode_gmm(args.test, args.gmm, args.graph, chosen, _NBEST, jobs)
        results = {entry.id: nbest for entry, nbest in decoded}
        write_nbest(folder / "nbest.tsv", results.items())
        write_keyed(folder / "text", {name: nbest[0].text for name, nbest in results.items()})
