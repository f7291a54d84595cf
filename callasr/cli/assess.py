"""Accept or reject learners' answers, spoken or written, and say why.

A recording's prompt comes from the sheet, a data dir's utt2prompt, --prompt, or the name of its file or folder.
An unreadable recording is named, and the exit status is then 1. A run that was stopped goes on where it was.
"""

import argparse
import os
from pathlib import Path

from callasr.cli._assessing import add_assessing_options
from callasr.cli._corrections import add_corrections_option
from callasr.cli._options import add_input_options, add_job_options
from callasr.cli._transcripts import add_transcripts_option
from callasr.errors import InputError
from callasr.progress import log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input",
        type=Path,
        metavar="INPUT",
        help="a folder, Kaldi data dir, recording, or sheet with Id, Prompt, and RecResult or Wavfile",
    )
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="FILE", help="the sheet of verdicts")
    add_assessing_options(parser)
    parser.add_argument("--prompt", metavar="TEXT", help="the prompt of the answers whose input names none")
    parser.add_argument(
        "--guess-prompts",
        action="store_true",
        help="judge a recording without a prompt by the one that fits its words. An answer to another then passes",
    )
    add_corrections_option(parser)
    add_transcripts_option(parser)
    add_input_options(parser)
    add_job_options(parser)


def _check_writable(output: Path) -> None:
    """Now, and not after an hour of decoding."""
    nearest = next(path for path in (output, *output.absolute().parents) if path.exists())
    if nearest.is_dir() == (nearest == output) or not os.access(nearest, os.W_OK):
        raise InputError("no file can be written here. Name a file in a folder that you may write to.", output)


def run(args: argparse.Namespace) -> int:
    from callasr.assessor import Submissions, assess_all, is_unreadable
    from callasr.files import file_of, refuse_overwriting
    from callasr.formats.corrections import apply_corrections, gather_corrections
    from callasr.formats.datadir import is_data_dir
    from callasr.formats.verdicts import write_verdicts
    from callasr.jobs.journal import open_journal

    submissions = Submissions.read(
        args.input,
        args.course,
        prompt=args.prompt,
        audio_dir=args.audio_dir,
        encoding=args.encoding,
        allow_commands=args.allow_commands,
    )
    folders = [path for path in (args.model, args.judge, *args.transcripts) if path]
    inputs = [file for path in folders for file in path.glob("**/*")]  # `parse` has checked the arguments themselves
    inputs += [file_of(u.audio) for u in submissions.recordings.values() if isinstance(u.audio, Path)]
    if is_data_dir(args.input):
        inputs += [file for file in args.input.iterdir() if file.suffix in ("", ".scp")]
    refuse_overwriting(args.output, inputs)
    _check_writable(args.output)
    corrections = gather_corrections(args.output, args.corrections, encoding=args.encoding)
    with open_journal(args.output) as journal:
        verdicts = assess_all(
            submissions,
            model=args.model,
            judge=args.judge,
            strictness=args.strictness,
            transcripts=args.transcripts,
            encoding=args.encoding,
            nj=args.nj,
            scheduler=args.scheduler,
            fast=args.fast,
            guess_prompts=args.guess_prompts,
            journal=journal,
        )
        verdicts = apply_corrections(verdicts, submissions.recordings, corrections)
        write_verdicts(args.output, verdicts, submissions.recordings)
    accepted, unreadable = sum(verdict.accept for verdict in verdicts), sum(map(is_unreadable, verdicts))
    summary = f"{accepted} accepted, {len(verdicts) - accepted - unreadable} rejected"
    log.info(f"{summary}{f', {unreadable} unreadable' if unreadable else ''}: see {args.output}")
    return 1 if unreadable else 0
