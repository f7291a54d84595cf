"""List every problem of a course, sheet or folder at once.

Reads every recording and looks up every prompt. For a course, it also shows how numbers are read and which
pronunciations would be guessed, and asks about what may be a slip. Nothing is changed.
The exit status is 1 if there are problems; a guess or a question is not one.
"""

import argparse
from pathlib import Path

from callasr.cli._options import add_input_options
from callasr.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", type=Path, metavar="INPUT", help="a course, sheet, folder, Kaldi data dir or recording"
    )
    parser.add_argument("--course", type=Path, metavar="FILE", help="the course whose prompts the inputs must use")
    parser.add_argument("--lexicon", type=Path, metavar="FILE", help="pronunciations of your own")
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    from callasr.course.reading import holds_course
    from callasr.course.review import number_readings, questions
    from callasr.preflight import Preflight, counted

    if not (args.inputs or args.course or args.lexicon):
        raise InputError("there is nothing to check. Name a course, a sheet, a folder or a recording.")
    preflight = Preflight(args.audio_dir, args.encoding, args.allow_commands)
    paths = [path for path in args.inputs if holds_course(path, args.encoding, args.course is not None)]
    courses = [course for path in filter(None, [*paths, args.course]) if (course := preflight.check_course(path))]
    if args.lexicon:
        preflight.check_lexicon(args.lexicon)
    for path in args.inputs:
        if path not in paths:
            preflight.check_input(path)
    lines = list(preflight.summaries)
    if readings := [line for course in courses for line in number_readings(course)]:
        lines += ["", "Numbers are read like this. To rule out a reading, list it as a mistake:", *readings]
    if guesses := preflight.guessed_pronunciations():
        lines += ["", "Guessed pronunciations. To correct one, copy it into the course:", "pronunciations:"]
        lines += [f"  {word}: {' '.join(phones)}" for word, phones in guesses.items()]
    if asked := [question for course in courses for question in questions(course)]:
        lines += ["", "Questions:", *asked]
    if preflight.problems:
        lines += ["", *preflight.problems]
    lines += [
        "",
        f"{counted(len(preflight.problems), 'problem')} found." if preflight.problems else "No problems found.",
    ]
    print("\n".join(lines).strip().encode(errors="backslashreplace").decode())
    return int(bool(preflight.problems))
