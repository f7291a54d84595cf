"""The four GMM stages: monophones, triphones, LDA+MLLT and speaker-adaptive training."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from callasr.asr.hmm import TREE
from callasr.asr.language.lexicon import Pronunciations
from callasr.asr.phone_ids import GMM_TOPOLOGY, SILENCE_ID
from callasr.asr.train.gmm.features import LDA_MATRIX, MODEL, SPEAKER_INDEPENDENT_MODEL, SPLICE, read_shards
from callasr.asr.train.gmm.workspace import LEAST_SPLIT_GAIN, Part, Workspace, open_workspace
from callasr.jobs import Jobs
from callasr.kaldi.programs import Command
from callasr.progress import track

_TRIPHONES = ["--context-width=3", "--central-position=1"]
_TRANSFORM_AT = (2, 4, 7)  # the iterations that re-estimate MLLT or fMLLR


@dataclass(frozen=True)
class StageSettings:
    leaves: int = 1200
    gaussians: int = 8000
    iterations: int = 12
    realign_every: int = 6
    every: int = 1  # train on every n-th utterance


@dataclass(frozen=True)
class GmmSettings:
    mono: StageSettings = StageSettings(gaussians=700, iterations=20, realign_every=2, every=3)
    tri: StageSettings = StageSettings()
    lda: StageSettings = StageSettings()
    sat: StageSettings = StageSettings()


def train_gmm(
    kind: str,
    mfcc: Path,
    previous: Path | None,
    folder: Path,
    settings: StageSettings,
    added: Pronunciations,
    jobs: Jobs,
) -> None:
    """Train one stage on the alignments of the `previous` one; monophones start flat."""
    with open_workspace(folder, read_shards(mfcc), jobs) as work:
        work.write_transcripts(added, settings.every)
        work.write_phone_files(GMM_TOPOLOGY)
        if previous is None:
            _start_flat(work)
        else:
            work.align_afresh(previous)
            _PREPARE_FEATURES[kind](work, previous)
            _start_triphones(work, previous, settings.leaves)
        for iteration in track(range(settings.iterations), f"Training {kind}"):
            if iteration and iteration % settings.realign_every == 0:
                work.align(work.model)
            if iteration in _TRANSFORM_AT and kind in _UPDATE_FEATURES:
                _UPDATE_FEATURES[kind](work)
            work.reestimate(round(settings.gaussians * min(1, (iteration + 1) / (0.75 * settings.iterations))))
        if kind == "sat":
            _write_speaker_independent_model(work)


def _start_flat(work: Workspace) -> None:
    work.write_features(work.folder)
    sample = work.parts[0].ark("feats")
    dimension = int(work.run("feat-to-dim", sample, "-"))
    outputs = [work.model, work.folder / TREE]
    work.run("gmm-init-mono", "--shared-phones=sets.int", f"--train-feats={sample}", "topo", dimension, *outputs)
    work.compile_graphs(work.folder)
    work.each(lambda part: [["align-equal-compiled", *map(part.ark, ["graphs", "feats", "ali"])]])


def _start_triphones(work: Workspace, previous: Path, leaves: int) -> None:
    def statistics(part: Part, command: Command) -> list[Command]:
        return [[*command, previous / MODEL, part.ark("feats"), part.ark("ali"), part.folder / "treeacc"]]

    work.build_tree(leaves, LEAST_SPLIT_GAIN, _TRIPHONES, statistics)
    work.convert_alignments(previous)
    work.compile_graphs(work.folder)


def _speech_posteriors(part: Part, model: Path, output: str) -> list[Command]:
    return [["ali-to-post", part.ark("ali"), "ark:-"], ["weight-silence-post", 0, SILENCE_ID, model, "ark:-", output]]


def _estimate_lda(work: Workspace, previous: Path) -> None:
    model = previous / MODEL
    work.each(lambda part: _speech_posteriors(part, model, part.ark("post")))
    accumulate = ["acc-lda", "--rand-prune=4", model, "ark:-"]
    work.each(lambda part: [part.shard.mfcc(), SPLICE, [*accumulate, part.ark("post"), part.folder / "lda"]])
    work.run("est-lda", "--dim=40", work.folder / LDA_MATRIX, *work.outputs("lda"))
    work.write_features(work.folder)


def _update_mllt(work: Workspace) -> None:
    accumulate = ["gmm-acc-mllt", "--rand-prune=4", work.model]
    work.each(
        lambda part: [
            *_speech_posteriors(part, work.model, "ark:-"),
            [*accumulate, part.ark("feats"), "ark:-", part.folder / "mllt"],
        ]
    )
    work.run("est-mllt", "mllt.mat", *work.outputs("mllt"))
    work.run("gmm-transform-means", "mllt.mat", work.model, work.model)
    work.run("compose-transforms", "mllt.mat", work.folder / LDA_MATRIX, work.folder / LDA_MATRIX)
    work.write_features(work.folder)


def _start_adapting(work: Workspace, previous: Path) -> None:
    shutil.copy(previous / LDA_MATRIX, work.folder)
    work.adapt_to_speakers(previous)


def _write_speaker_independent_model(work: Workspace) -> None:
    """The first pass over a new speaker needs a model of unadapted features."""
    work.each(lambda part: [["ali-to-post", part.ark("ali"), part.ark("post")]])
    accumulate = ["gmm-acc-stats-twofeats", work.model]
    work.each(
        lambda part: [
            *part.shard.features(work.folder),
            [*accumulate, part.ark("feats"), "ark,s,cs:-", part.ark("post"), part.folder / "acc"],
        ]
    )
    work.run("gmm-sum-accs", "acc", *work.outputs("acc"))
    work.run(
        "gmm-est", "--remove-low-count-gaussians=false", work.model, "acc", work.folder / SPEAKER_INDEPENDENT_MODEL
    )


_PREPARE_FEATURES: dict[str, Callable[[Workspace, Path], None]] = {
    "tri": lambda work, previous: work.write_features(work.folder),
    "lda": _estimate_lda,
    "sat": _start_adapting,
}
_UPDATE_FEATURES: dict[str, Callable[[Workspace], None]] = {
    "lda": _update_mllt,
    "sat": lambda work: work.adapt_to_speakers(work.folder),
}
