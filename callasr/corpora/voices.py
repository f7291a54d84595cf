"""Synthetic speakers: Piper's voices at other pitches and paces, some with a German accent."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from callasr.audio import SAMPLE_RATE, Samples
from callasr.augment import AugmentSettings, augment, resample
from callasr.corpora.flac import write_flac
from callasr.errors import require_extra
from callasr.hub import download
from callasr.jobs import Jobs
from callasr.progress import track
from callasr.records import Utterance
from callasr.text.normalise import UNKNOWN

_SENTENCES_PER_SPEAKER = 30
# In IPA, and "$" is the end of a word, where German devoices.
_GERMAN_HABITS = [
    {"θ": "s", "ð": "z"},
    {"ð": "d"},
    {"w": "v"},
    {"æ": "ɛ"},
    {"dʒ": "tʃ"},
    {"oʊ": "oː", "eɪ": "eː"},
    {"z$": "s$", "d$": "t$", "ɡ$": "k$", "v$": "f$", "b$": "p$"},
]


@dataclass(frozen=True)
class VoiceSettings:
    voices: tuple[str, ...] = ("en_US-ljspeech-medium", "en_US-john-medium")
    pitch: tuple[float, float] = (0.9, 1.25)  # scales the formants too, as a shorter vocal tract does
    slowness: tuple[float, float] = (0.9, 1.35)
    accented: float = 0.4  # the share of speakers
    pauses: float = 0.1  # the share of sentences with a pause in the middle
    room: AugmentSettings = AugmentSettings(speed=(1, 1), reverberation=0, noise=0, narrowband=0, padding=0)


@dataclass(frozen=True)
class Script:
    id: str
    text: str
    prompt: str | None = None


class Speaker:
    """One voice, with habits drawn from the seed. The same seed and sentences give the same sound."""

    def __init__(self, voice: str, settings: VoiceSettings | None = None, seed: int | Sequence[int] = 0) -> None:
        require_extra("piper", "synthetic")
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        self._settings = settings = settings or VoiceSettings()
        self._rng = rng = np.random.default_rng(seed)
        self._pitch, self._slowness = rng.uniform(*settings.pitch), rng.uniform(*settings.slowness)
        accented = rng.random() < settings.accented
        self._habits = [habit for habit in _GERMAN_HABITS if accented and rng.random() < 0.5]
        locale, name, quality = voice.split("-")
        stem = f"{locale[:2]}/{locale}/{name}/{quality}/{voice}.onnx"
        model, config = (download("rhasspy/piper-voices", stem + suffix) for suffix in ("", ".json"))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        onnxruntime.set_seed(int(rng.integers(1 << 31)))
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._voice = PiperVoice(session, PiperConfig.from_dict(json.loads(config.read_bytes())))

    def say(self, text: str) -> Samples:
        """Clean speech at 16 kHz, with a little silence at both ends."""
        rng, words = self._rng, [word for word in text.split() if word != UNKNOWN]
        cut = int(rng.integers(1, len(words))) if len(words) > 1 and rng.random() < self._settings.pauses else 0
        parts = [np.zeros(int(rng.uniform(0.02, 0.3) * SAMPLE_RATE), np.float32)]
        if cut:
            parts += [self._phrase(words[:cut], ","), np.zeros(int(rng.uniform(0.3, 2) * SAMPLE_RATE), np.float32)]
        parts += [self._phrase(words[cut:], "."), parts[0]] if words else [np.zeros(SAMPLE_RATE, np.float32)]
        return np.concatenate(parts)

    def _phrase(self, words: Sequence[str], punctuation: str) -> Samples:
        from piper import SynthesisConfig

        phonemes = "".join(sign for sentence in self._voice.phonemize(" ".join(words)) for sign in sentence)
        phonemes = phonemes.replace(" ", "$") + "$"
        for habit in self._habits:
            for native, accented in habit.items():
                phonemes = phonemes.replace(native, accented)
        ids = self._voice.phonemes_to_ids(list(phonemes[:-1].replace("$", " ") + punctuation))
        sound = np.asarray(
            self._voice.phoneme_ids_to_audio(ids, SynthesisConfig(length_scale=self._slowness * self._pitch))
        )
        sound = resample(sound, self._voice.config.sample_rate * self._pitch, SAMPLE_RATE)
        return sound * (0.5 / np.abs(sound).max())


def speak(scripts: Sequence[Script], folder: Path, settings: VoiceSettings, seed: int, jobs: Jobs) -> list[Utterance]:
    """Write a recording of each script into the folder. The voices take turns, as a new speaker each time."""
    folder.mkdir(parents=True)

    def record(number: int) -> list[Utterance]:
        voice = settings.voices[number % len(settings.voices)]
        speaker, rng = Speaker(voice, settings, [seed, number]), np.random.default_rng([seed, number, 1])
        own = scripts[number::speakers]
        spoken = [speaker.say(script.text) for script in own]
        template = Utterance("", folder, speaker=f"{voice.split('-')[1]}{seed}-{number:03d}")
        utterances = []
        for turn, (script, clean) in enumerate(zip(own, spoken, strict=True)):
            sound = augment(clean, [other[::-1] for other in spoken], settings.room, rng).samples
            path = folder / f"{template.speaker}-{turn:02d}.flac"
            write_flac(path, sound)
            utterances.append(replace(template, id=script.id, audio=path, text=script.text, prompt=script.prompt))
        return utterances

    speakers = -(-len(scripts) // _SENTENCES_PER_SPEAKER)
    return [item for part in track(jobs.map(record, range(speakers)), "Speaking", speakers) for item in part]
