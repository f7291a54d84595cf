"""MFCCs in shards, one job each, and the transforms that the GMMs apply to them.

Shards depend on the data alone, so results do not depend on the number of jobs. Kaldi sees only numbered keys, so an
utterance's id may hold any character.
"""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import soundfile

from callasr.asr.phone_ids import SILENCE_ID
from callasr.audio import SAMPLE_RATE, read_utterance
from callasr.jobs import Jobs, parcels
from callasr.kaldi.programs import Command, pipeline, run
from callasr.progress import track
from callasr.records import Utterance

FRAME_SECONDS = 0.01
MODEL = "final.mdl"
SPEAKER_INDEPENDENT_MODEL = "final.alimdl"  # only a speaker-adapted model has one
LDA_MATRIX = "final.mat"
SPLICE: Command = ["splice-feats", "--left-context=3", "--right-context=3", "ark:-", "ark:-"]
_SHARD_SIZE = 160


@dataclass(frozen=True)
class Entry:
    key: str
    id: str
    text: str
    prompt: str | None


@dataclass(frozen=True)
class Shard:
    """A folder with feats.ark (normalised by speaker), spk2utt, utt2spk and entries.json."""

    folder: Path

    @property
    def entries(self) -> list[Entry]:
        return [Entry(*row) for row in json.loads((self.folder / "entries.json").read_text())]

    def mfcc(self) -> Command:
        return ["copy-feats", f"ark:{self.folder}/feats.ark", "ark:-"]

    def features(self, model: Path, speaker_transforms: Path | None = None) -> list[Command]:
        """The commands that print the features of the model in that folder."""
        if not (model / LDA_MATRIX).exists():
            return [self.mfcc(), ["add-deltas", "ark:-", "ark:-"]]
        commands = [self.mfcc(), SPLICE, ["transform-feats", model / LDA_MATRIX, "ark:-", "ark:-"]]
        if speaker_transforms is not None:
            speakers = f"--utt2spk=ark:{self.folder}/utt2spk"
            commands.append(["transform-feats", speakers, f"ark:{speaker_transforms}", "ark:-", "ark:-"])
        return commands


def read_shards(folder: Path) -> list[Shard]:
    return [Shard(shard) for shard in sorted(folder.resolve().iterdir()) if shard.is_dir()]


def make_mfcc(utterances: Sequence[Utterance], folder: Path, jobs: Jobs) -> None:
    shards: list[list[Sequence[Utterance]]] = [[]]
    for _, group in groupby(sorted(utterances, key=_speaker), _speaker):
        for part in parcels(list(group), _SHARD_SIZE):
            if sum(map(len, shards[-1])) + len(part) > _SHARD_SIZE:
                shards.append([])
            shards[-1].append(part)
    tasks = [(folder / f"{number:05d}", speakers) for number, speakers in enumerate(shards)]
    list(track(jobs.map(lambda task: _write_shard(*task), tasks), "MFCCs", len(tasks)))


def _speaker(utterance: Utterance) -> str:
    return utterance.speaker or utterance.id


def _write_shard(folder: Path, speakers: Sequence[Sequence[Utterance]]) -> None:
    folder.mkdir(exist_ok=True)
    keys = [[f"{speaker:03d}-{n:03d}" for n in range(len(spoken))] for speaker, spoken in enumerate(speakers)]
    keyed = [pair for names, spoken in zip(keys, speakers, strict=True) for pair in zip(names, spoken, strict=True)]
    (folder / "entries.json").write_text(json.dumps([[key, u.id, u.text or "", u.prompt] for key, u in keyed]))
    (folder / "spk2utt").write_text("".join(f"{names[0][:3]} {' '.join(names)}\n" for names in keys))
    (folder / "utt2spk").write_text("".join(f"{key} {key[:3]}\n" for key, _ in keyed))
    waves = b"".join(f"{key} ".encode() + _wave(utterance) for key, utterance in keyed)
    mfcc = run("compute-mfcc-feats", "--use-energy=false", "--snip-edges=false", "ark:-", "ark:-", stdin=waves)
    run("compute-cmvn-stats", "--spk2utt=ark:spk2utt", "ark:-", "ark:cmvn.ark", stdin=mfcc, cwd=folder)
    pipeline(
        ["apply-cmvn", "--utt2spk=ark:utt2spk", "ark:cmvn.ark", "ark:-", "ark:-"],
        ["copy-feats", "--compress=true", "ark:-", "ark:feats.ark"],
        stdin=mfcc,
        cwd=folder,
    )


def _wave(utterance: Utterance) -> bytes:
    buffer = io.BytesIO()
    soundfile.write(buffer, read_utterance(utterance).clip(-1, 1), SAMPLE_RATE, "PCM_16", format="WAV")
    return buffer.getvalue()


def estimate_speaker_transforms(shard: Shard, model: Path, alignments: Path, output: Path) -> None:
    """fMLLR from alignments of the shard, for the model in that folder. Silence does not count."""
    posteriors = output.with_suffix(".post")
    pipeline(
        ["ali-to-post", f"ark:{alignments}", "ark:-"],
        ["weight-silence-post", 0, SILENCE_ID, model / MODEL, "ark:-", f"ark:{posteriors}"],
    )
    speakers = f"--spk2utt=ark:{shard.folder}/spk2utt"
    estimate = ["gmm-est-fmllr", speakers, model / MODEL, "ark:-", f"ark:{posteriors}", f"ark:{output}"]
    pipeline(*shard.features(model), estimate)
    posteriors.unlink()
