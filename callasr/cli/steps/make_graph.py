"""Estimate the generic and prompt LMs, and compile the decoding graph for a GMM or for the network's HMM."""

import argparse
from pathlib import Path

from callasr.cli._language import add_language_arguments, read_language_inputs
from callasr.cli._training import add_output_option
from callasr.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hmm", type=Path, metavar="HMM", help="from build-hmm, train-dnn or train-gmm")
    add_language_arguments(parser)
    add_output_option(parser, "the LMs and the graph")


def run(args: argparse.Namespace) -> None:
    from callasr.asr import hmm
    from callasr.asr.language.folder import build_language
    from callasr.asr.language.graph import DNN_SCALES
    from callasr.asr.train.gmm import workspace
    from callasr.files import atomic_folder

    is_gmm = (args.hmm / workspace.MODEL).exists()
    name, scales = (workspace.MODEL, workspace.GRAPH_SCALES) if is_gmm else (hmm.TRANSITIONS, DNN_SCALES)
    tree, transitions = args.hmm.resolve() / hmm.TREE, args.hmm.resolve() / name
    if not (tree.is_file() and transitions.is_file()):
        raise InputError("there is no HMM here. Name a model, or a folder from build-hmm or train-gmm.", args.hmm)
    given = read_language_inputs(args)
    with atomic_folder(args.output) as folder:
        build_language(
            folder, tree, transitions, given.settings, given.sources, given.course, given.vocabulary, scales, given.lm
        )
