"""From features and alignments to a model's folder."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from callasr.asr.encoders.front_end import ADAPTERS
from callasr.asr.hmm import Hmm, read_alignments
from callasr.asr.model import Model
from callasr.asr.train.checkpoint import Checkpoint
from callasr.asr.train.dnn.examples import Example, read_examples
from callasr.asr.train.dnn.feature_store import FeatureStore
from callasr.asr.train.dnn.training import Trainer
from callasr.asr.train.dnn.training_settings import TrainingSettings
from callasr.errors import InputError, require_extra
from callasr.files import atomic_folder, file_digest

AlignedSet = Sequence[Path]  # the folders of the features and of their alignments


def train_model(
    sets: Sequence[AlignedSet],
    held_out: AlignedSet | None,
    output: Path,
    settings: TrainingSettings,
    start_from: Model | None,
    threads: int,
    complete: Callable[[Model], None] = Model.write_manifest,
) -> None:
    """The checkpoint lies beside the output until the model is written. `complete` ends with the manifest."""
    hmm = Hmm(start_from.folder if start_from else sets[0][1])
    heard = FeatureStore(sets[0][0]).front_end
    front_end = start_from.front_end if start_from else heard
    tunes_encoder = heard.kind == "mel"
    if tunes_encoder:
        if front_end.kind != "encoder":
            raise InputError("mel features train a model's encoder. Name a model that has one with --start-from.")
        require_extra("transformers", "train")
    if front_end.adapters and not start_from:
        raise InputError("these features come from a model's own encoder. Name that model with --start-from.")

    def read(features: Path, alignments: Path) -> list[list[Example]]:
        store = FeatureStore(features)
        if store.front_end != (heard if tunes_encoder else front_end):
            raise InputError("these features come from another front end. Extract them with the same one.", features)
        if file_digest(Hmm(alignments).tree) != file_digest(hmm.tree):
            raise InputError("these alignments belong to another tree. Align with the same model.", alignments)
        return read_examples(store, read_alignments(alignments), hmm.silence())

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    # oneDNN keeps a kernel for every shape of batch, gigabytes in all.
    torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
    torch.backends.cuda.matmul.allow_tf32 = True
    trainer = Trainer([copies for paths in sets for copies in read(*paths)], hmm.pdf_count, settings, start_from)
    checkpoint = Checkpoint(output, [sets, asdict(settings), start_from and start_from.digest])
    trainer.train(read(*held_out) if held_out else [], checkpoint)
    if int(os.environ.get("RANK", 0)) == 0:
        with atomic_folder(output) as folder:
            trainer.save(folder)
            hmm.copy_to(folder)
            if tunes_encoder:
                front_end = replace(front_end, adapters=file_digest(folder / ADAPTERS))
            elif start_from and start_from.adapters:
                shutil.copyfile(start_from.adapters, folder / ADAPTERS)
            model = Model(folder, front_end, trainer.settings.shape)
            if start_from:
                model = replace(model, decoding=start_from.decoding).with_listener_of(start_from)
            complete(model)
        checkpoint.remove()
