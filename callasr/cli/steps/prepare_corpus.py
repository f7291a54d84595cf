"""Check Kaldi data dirs and every recording in them, and write the sets for training, tuning and testing."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_encoding_option, add_job_options
from callasr.cli._training import add_output_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("train", type=Path, metavar="TRAIN", help="the data dir to train on")
    parser.add_argument("--dev", type=Path, metavar="DIR", help="to tune on (default: speakers held out of TRAIN)")
    parser.add_argument("--test", type=Path, metavar="DIR", help="to score on (default: speakers held out of TRAIN)")
    add_output_option(parser, "the data dirs")
    settings.add_config_option(parser, "corpus")
    add_encoding_option(parser)
    parser.add_argument("--allow-commands", action="store_true", help="run the shell commands of a piped wav.scp")
    add_job_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.corpora.kaldi_dirs import CorpusSettings, read_sets, write_sets
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs

    chosen = settings.build(CorpusSettings, args.config)
    paths = {name: path for name in ("train", "dev", "test") if (path := getattr(args, name))}
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        write_sets(read_sets(paths, folder, jobs, args.encoding, args.allow_commands), folder, chosen)
