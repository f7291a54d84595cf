"""Train a judge from a course and, if there are any, labelled answers.

A sheet has Id, Prompt, RecResult, language and meaning. Rows without labels are left out.
"""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_encoding_option
from callasr.cli._transcripts import add_transcripts_option
from callasr.judge.base import METHODS
from callasr.progress import log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheets", type=Path, nargs="*", metavar="SHEET", help="labelled answers")
    parser.add_argument("--course", type=Path, required=True, metavar="FILE", help="a YAML course or a grammar XML")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="where the judge is written")
    parser.add_argument(
        "--method",
        choices=list(METHODS),
        default="default",
        help="lookup is the shared task's baseline, rules the Birzeit paper and ensemble the Liulishuo paper. "
        "Without this option you get callasr's own judge",
    )
    add_transcripts_option(parser)
    add_encoding_option(parser)
    settings.add_config_option(parser, "judge")


def run(args: argparse.Namespace) -> None:
    from callasr.course import Course
    from callasr.errors import InputError
    from callasr.formats.answers import read_answers
    from callasr.judge.base import Judge
    from callasr.judge.transcripts import with_transcripts

    course = Course.load(args.course, encoding=args.encoding)
    answers = []
    for sheet in args.sheets:
        rows = read_answers(sheet, encoding=args.encoding, require=("Prompt", "RecResult", "language", "meaning"))
        labelled = [answer for answer in rows if answer.label]
        if not labelled:
            raise InputError("no row has a label. Fill in language and meaning, or leave this sheet out.", sheet)
        log.info(f"{sheet}: {len(labelled)} of {len(rows)} answers have labels")
        answers += labelled
    answers = with_transcripts(answers, args.transcripts, args.encoding)
    chosen = args.config.get(args.method) or {}
    if not isinstance(chosen, dict) or args.config.keys() - METHODS.keys():
        raise InputError(f'under "judge:", settings stand below their method\'s name: {", ".join(METHODS)}.')
    Judge.train(course, answers, args.method, chosen).save(args.output)
    log.info(f"The judge is in {args.output}")
