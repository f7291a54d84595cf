"""Arguments that the training commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from callasr.cli._options import positive_int

if TYPE_CHECKING:
    from callasr.phonetics.phones import PronunciationTable
    from callasr.records import Utterance


def add_output_option(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="DIR", help=f"folder for {what}")


def add_threads_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--nj", type=positive_int, default=1, metavar="N", help="threads (default: 1)")


def add_lexicon_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lexicon", type=Path, metavar="FILE", help="pronunciations to add to CMUdict's")


def added_pronunciations(args: argparse.Namespace) -> "PronunciationTable":
    from callasr.formats.lexicon import read_lexicon

    return read_lexicon(args.lexicon, encoding=getattr(args, "encoding", None)) if args.lexicon else {}


def transcribed_utterances(paths: list[Path], args: argparse.Namespace) -> list["Utterance"]:
    """The recordings of data dirs or sheets, each of which must have a transcript and an id of its own."""
    from callasr.errors import InputError
    from callasr.formats.inputs import read_utterances

    utterances: dict[str, Utterance] = {}
    for path in paths:
        for item in read_utterances(
            path, audio_dir=args.audio_dir, encoding=args.encoding, allow_commands=args.allow_commands
        ):
            if item.text is None:
                raise InputError(f'"{item.id}" has no transcript. Add a `text` file or a Transcription column.', path)
            if utterances.setdefault(item.id, item) is not item:
                raise InputError(f'the id "{item.id}" is in an earlier input too. Rename one of them.', path)
    return list(utterances.values())
