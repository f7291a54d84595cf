"""A corpus of synthetic speech: a course's answers, a sheet's transcripts, or general English."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from num2words import num2words

from callasr.corpora.voices import Script, VoiceSettings, speak
from callasr.course import Course
from callasr.formats.datadir import write_data_dir
from callasr.jobs import Jobs
from callasr.lm.general import commonest_words, general_english
from callasr.lm.ngram import END, START, NgramModel
from callasr.records import Answer
from callasr.text.mistakes import likely_mistakes
from callasr.text.normalise import normalise

_LONGEST = 10
_FLATTENING = 0.85  # raises rare words, and with them rare sounds


@dataclass(frozen=True)
class SyntheticSettings:
    """How many of each kind to speak. Sets that are used together need different seeds."""

    per_prompt: int = 0  # drawn from a course's right answers and mistakes
    sentences: int = 0  # drawn from the general English trigram
    mistaken: float = 0.0  # the share of those that get a learner's mistake, lest a network learn to mend grammar
    single_words: int = 0
    numbers: int = 0
    seed: int = 0
    speakers: VoiceSettings = VoiceSettings()


def prepare(
    folder: Path, course: Course | None, answers: Sequence[Answer], settings: SyntheticSettings, jobs: Jobs
) -> None:
    """Write a data dir with its recordings. The answers are spoken as transcribed, under their own ids."""
    rng = np.random.default_rng(settings.seed)
    drawn: list[tuple[str, str | None]] = [(text, None) for text in _general_texts(settings, rng)]
    for exercise in course or ():
        texts = np.resize(rng.permutation(exercise.responses + exercise.mistakes), settings.per_prompt)
        drawn += [(str(text), exercise.prompt) for text in texts]
    scripts = [Script(f"synthetic{settings.seed}-{number:05d}", *script) for number, script in enumerate(drawn)]
    scripts += [Script(answer.id, answer.transcription or "", answer.prompt) for answer in answers]
    write_data_dir(folder, speak(scripts, folder / "audio", settings.speakers, settings.seed, jobs))
    (folder / "description").write_text(f"Synthetic speech ({', '.join(settings.speakers.voices)})\n")


def _general_texts(settings: SyntheticSettings, rng: np.random.Generator) -> list[str]:
    texts = []
    if settings.sentences or settings.single_words:
        # A voice spells out clipped words and fillers, and would not say what the transcript does.
        vocabulary = [w for w in commonest_words(8000) if set(w) & set("aeiouy") and w not in ("uh", "um", "ah", "eh")]
        model = general_english(vocabulary)
        texts += [_draw_sentence(model, rng) for _ in range(settings.sentences)]
        for number in range(round(settings.mistaken * len(texts))):
            texts[number] = str(rng.choice(likely_mistakes(texts[number]) or [texts[number]]))
        texts += [vocabulary[rank] for rank in rng.integers(2000, size=settings.single_words)]
    texts += [num2words(int(rng.integers(rng.choice([13, 21, 100])))) for _ in range(settings.numbers)]
    return [normalise(text) for text in texts]


def _draw_sentence(model: NgramModel, rng: np.random.Generator) -> str:
    base, end = len(model.words), model.words.index(END)
    drawn = [end, model.words.index(START)]
    while len(drawn) < _LONGEST + 2:
        weights = model.probability((drawn[-2] * base + drawn[-1]) * base + np.arange(base), 3) ** _FLATTENING
        weights[end] *= 4 if len(drawn) > 4 else 0
        if (word := int(rng.choice(base, p=weights / weights.sum()))) == end:
            break
        drawn.append(word)
    return " ".join(model.words[word] for word in drawn[2:])
