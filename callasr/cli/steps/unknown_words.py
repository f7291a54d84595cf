"""Read what make-graph would read, and print how many of a test set's words its LM would lack."""

import argparse
from pathlib import Path

from callasr.cli._language import add_language_arguments, read_language_inputs
from callasr.cli._training import transcribed_utterances


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("test", type=Path, metavar="TEST", help="a data dir or sheet with transcripts")
    add_language_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.language.lm_recipe import generic_words
    from callasr.lm.coverage import unknown_words

    texts, given = [item.text or "" for item in transcribed_utterances([args.test], args)], read_language_inputs(args)
    further = {*given.vocabulary, *given.sources.pronunciations, *(given.course.pronunciations if given.course else ())}
    known = generic_words(given.course, given.sources.transcripts, further, given.settings, given.lm)
    unknown = unknown_words(texts, known)
    print(f"{unknown}.")
    if unknown.counts:
        commonest = ", ".join(word for word, _ in unknown.counts.most_common(8))
        print(f"The LM lacks them, so each will be an error. The commonest: {commonest}.")
