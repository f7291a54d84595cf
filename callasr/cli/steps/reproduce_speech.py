"""Write the papers' tables for the speech side, from what the spokencall recipe decoded."""

import argparse
from pathlib import Path

from callasr import settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder of the task's files")
    parser.add_argument("data", type=Path, metavar="DATA", help="from split-spokencall")
    parser.add_argument("decoded", type=Path, metavar="DECODED", help="the recipe's speech/decode folder")
    parser.add_argument(
        "--peers", nargs="*", default=[], metavar="NAME", help="the recognisers behind peer_0, peer_1 ..."
    )
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="FILE", help="the Markdown page")
    settings.add_config_option(parser, "judge")


def run(args: argparse.Namespace) -> None:
    from callasr.files import atomic_file, refuse_overwriting
    from callasr.papers.speech import document

    refuse_overwriting(
        args.output, (file for home in (args.corpus, args.data, args.decoded) for file in home.rglob("*"))
    )
    with atomic_file(args.output) as partial:
        partial.write_text(document(args.corpus, args.data, args.decoded, args.peers, args.config), encoding="utf-8")
