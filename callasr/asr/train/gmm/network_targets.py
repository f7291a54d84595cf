"""From a GMM's alignments to the tree and the targets of the network."""

from dataclasses import dataclass
from pathlib import Path

from callasr.asr import hmm
from callasr.asr.language.lexicon import Pronunciations
from callasr.asr.phone_ids import DNN_TOPOLOGY
from callasr.asr.train.gmm.features import FRAME_SECONDS, MODEL, read_shards
from callasr.asr.train.gmm.workspace import LEAST_SPLIT_GAIN, Part, Workspace, open_workspace
from callasr.errors import InputError
from callasr.jobs import Jobs
from callasr.kaldi.programs import Command
from callasr.progress import log

_LEFT_BIPHONES = ["--context-width=2", "--central-position=1"]
_SUBSAMPLING = round(hmm.FRAME_SECONDS / FRAME_SECONDS)


@dataclass(frozen=True)
class TreeSettings:
    leaves: int = 700


def build_hmm(
    mfcc: Path,
    held_out: Path | None,
    gmm: Path,
    folder: Path,
    settings: TreeSettings,
    added: Pronunciations,
    jobs: Jobs,
) -> None:
    """Write the network's HMM, and alignments to it that keep the GMM's 10 ms resolution."""
    if held_out and (shared := _ids(mfcc) & _ids(held_out)):
        raise InputError(f'the id "{min(shared)}" is in the training set too. Hold out other recordings.', held_out)
    alignments: dict[str, hmm.Alignment] = {}
    for features in filter(None, (mfcc, held_out)):
        with open_workspace(folder, read_shards(features), jobs) as work:
            work.write_transcripts(added, every=1)
            work.align_afresh(gmm)
            if features is mfcc:
                _build_tree(work, gmm, settings.leaves)
            work.convert_alignments(gmm)
            alignments |= _read_alignments(work)
    (folder / MODEL).unlink()
    hmm.write_alignments(folder, alignments)


def _ids(mfcc: Path) -> set[str]:
    return {entry.id for shard in read_shards(mfcc) for entry in shard.entries}


def _build_tree(work: Workspace, gmm: Path, leaves: int) -> None:
    work.write_phone_files(DNN_TOPOLOGY)
    monophones = [work.scratch / "mono.mdl", work.scratch / "mono.tree"]
    work.run("gmm-init-mono", "--shared-phones=sets.int", "topo", 1, *monophones)
    convert = ["convert-ali", f"--frame-subsampling-factor={_SUBSAMPLING}", gmm / MODEL, *monophones]
    work.each(lambda part: [[*convert, part.ark("ali"), part.ark("coarse")]])

    def statistics(part: Part, command: Command) -> list[Command]:
        return [
            ["subsample-feats", f"--n={_SUBSAMPLING}", part.ark("feats"), "ark:-"],
            [*command, monophones[0], "ark:-", part.ark("coarse"), part.folder / "treeacc"],
        ]

    work.build_tree(leaves, LEAST_SPLIT_GAIN / _SUBSAMPLING, _LEFT_BIPHONES, statistics)
    work.run("copy-transition-model", "--binary=false", work.model, work.folder / hmm.TRANSITIONS)


def _read_alignments(work: Workspace) -> dict[str, hmm.Alignment]:
    model, alignments, total = hmm.Hmm(work.folder), {}, 0
    for part in work.parts:
        aligned = hmm.read_transition_ids(work.run("copy-int-vector", part.ark("ali"), "ark,t:-"))
        for entry in part.shard.entries:
            total += 1
            if entry.key in aligned:
                alignments[entry.id] = model.alignment(aligned[entry.key], FRAME_SECONDS)
    log.info(f"Aligned {len(alignments)} of {total} utterances to {model.pdf_count} pdfs")
    return alignments
