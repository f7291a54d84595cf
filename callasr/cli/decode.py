"""Recognise recordings: text, n-best lists, word times and Kaldi lattices."""

import argparse
from pathlib import Path

from callasr.cli._options import add_input_options, add_job_options, positive_int
from callasr.errors import CallasrError
from callasr.progress import log, track

_OUTPUTS = ("text", "ctm", "nbest.tsv", "words.txt", "lat.*.gz")
_FOR_KALDI = ("phones.txt", "word_boundary.int", "transitions.mdl", "decoding.json")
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
    parser.add_argument("--course", type=Path, metavar="FILE", help="expect the answers to its prompts")
    parser.add_argument("--lm", type=Path, metavar="FILE", help="your own LM: ARPA, plain text or Kaldi text")
    parser.add_argument("--fast", action="store_true", help="decode with the DNN-HMM alone")
    parser.add_argument("--prompt", metavar="TEXT", help="the prompt of the recordings whose input names none")
    parser.add_argument("--nbest", type=positive_int, default=10, metavar="N", help="hypotheses to list (default: 10)")
    for name, purpose in _TUNABLE.items():
        option = "--" + name.replace("_", "-")
        parser.add_argument(option, type=float, metavar="X", help=f"{purpose} (default: the model's)")
    add_input_options(parser)
    add_job_options(parser)


def run(args: argparse.Namespace) -> int:
    from dataclasses import replace

    from callasr.asr.decode import batch
    from callasr.asr.decode.output import write_decoded
    from callasr.asr.decode.stored_lattices import write_lattice_companions
    from callasr.asr.language.folder import Language, language_folder
    from callasr.asr.language.user_language import user_language
    from callasr.asr.model import Model
    from callasr.assessor.prompts import read_prompted
    from callasr.course import Course
    from callasr.files import atomic_folder
    from callasr.jobs import open_jobs
    from callasr.jobs.journal import open_journal

    if args.recognizer and (args.course or args.lm):
        raise CallasrError(
            "a pretrained peer cannot use a course or an LM. Leave out --course and --lm, or --recognizer."
        )
    course = args.course and Course.load(args.course, encoding=args.encoding)
    utterances = read_prompted(
        args.input,
        course,
        prompt=args.prompt,
        audio_dir=args.audio_dir,
        encoding=args.encoding,
        allow_commands=args.allow_commands,
    )
    with (
        open_journal(args.output) as journal,
        atomic_folder(args.output, will_write=_OUTPUTS + _FOR_KALDI) as folder,
        open_jobs(args.nj, args.scheduler) as jobs,
    ):
        if args.recognizer:
            words, results = [], batch.transcribe_all(utterances, args.recognizer, jobs, journal)
        else:
            model = Model.load(args.model, fast=args.fast)
            changes = {name: value for name in _TUNABLE if (value := getattr(args, name)) is not None}
            model = replace(model, decoding=replace(model.decoding, **changes))
            language = user_language(model, args.lm, args.encoding) if args.lm else language_folder(model, course)
            write_lattice_companions(folder, model)
            words = Language(language).words
            results = batch.decode_all(utterances, model, language, args.nbest, jobs, course, journal, lattices=True)
        failures = write_decoded(folder, track(results, "Decoding", len(utterances)), words)
    log.info(f"Decoded {len(utterances) - failures} of {len(utterances)} recordings into {args.output}")
    return 1 if failures else 0
