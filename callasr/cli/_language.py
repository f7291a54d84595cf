"""The arguments that say what an LM is made from."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from callasr import settings
from callasr.cli._options import add_input_options
from callasr.cli._training import add_lexicon_option, added_pronunciations, transcribed_utterances

if TYPE_CHECKING:
    from callasr.asr.language.folder import LanguageSources
    from callasr.asr.language.lm_recipe import LanguageSettings
    from callasr.course import Course
    from callasr.lm.ngram import NgramModel


def add_language_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, nargs="*", metavar="DATA", help="data dirs or sheets with transcripts")
    parser.add_argument("--course", type=Path, metavar="FILE", help="add its answers and their likely mistakes")
    parser.add_argument(
        "--lm",
        type=Path,
        metavar="FILE",
        help="ARPA, plain text or Kaldi text, in place of general English. Without DATA or a course it is the whole LM",
    )
    parser.add_argument("--vocabulary", type=Path, metavar="FILE", help="further words, one to a line")
    add_lexicon_option(parser)
    settings.add_config_option(parser, "language")
    add_input_options(parser)


@dataclass(frozen=True)
class LanguageInputs:
    settings: "LanguageSettings"
    sources: "LanguageSources"
    course: "Course | None"
    vocabulary: list[str]
    lm: "NgramModel | None"


def read_language_inputs(args: argparse.Namespace) -> LanguageInputs:
    from callasr.asr.language.folder import LanguageSources
    from callasr.asr.language.lm_recipe import LanguageSettings
    from callasr.course import Course
    from callasr.formats.textfile import read_text
    from callasr.lm.user_lm import read_lm
    from callasr.text.normalise import normalise

    chosen = settings.build(LanguageSettings, args.config)
    transcripts = [(item.prompt, item.text or "") for item in transcribed_utterances(args.data, args)]
    sources = LanguageSources(transcripts, added_pronunciations(args))
    course = args.course and Course.load(args.course, encoding=args.encoding)
    lines = read_text(args.vocabulary, args.encoding).splitlines() if args.vocabulary else []
    vocabulary = [word for line in lines for word in normalise(line).split()]
    lm = args.lm and read_lm(args.lm, chosen.order, [*vocabulary, *sources.pronunciations], args.encoding)
    return LanguageInputs(chosen, sources, course, vocabulary, lm)
