"""Write one self-contained HTML report of verdicts and word errors.

A recipe's folder is searched for verdicts*.tsv, verdicts/*.tsv, decode/*/text, data/test and RESULTS.md.
"""

import argparse
from pathlib import Path

from callasr.cli._corrections import add_corrections_option
from callasr.cli._options import add_encoding_option
from callasr.progress import log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, metavar="DIR_OR_VERDICTS", help="a sheet from assess, or a folder from decode or a recipe"
    )
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="FILE.html", help="the report")
    add_corrections_option(parser)
    parser.add_argument(
        "--learners", type=Path, metavar="DIR", help="also write a sheet for each learner, with only their own answers"
    )
    parser.add_argument("--gold", type=Path, metavar="SHEET", help="labels to score the verdicts against")
    parser.add_argument("--ref", type=Path, metavar="REF", help="transcripts to score the recogniser against")
    parser.add_argument("--title", metavar="TEXT", help="the report's heading (default: the input's name)")
    parser.add_argument(
        "--max-audio",
        type=int,
        default=200,
        metavar="N",
        help="recordings to include, the least certain first; 0 for none (default: 200)",
    )
    parser.add_argument("--audio-dir", type=Path, metavar="DIR", help="what the sheet's Wavfiles are relative to")
    add_encoding_option(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.errors import InputError
    from callasr.report.inputs import read_sources
    from callasr.report.page import write_learner_sheets, write_report

    sources = read_sources(args.input, args.gold, args.ref, args.audio_dir, args.encoding, args.corrections)
    if args.learners and not any(verdict.answer.speaker for verdict in sources.verdicts):
        raise InputError("no learners are named here. Add a Speaker column, or leave out --learners.", args.input)
    title, max_audio = args.title or args.input.resolve().name, max(args.max_audio, 0)
    write_report(args.output, sources, title, max_audio)
    log.info(f"The report is {args.output}")
    if args.learners:
        write_learner_sheets(args.learners, sources, title, max_audio)
        log.info(f"The learners' sheets are in {args.learners}")
