"""Write the shared task's recordings as data dirs: three training sets, folds, a tuning set and the test sets."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._training import add_output_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the task's files, with the recordings below them")
    parser.add_argument(
        "synthetic", type=Path, nargs="*", metavar="DATA", help="data dirs of synthetic speech to use instead"
    )
    add_output_option(parser, "the data dirs")
    settings.add_config_option(parser, "splits")


def run(args: argparse.Namespace) -> None:
    from callasr.corpora.spokencall import SpokenCall
    from callasr.corpora.spokencall_speech import SplitSettings, find_recordings, write_splits
    from callasr.files import atomic_folder
    from callasr.formats.datadir import read_data_dir
    from callasr.judge.folds import speaker_folds

    task, chosen = SpokenCall(args.corpus), settings.build(SplitSettings, args.config)
    recordings = {one.id: one for path in args.synthetic for one in read_data_dir(path)} or find_recordings(task)
    with atomic_folder(args.output) as folder:
        write_splits(task, recordings, speaker_folds, chosen, folder)
        if args.synthetic:
            (folder / "synthetic").touch()
