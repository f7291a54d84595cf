"""Pick the shared task's transcripts that synthetic voices are to speak."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._training import add_output_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_output_option(parser, "train.tsv and test.tsv")
    settings.add_config_option(parser, "sample")
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder of the task's files")


def run(args: argparse.Namespace) -> None:
    from callasr.corpora.spokencall import SpokenCall
    from callasr.corpora.spokencall_speech import SampleSizes, write_scripts
    from callasr.files import atomic_folder

    with atomic_folder(args.output) as folder:
        write_scripts(SpokenCall(args.corpus), settings.build(SampleSizes, args.config), folder)
