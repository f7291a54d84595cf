"""Estimate the generic and prompt LMs, and compile the decoding graph for a GMM or for the network's HMM."""

import argparse
from pathlib import Path

from callasr import settings
from callasr.cli._options import add_input_options
from callasr.cli._training import add_lexicon_option, add_output_option, added_pronunciations, transcribed_utterances


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hmm", type=Path, metavar="HMM", help="from build-hmm, train-dnn or train-gmm")
    parser.add_argument("data", type=Path, nargs="*", metavar="DATA", help="data dirs or sheets with transcripts")
    parser.add_argument("--course", type=Path, metavar="FILE", help="add its answers and their likely mistakes")
    parser.add_argument("--vocabulary", type=Path, metavar="FILE", help="further words, one to a line")
    add_output_option(parser, "the LMs and the graph")
    add_lexicon_option(parser)
    settings.add_config_option(parser, "language")
    add_input_options(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.asr import hmm
    from callasr.asr.language.folder import LanguageSources, build_language
    from callasr.asr.language.graph import DNN_SCALES
    from callasr.asr.language.lm_recipe import LanguageSettings
    from callasr.asr.train.gmm import workspace
    from callasr.course import Course
    from callasr.files import atomic_folder
    from callasr.formats.textfile import read_text
    from callasr.text.normalise import normalise

    transcripts = [(item.prompt, item.text or "") for item in transcribed_utterances(args.data, args)]
    sources = LanguageSources(transcripts, added_pronunciations(args))
    course = args.course and Course.load(args.course, encoding=args.encoding)
    lines = read_text(args.vocabulary, args.encoding).splitlines() if args.vocabulary else []
    vocabulary = [word for line in lines for word in normalise(line).split()]
    is_gmm = (args.hmm / workspace.MODEL).exists()
    name, scales = (workspace.MODEL, workspace.GRAPH_SCALES) if is_gmm else (hmm.TRANSITIONS, DNN_SCALES)
    tree, transitions = args.hmm.resolve() / hmm.TREE, args.hmm.resolve() / name
    chosen = settings.build(LanguageSettings, args.config)
    with atomic_folder(args.output) as folder:
        build_language(folder, tree, transitions, chosen, sources, course, vocabulary, scales)
