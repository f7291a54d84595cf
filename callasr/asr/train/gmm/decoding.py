"""Decoding with a GMM, for the recipes' tables. Its lattices are rescored as the network's are."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from callasr.asr.decode.decoder import second_pass
from callasr.asr.decode.hypotheses import hypotheses
from callasr.asr.decode.search import search_options
from callasr.asr.hmm import TREE
from callasr.asr.language.folder import Language
from callasr.asr.language.graph import require_graph_for
from callasr.asr.model import DecodingSettings
from callasr.asr.train.gmm.features import (
    MODEL,
    SPEAKER_INDEPENDENT_MODEL,
    Entry,
    Shard,
    estimate_speaker_transforms,
    read_shards,
)
from callasr.jobs import Jobs, PerWorker
from callasr.kaldi.programs import pipeline
from callasr.progress import track
from callasr.records import NBest

GMM_DECODING = DecodingSettings(lm_weight=16.0, beam=9.0, lattice_beam=3.0, max_active=600)
_ADAPTATION_ACTIVE = 200  # speaker adaptation needs only a rough alignment


def decode_gmm(
    mfcc: Path, gmm: Path, language: Path, settings: DecodingSettings, count: int, jobs: Jobs
) -> Iterator[tuple[Entry, NBest]]:
    require_graph_for(language, gmm / TREE, gmm / MODEL)
    shards, gmm = read_shards(mfcc), gmm.resolve()
    open_language = PerWorker(partial(Language, language.resolve()))
    decoded = jobs.map(lambda shard: _decode_shard(shard, gmm, open_language(), settings, count), shards)
    return chain.from_iterable(track(decoded, "Decoding", len(shards)))


def _decode_shard(
    shard: Shard, gmm: Path, language: Language, settings: DecodingSettings, count: int
) -> list[tuple[Entry, NBest]]:
    lattices, results = _first_pass(shard, gmm, language.graph, settings), []
    for entry in shard.entries:
        rescored = second_pass(lattices.get(entry.key, ()), language, entry.prompt, settings)
        results.append((entry, hypotheses(rescored, language.words, count)))
    return results


def _first_pass(shard: Shard, gmm: Path, graph: Path, settings: DecodingSettings) -> dict[str, list[str]]:
    """The lines of each key's lattice."""
    with tempfile.TemporaryDirectory() as scratch:
        transforms = None
        if (gmm / SPEAKER_INDEPENDENT_MODEL).exists():
            alignments, transforms = Path(scratch, "ali"), Path(scratch, "trans")
            rough = search_options(replace(settings, max_active=_ADAPTATION_ACTIVE, lattice_beam=1.0))
            inputs = [gmm / SPEAKER_INDEPENDENT_MODEL, graph, "ark:-"]
            outputs = [f"ark:{scratch}/lat", f"ark:{scratch}/words", f"ark:{alignments}"]
            pipeline(*shard.features(gmm), ["gmm-latgen-faster", *rough, *inputs, *outputs])
            estimate_speaker_transforms(shard, gmm, alignments, transforms)
        search = ["gmm-latgen-faster", *search_options(settings), gmm / MODEL, graph, "ark:-", "ark,t:-"]
        archive = pipeline(*shard.features(gmm, transforms), search).decode()
    return {lines[0].strip(): lines[1:] for lines in map(str.splitlines, archive.split("\n\n")) if lines}
