"""Split speechocean762 into Kaldi data dirs for training, tuning and testing."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._training import add_output_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the corpus's folder")
    add_output_option(parser, "the data dirs")
    settings.add_config_option(parser, "corpus")


def run(args: argparse.Namespace) -> None:
    from callasr.corpora.kaldi_dirs import CorpusSettings
    from callasr.corpora.speechocean762 import prepare
    from callasr.files import atomic_folder

    with atomic_folder(args.output) as folder:
        prepare(args.corpus, folder, settings.build(CorpusSettings, args.config))
