"""Adapting a model to transcribed recordings of one's own learners."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from callasr.asr.language.folder import LanguageSources
from callasr.asr.language.lexicon import Pronunciations
from callasr.asr.model import LANGUAGE, Model
from callasr.asr.train.dnn.aligning import align
from callasr.asr.train.dnn.feature_store import FeatureSettings, extract_features
from callasr.asr.train.dnn.model_training import train_model
from callasr.asr.train.dnn.training_settings import TrainingSettings
from callasr.files import atomic_folder
from callasr.jobs import Jobs
from callasr.records import Utterance
from callasr.stages import fingerprint


def adapt(
    model: Model,
    utterances: Sequence[Utterance],
    output: Path,
    settings: TrainingSettings,
    added: Pronunciations,
    jobs: Jobs,
) -> None:
    """The network trains further, and the transcripts join its LMs. Unfinished work is kept beside `output`."""
    earlier = LanguageSources.of(model)
    transcripts = [*earlier.transcripts, *((item.prompt, item.text or "") for item in utterances)]
    sources = LanguageSources(transcripts, {**earlier.pronunciations, **added})
    work = output.resolve().with_name(f".work-{output.resolve().name}")
    name = fingerprint([model.digest, added, [list(asdict(item).values()) for item in utterances]])
    features, alignments = work / f"features-{name}", work / f"alignments-{name}"
    if not features.exists():
        with atomic_folder(features) as folder:
            extract_features(utterances, folder, FeatureSettings(), jobs, model)
    if not alignments.exists():
        with atomic_folder(alignments) as folder:
            align(features, model, folder, sources.pronunciations, jobs)

    def complete(adapted: Model) -> None:
        sources.write(adapted.folder / LANGUAGE)
        adapted.write_manifest()

    train_model([(features, alignments)], None, output, settings, model, jobs.count, complete)
    shutil.rmtree(work)
