"""Check every section of a recipe's settings before any work, and print the kind of front end that they choose."""

import argparse
from pathlib import Path
from typing import Any

from callasr import settings
from callasr.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a recipe's YAML file")


def section_defaults() -> dict[str, Any]:
    """For each of `settings.SECTIONS` but "judge", whose methods check their own."""
    from callasr.asr.language.lm_recipe import LanguageSettings
    from callasr.asr.model import DecodingSettings
    from callasr.asr.train.dnn.feature_store import FeatureSettings
    from callasr.asr.train.dnn.training_settings import TrainingSettings
    from callasr.asr.train.gmm.network_targets import TreeSettings
    from callasr.asr.train.gmm.training import GmmSettings
    from callasr.asr.train.listener.settings import ListenerSettings
    from callasr.corpora.kaldi_dirs import CorpusSettings
    from callasr.corpora.spokencall_speech import SampleSizes, SplitSettings
    from callasr.corpora.synthetic import SyntheticSettings
    from callasr.judge.english.train.settings import ExampleSettings, TaggerSettings

    sections = {
        CorpusSettings: "corpus",
        SyntheticSettings: "synthetic train_speech dev_speech test_speech synthetic_train synthetic_test "
        "listener_synthetic",
        SampleSizes: "sample synthetic_sample",
        SplitSettings: "splits synthetic_splits",
        GmmSettings: "gmm",
        TreeSettings: "tree",
        FeatureSettings: "features bundled_features",
        TrainingSettings: "training fbank_training bundled_training adaptation synthetic_adaptation",
        ListenerSettings: "listener",
        LanguageSettings: "language gmm_language",
        DecodingSettings: "decoding gmm_decoding bundled_decoding",
        ExampleSettings: "grammar_examples",
        TaggerSettings: "tagger",
    }
    return {name: kind() for kind, names in sections.items() for name in names.split()}


def run(args: argparse.Namespace) -> None:
    from callasr.asr.train.dnn.encoder_choice import fitted
    from callasr.judge.base import METHODS

    chosen, sections = section_defaults(), settings.read_sections(args.file)
    for name, values in sections.items():
        if name not in settings.SECTIONS:
            raise settings.unknown_section(name, args.file)
        try:
            if name in chosen:
                chosen[name] = settings.override(chosen[name], values)
        except InputError as error:
            raise InputError(f'under "{name}", {error}', args.file) from None
    if unknown := sections.get("judge", {}).keys() - METHODS.keys():
        raise InputError(
            f'under "judge", "{unknown.pop()}" is no method. Choose from: {", ".join(METHODS)}.', args.file
        )
    if (kind := chosen["features"].front_end.kind) not in ("encoder", "fbank"):
        raise InputError(f'a recipe cannot train on the front end "{kind}". Choose encoder or fbank.', args.file)
    if given := sections.get("features", {}).get("front_end"):
        fitted(chosen["features"].front_end, given)
    print(kind)
