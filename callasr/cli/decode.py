"""Recognise recordings: text, n-best lists, word times and Kaldi lattices."""

import argparse
from pathlib import Path

from callasr.cli._options import add_input_options, add_job_options, positive_int
from callasr.errors import CallasrError
from callasr.progress import log, track

_TUNABLE = {
    "prompt_weight": "the prompt LM's share, from 0 to below 1",
    "lm_weight": "the LM's weight against the acoustics",
    "word_penalty": "the cost of each word",
    "beam": "the search's beam",
    "lattice_beam": "the lattice's beam",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help="a folder, Kaldi data dir, recording or sheet")
    parser.add_argument("-o", dest="output", type=Path, required=True, metavar="DIR", help="folder for the results")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--model", type=Path, metavar="DIR", help="a trained recogniser (default: the bundled one)")
    source.add_argument(
        "--recognizer", metavar="NAME", help="a pretrained peer instead: whisper:base.en, ctc:nvidia/parakeet-ctc-0.6b"
    )
    parser.add_argument("--course", type=Path, metavar="FILE", help="build the LMs from this course")
    parser.add_argument("--prompt", metavar="TEXT", help="the prompt of the recordings whose input names none")
    parser.add_argument("--nbest", type=positive_int, default=10, metavar="N", help="hypotheses to list (default: 10)")
    for name, purpose in _TUNABLE.items():
        option = "--" + name.replace("_", "-")
        parser.add_argument(option, type=float, metavar="X", help=f"{purpose} (default: the model's)")
    add_input_options(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> int:
    import shutil
    from dataclasses import replace

    from callasr.asr.decode import batch
    from callasr.asr.decode.output import write_decoded
    from callasr.asr.language.folder import language_folder
    from callasr.asr.language.graph import WORDS
    from callasr.asr.model import Model
    from callasr.course import Course
    from callasr.files import atomic_folder
    from callasr.formats.inputs import read_utterances
    from callasr.jobs import open_jobs

    if args.recognizer and args.course:
        raise CallasrError("a pretrained peer cannot use a course. Leave out --course or --recognizer.")
    found = read_utterances(
        args.input, audio_dir=args.audio_dir, encoding=args.encoding, allow_commands=args.allow_commands
    )
    course = args.course and Course.load(args.course, encoding=args.encoding)
    utterances = batch.with_course_prompts([replace(u, prompt=u.prompt or args.prompt) for u in found], course)
    with atomic_folder(args.output) as folder, open_jobs(args.nj, args.scheduler) as jobs:
        if args.recognizer:
            results = batch.transcribe_all(utterances, args.recognizer, jobs)
        else:
            model = Model.load(args.model)
            changes = {name: value for name in _TUNABLE if (value := getattr(args, name)) is not None}
            model = replace(model, decoding=replace(model.decoding, **changes))
            language = language_folder(model, course)
            shutil.copyfile(language / WORDS, folder / WORDS)
            results = batch.decode_all(utterances, model, language, args.nbest, jobs)
        failures = write_decoded(folder, track(results, "Decoding", len(utterances)))
    log.info(f"Decoded {len(utterances) - failures} of {len(utterances)} recordings into {args.output}")
    return 1 if failures else 0
