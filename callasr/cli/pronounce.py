"""Score pronunciation and fluency, and align words and phones.

A recording is scored against its text: a sheet's Transcription, a data dir's `text`, or --text. One without a text
is recognised first.
"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

from callasr.cli._options import add_input_options, add_job_options
from callasr.cli._training import add_lexicon_option, added_pronunciations
from callasr.errors import AudioError, CallasrError
from callasr.progress import log, track


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help="a folder, Kaldi data dir, recording or sheet")
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="DIR", help="folder for the results")
    parser.add_argument("--text", metavar="TEXT", help="what was to be read in the recordings whose input has no text")
    parser.add_argument("--course", type=Path, metavar="FILE", help="expect its answers, and use its pronunciations")
    parser.add_argument("--prompt", metavar="TEXT", help="the prompt of the recordings whose input names none")
    add_lexicon_option(parser)
    add_input_options(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> int:
    from dataclasses import replace

    from callasr.assessor.prompts import read_prompted
    from callasr.course import Course
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs
    from callasr.jobs.journal import open_journal
    from callasr.pronunciation.batch import Pronounced, pronounce_all
    from callasr.pronunciation.output import FILES, write_pronounced
    from callasr.text.normalise import normalise

    if args.prompt and not args.course:
        raise CallasrError("--prompt names an exercise of a course. Add --course, or give the words with --text.")
    if args.text is not None and not normalise(args.text):
        raise CallasrError("--text has no words. Give what was to be read, or leave it out.")
    course = args.course and Course.load(args.course, encoding=args.encoding)
    options = {"audio_dir": args.audio_dir, "encoding": args.encoding, "allow_commands": args.allow_commands}
    found = read_prompted(args.input, course, prompt=args.prompt, **options)
    utterances = [replace(utterance, text=utterance.text or normalise(args.text or "")) for utterance in found]
    pronunciations = {**(course.pronunciations if course else {}), **added_pronunciations(args)}
    scored = unreadable = 0

    def reported(results: Iterable[Pronounced | AudioError]) -> Iterator[tuple[str, Pronounced]]:
        nonlocal scored, unreadable
        for utterance, result in zip(utterances, track(results, "Scoring", len(utterances)), strict=True):
            if isinstance(result, AudioError):
                log.error(f"callasr: {result}")
                result, unreadable = Pronounced(problem=str(result)), unreadable + 1
            elif result.scores is None:
                log.warning(f"{utterance.id} is not scored: {result.problem}")
            scored += result.scores is not None
            yield utterance.id, result

    with (
        open_journal(args.output) as journal,
        atomic_folder(args.output, will_write=FILES) as folder,
        open_jobs(args.nj, args.scheduler) as jobs,
    ):
        write_pronounced(folder, reported(pronounce_all(utterances, pronunciations, jobs, journal)))
    log.info(f"Scored {scored} of {len(utterances)} recordings into {args.output}")
    return 1 if unreadable else 0
