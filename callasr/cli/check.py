"""List every problem of a course, sheet or folder at once.

Reads every recording, looks up every prompt, and shows the pronunciations that would be guessed. Nothing is changed.
The exit status is 1 if there are problems; a guessed pronunciation is not one.
"""

import argparse
from pathlib import Path

from callasr.cli._options import add_input_options
from callasr.errors import InputError

_COURSE_SUFFIXES = (".yaml", ".yml", ".xml")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", type=Path, metavar="INPUT", help="a course, sheet, folder, Kaldi data dir or recording"
    )
    parser.add_argument("--course", type=Path, metavar="FILE", help="the course whose prompts the inputs must use")
    parser.add_argument("--lexicon", type=Path, metavar="FILE", help="pronunciations of your own")
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    from callasr.preflight import Preflight, counted

    if not (args.inputs or args.course or args.lexicon):
        raise InputError("there is nothing to check. Name a course, a sheet, a folder or a recording.")
    preflight = Preflight(args.audio_dir, args.encoding, args.allow_commands)
    courses = [path for path in args.inputs if path.suffix.lower() in _COURSE_SUFFIXES]
    for course in filter(None, [*courses, args.course]):
        preflight.check_course(course)
    if args.lexicon:
        preflight.check_lexicon(args.lexicon)
    for path in args.inputs:
        if path not in courses:
            preflight.check_input(path)
    lines = list(preflight.summaries)
    if guesses := preflight.guessed_pronunciations():
        lines += ["", "Guessed pronunciations. To correct one, copy it into the course:", "pronunciations:"]
        lines += [f"  {word}: {' '.join(phones)}" for word, phones in guesses.items()]
    if preflight.problems:
        lines += ["", *preflight.problems]
    lines += [
        "",
        f"{counted(len(preflight.problems), 'problem')} found." if preflight.problems else "No problems found.",
    ]
    print("\n".join(lines).strip().encode(errors="backslashreplace").decode())
    return int(bool(preflight.problems))
