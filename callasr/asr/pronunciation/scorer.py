"""From an aligned piece of a recording to the scores of its phones, its words and the whole."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby, pairwise
from pathlib import Path
from statistics import fmean

import numpy as np

from callasr.asr.listening.listeners import Heard, Listeners
from callasr.asr.listening.trellis import Segment, Sentence
from callasr.asr.model import Model
from callasr.asr.pronunciation.features import PhoneDescriber, spoken_times
from callasr.errors import InputError
from callasr.files import damaged_file, digest, folder_digests
from callasr.onnx_graph import open_session
from callasr.phonetics.phones import PHONES
from callasr.records import PhoneScore, PronunciationScores, WordScore

FORMAT = 1
BUNDLED = Path(__file__).parent / "bundled"
MANIFEST, NETWORK = "scorer.json", "scorer.onnx"
_SHORTEST_PAUSE = 0.3  # seconds; a stop's closure is shorter


@dataclass(frozen=True)
class ScoredPiece:
    words: tuple[WordScore, ...]
    sentence: tuple[float, ...] = ()  # accuracy, fluency, prosody and total, if any word was scored


def _encoders(model: Model) -> str:
    """A scorer suits every model with the same encoders. The second listener's adapters move its frames too little."""
    return digest(asdict(model.front_end), model.second_listener.name)


def write_manifest(folder: Path, model: Model, mark_below: float) -> None:
    manifest = {"format": FORMAT, "encoders": _encoders(model), "mark_below": mark_below}
    (folder / MANIFEST).write_text(json.dumps(manifest | {"files": folder_digests(folder)}, indent=2) + "\n")


class Scorer:
    """Threads may share one."""

    def __init__(self, describer: PhoneDescriber, network: Path, mark_below: float) -> None:
        self._describer, self._network, self._mark_below = describer, open_session(network), mark_below

    def score(self, heard: Heard, words: Sentence, segments: Sequence[Segment]) -> ScoredPiece:
        """`segments` are the DNN-HMM's alignment of the words."""
        if not words:
            return ScoredPiece(())
        features = self._describer.describe(heard, words, segments)
        scores, sentence = self._network.run(None, features._asdict())
        spoken = [segment for segment in segments if segment.word is not None]
        phones = (
            PhoneScore(PHONES[number], start, end, round(score, 3))
            for number, (start, end), score in zip(
                features.names[:, 0], spoken_times(heard, spoken), scores.tolist(), strict=True
            )
        )
        by_word = (tuple(next(phones) for _ in group) for _, group in groupby(spoken, lambda segment: segment.word))
        return ScoredPiece(tuple(map(self._word, words, by_word)), tuple(sentence.tolist()))

    def _word(self, text: str, phones: tuple[PhoneScore, ...]) -> WordScore:
        """One wrong sound can make another word, so the worst counts as much as all together."""
        scores = [phone.score for phone in phones]
        score = round(2.5 * (min(scores) + fmean(scores)), 1)
        return WordScore(text, phones[0].start, phones[-1].end, score, phones, marked=min(scores) < self._mark_below)


def open_scorer(model: Model, listeners: Listeners, folder: Path = BUNDLED) -> Scorer | None:
    """None if the model lacks the encoders that the scorer was trained on."""
    if listeners.ctc is None:
        return None
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise InputError(f"the scorer has format {manifest['format']}, which is newer. Upgrade callasr.", folder)
        if name := damaged_file(folder, {NETWORK: manifest["files"][NETWORK]}):
            raise InputError(f"the scorer is damaged: {name} is missing or changed. Copy it again.", folder)
        if manifest["encoders"] != _encoders(model):
            return None
        mark_below = float(manifest["mark_below"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{MANIFEST} is missing or damaged. Name a folder from train-pronunciation.", folder
        ) from error
    return Scorer(PhoneDescriber(listeners.acoustic, listeners.ctc), folder / NETWORK, mark_below)


def combine(pieces: Iterable[ScoredPiece]) -> PronunciationScores | None:
    """The scores of a whole recording, or None if no word was scored. A piece counts by its number of words."""
    pieces = list(pieces)
    scored = [piece for piece in pieces if piece.sentence]
    if not scored:
        return None
    words = tuple(word for piece in pieces for word in piece.words)
    weights = [sum(word.status == "said" for word in piece.words) for piece in scored]
    accuracy, fluency, prosody, total = np.average([p.sentence for p in scored], axis=0, weights=weights).tolist()
    total *= sum(weights) / sum(word.status != "added" for word in words)
    spoken = [word for word in words if word.status != "skipped"]
    gaps = ((before.end, after.start) for before, after in pairwise(spoken))
    return PronunciationScores(
        accuracy=round(accuracy, 2),
        fluency=round(fluency, 2),
        prosody=round(prosody, 2),
        total=round(total, 2),
        words=words,
        words_per_minute=round(60 * len(spoken) / max(spoken[-1].end - spoken[0].start, 0.01), 1),
        pauses=tuple((start, end) for start, end in gaps if round(end - start, 2) >= _SHORTEST_PAUSE),
    )
