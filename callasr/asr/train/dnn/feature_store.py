"""The front end's output for the training recordings and their augmented copies, kept on disk."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path

import numpy as np

from callasr.asr.encoders.front_end import FrontEnd, FrontEndSettings, Matrix, open_front_end, pinned
from callasr.asr.model import Model
from callasr.audio import SAMPLE_RATE, read_utterance
from callasr.augment import Augmented, AugmentSettings, augment, narrowband, noise
from callasr.files import digest
from callasr.jobs import Jobs
from callasr.progress import track
from callasr.records import Utterance
from callasr.settings import build

_SHARD_SIZE = 50
_INDEX = "index.json"


@dataclass(frozen=True)
class FeatureSettings:
    front_end: FrontEndSettings = FrontEndSettings()
    copies: int = 2  # augmented ones, beside the recording itself
    augment: AugmentSettings = AugmentSettings()


@dataclass(frozen=True)
class Clip:
    """Copy 0 is the recording itself. A clip without an id is noise alone, which teaches the network silence."""

    id: str | None
    copy: int
    speed: float
    start: float  # of the original within the clip, in seconds
    end: float
    file: str
    first_frame: int
    frames: int


class FeatureStore:
    def __init__(self, folder: Path) -> None:
        index = json.loads((folder / _INDEX).read_text())
        self._folder = folder.resolve()
        self.front_end = build(FrontEndSettings, index["front_end"])
        self.dimension: int = index["dimension"]
        self.transcripts: dict[str, str] = index["transcripts"]
        self.clips = [Clip(*fields) for fields in index["clips"]]

    def read(self, clip: Clip) -> Matrix:
        offset = clip.first_frame * self.dimension * 2
        stored = np.fromfile(self._folder / clip.file, "<f2", clip.frames * self.dimension, offset=offset)
        return stored.reshape(clip.frames, self.dimension).astype(np.float32)


def extract_features(
    utterances: Sequence[Utterance], folder: Path, settings: FeatureSettings, jobs: Jobs, model: Model | None = None
) -> None:
    """With a model, its front end stands in for that of the settings."""
    front_end, adapters = (model.front_end, model.adapters) if model else (pinned(settings.front_end), None)
    dimension = open_front_end(front_end, adapters).features(np.zeros(SAMPLE_RATE, np.float32)).shape[1]
    # Dealt out in turn, so that each shard has many speakers for its babble.
    count = -(-len(utterances) // _SHARD_SIZE)
    shards = [(utterances[number::count], folder / f"{number:05d}.f16") for number in range(count)]
    written = jobs.map(lambda shard: _write_shard(*shard, open_front_end(front_end, adapters), settings), shards)
    index = {
        "front_end": asdict(front_end),
        "dimension": dimension,
        "transcripts": {utterance.id: utterance.text for utterance in utterances},
        "clips": [astuple(clip) for clips in track(written, "Features", count) for clip in clips],
    }
    (folder / _INDEX).write_text(json.dumps(index))


def _write_shard(
    utterances: Sequence[Utterance], path: Path, front_end: FrontEnd, settings: FeatureSettings
) -> list[Clip]:
    rng = np.random.default_rng(int(digest(utterances[0].id), 16))
    recordings = [read_utterance(utterance) for utterance in utterances]
    clips: list[Clip] = []
    with path.open("wb") as file:

        def add(id_: str | None, copy: int, sound: Augmented, original_length: int) -> None:
            features = front_end.features(sound.samples)
            end = sound.offset + original_length / SAMPLE_RATE / sound.speed
            first_frame = clips[-1].first_frame + clips[-1].frames if clips else 0
            clips.append(Clip(id_, copy, sound.speed, sound.offset, end, path.name, first_frame, len(features)))
            file.write(features.astype("<f2").tobytes())

        for number, (utterance, samples) in enumerate(zip(utterances, recordings, strict=True)):
            others = recordings[:number] + recordings[number + 1 :]
            add(utterance.id, 0, Augmented(samples), len(samples))
            for copy in range(1, settings.copies + 1):
                add(utterance.id, copy, augment(samples, others, settings.augment, rng), len(samples))
        for copy in range(2 * settings.copies):
            sound = noise(int(rng.uniform(0.3, 5) * SAMPLE_RATE), recordings * (len(recordings) > 8), rng)
            sound = narrowband(sound, rng) if rng.random() < settings.augment.narrowband else sound
            add(None, copy, Augmented(sound * np.float32(10 ** rng.uniform(-5, -1))), len(sound))
    return clips
