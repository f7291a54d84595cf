"""Make the grammar tagger's examples: right sentences, and copies of them with learners' mistakes."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._training import add_output_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sentences", type=Path, metavar="SENTENCES", help="right English sentences, one to a line")
    parser.add_argument("school", type=Path, metavar="PATTERNS", help="more of them, as one course pattern to a line")
    add_output_option(parser, "the examples")
    settings.add_config_option(parser, "grammar_examples")


def run(args: argparse.Namespace) -> None:
    from callasr.judge.english.train.examples import prepare_examples
    from callasr.judge.english.train.settings import ExampleSettings

    prepare_examples(args.sentences, args.school, args.output, settings.build(ExampleSettings, args.config))
