"""Train a judge from a course and, if there are any, labelled answers.

A sheet has Id, Prompt, RecResult, language and meaning. Rows without labels are left out.
"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from callasr import settings
from callasr.cli._options import add_encoding_option
from callasr.cli._transcripts import add_transcripts_option
from callasr.errors import InputError
from callasr.judge.base import METHODS, Judge
from callasr.progress import log
from callasr.records import Answer

if TYPE_CHECKING:
    from callasr.course import Course

_MOST_LISTED = 40  # changed verdicts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheets", type=Path, nargs="*", metavar="SHEET", help="labelled answers")
    parser.add_argument("--course", type=Path, required=True, metavar="FILE", help="the course")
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
    from callasr.formats.corrections import training_answers
    from callasr.judge.transcripts import with_transcripts

    course = Course.load(args.course, encoding=args.encoding)
    answers, unlabelled = [], []
    for sheet in args.sheets:
        rows = training_answers(sheet, encoding=args.encoding)
        labelled = [answer for answer in rows if answer.label]
        if not labelled:
            raise InputError("no row has a label. Fill in language and meaning, or leave this sheet out.", sheet)
        log.info(f"{sheet}: {len(labelled)} of {len(rows)} answers have labels")
        answers += labelled
        unlabelled += [answer for answer in rows if not answer.label and _is_known(answer, course)]
    answers = with_transcripts(answers, args.transcripts, args.encoding)
    chosen = args.config.get(args.method) or {}
    if not isinstance(chosen, dict) or args.config.keys() - METHODS.keys():
        raise InputError(f'under "judge:", settings stand below their method\'s name: {", ".join(METHODS)}.')
    judge = Judge.train(course, answers, args.method, chosen)
    judge.save(args.output)
    if answers and args.method == "default":
        _tell_changes(Judge.train(course), judge, [*unlabelled, *answers])
    log.info(f"The judge is in {args.output}")


def _is_known(answer: Answer, course: "Course") -> bool:
    try:
        return bool(course.find(answer.prompt))
    except InputError:
        return False


def _tell_changes(untaught: Judge, taught: Judge, answers: list[Answer]) -> None:
    pairs = zip(untaught.decide(answers), taught.decide(answers), strict=True)
    changed = [after for before, after in pairs if before.accept != after.accept]
    unmarked = sum(not verdict.answer.label for verdict in changed)
    log.info(f"The labels change {len(changed)} of {len(answers)} verdicts, {unmarked} of them on rows without a label")
    for verdict in changed[:_MOST_LISTED]:
        outcome = "accepted" if verdict.accept else "rejected"
        log.info(f'  {verdict.answer.id} is now {outcome}: "{verdict.answer.nbest[0].text}"')
    if len(changed) > _MOST_LISTED:
        log.info(f"  and {len(changed) - _MOST_LISTED} more. To see all, run callasr assess with and without --judge.")
