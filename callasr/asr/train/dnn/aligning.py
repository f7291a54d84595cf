"""Aligning transcripts with a trained network."""

import io
import tempfile
from collections.abc import Sequence
from pathlib import Path

import kaldiio

from callasr.asr.hmm import FRAME_SECONDS, Alignment, Hmm, read_transition_ids, write_alignments
from callasr.asr.language.graph import DNN_SCALES
from callasr.asr.language.lexicon import Lexicon, Pronunciations
from callasr.asr.listening.hybrid import AcousticModel
from callasr.asr.model import Model
from callasr.asr.train.dnn.feature_store import Clip, FeatureStore
from callasr.errors import InputError
from callasr.jobs import Jobs, parcels
from callasr.kaldi.programs import run
from callasr.progress import log, track

_PARCEL = 200


def align(features: Path, model: Model, folder: Path, added: Pronunciations, jobs: Jobs) -> None:
    """Write the model's HMM and the alignments into the folder, as `build_hmm` does."""
    store, hmm = FeatureStore(features), Hmm(model.folder)
    if store.front_end != model.front_end:
        raise InputError(
            "these features come from another front end than the model's. Extract them with --model.", features
        )
    lexicon = Lexicon((word for text in store.transcripts.values() for word in text.split()), added)
    clips = [(clip, lexicon.encode(store.transcripts[clip.id])) for clip in store.clips if clip.id and not clip.copy]
    alignments = {}
    with tempfile.TemporaryDirectory(dir=folder) as name:
        lexicon.write(Path(name), for_decoding=False)
        parts = parcels(clips, _PARCEL)
        aligned = jobs.map(lambda parcel: _align_parcel(parcel, features.resolve(), model, Path(name)), parts)
        for part in track(aligned, "Aligning", len(parts)):
            alignments.update(part)
    log.info(f"Aligned {len(alignments)} of {len(clips)} utterances")
    hmm.copy_to(folder)
    write_alignments(folder, alignments)


def _align_parcel(
    clips: Sequence[tuple[Clip, str]], features: Path, model: Model, scratch: Path
) -> dict[str, Alignment]:
    store, hmm, acoustic = FeatureStore(features), Hmm(model.folder), AcousticModel(model)
    keyed = {f"{number:04d}": pair for number, pair in enumerate(clips)}
    transcripts = "".join(f"{key} {words}\n" for key, (_, words) in keyed.items())
    loglikes = io.BytesIO()
    kaldiio.save_ark(loglikes, {key: acoustic.loglikes(store.read(clip)) for key, (clip, _) in keyed.items()})
    with tempfile.NamedTemporaryFile(dir=scratch) as file:
        graphs = f"ark:{file.name}"
        run(
            "compile-train-graphs",
            hmm.tree,
            hmm.transitions,
            scratch / "L.fst",
            "ark:-",
            graphs,
            stdin=transcripts.encode(),
        )
        options = [*DNN_SCALES, "--acoustic-scale=1", "--beam=400"]
        archive = run(
            "align-compiled-mapped", *options, hmm.transitions, graphs, "ark:-", "ark,t:-", stdin=loglikes.getvalue()
        )
    return {
        str(keyed[key][0].id): hmm.alignment(ids, FRAME_SECONDS) for key, ids in read_transition_ids(archive).items()
    }
