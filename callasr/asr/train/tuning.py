"""Choosing the LM weight and the word penalty on held-out speakers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.ndimage import uniform_filter

from callasr.asr.decode.batch import decode_all
from callasr.asr.hmm import TRANSITIONS, TREE
from callasr.asr.language.folder import language_folder
from callasr.asr.language.graph import require_graph_for
from callasr.asr.model import DecodingSettings, Model, SecondListener
from callasr.jobs import Jobs
from callasr.progress import log, track
from callasr.records import NBest, Utterance

TUNING_NBEST = 50
_WEIGHT_FACTORS = 1.1 ** np.arange(-7, 8)
_PENALTIES = np.arange(-4, 7) / 2


def write_tuned_model(
    model: Model, listener_from: Model, held_out: Sequence[Utterance], graph: Path | None, folder: Path, jobs: Jobs
) -> None:
    """Fill the folder with the finished recogniser. `graph` takes the place of the model's own language."""
    if graph:
        require_graph_for(graph, model.folder / TREE, model.folder / TRANSITIONS)
    decoding = model.decoding
    if held_out:
        alone = replace(model, second_listener=SecondListener())  # the grid weighs only the DNN-HMM and the LM
        decoding = tune(_decoded(alone, held_out, graph or language_folder(model, None), jobs), decoding)
    replace(model.copy_to(folder, graph), decoding=decoding).with_listener_of(listener_from).write_manifest()


def _decoded(model: Model, held_out: Sequence[Utterance], language: Path, jobs: Jobs) -> list[tuple[str, NBest]]:
    decoded = []
    for result in track(decode_all(held_out, model, language, TUNING_NBEST, jobs), "Decoding", len(held_out)):
        if result.error:
            raise result.error
        decoded.append((result.utterance.text or "", result.nbest or ()))
    return decoded


def tune(decoded: Sequence[tuple[str, NBest]], start: DecodingSettings) -> DecodingSettings:
    """Re-rank each transcript's hypotheses over a grid around the settings that they were decoded with."""
    weights, penalties = np.meshgrid(start.lm_weight * _WEIGHT_FACTORS, start.word_penalty + _PENALTIES, indexing="ij")
    errors = np.zeros(weights.shape)
    for transcript, nbest in decoded:
        acoustic, lm, length = np.array([(h.acoustic_cost, h.lm_cost, len(h.text.split())) for h in nbest]).T
        costs = acoustic / weights[..., None] + lm + penalties[..., None] * length
        errors += np.array([Levenshtein.distance(transcript.split(), h.text.split()) for h in nbest])[costs.argmin(-1)]
    # A broad valley holds for new speakers better than a lucky point, and moving at all must save some errors.
    moved = np.abs(np.log(weights / start.lm_weight)) + np.abs(penalties - start.word_penalty) / 4
    best = np.argmin(uniform_filter(errors, 3, mode="nearest") + 4 * moved)
    chosen = replace(start, lm_weight=round(float(weights.flat[best]), 3), word_penalty=float(penalties.flat[best]))
    rate = 100 * errors.flat[best] / max(1, sum(len(transcript.split()) for transcript, _ in decoded))
    log.info(f"LM weight {chosen.lm_weight}, word penalty {chosen.word_penalty}: held-out WER {rate:.2f}")
    return chosen
