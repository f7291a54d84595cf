"""A corpus of synthetic speech: a course's answers, a sheet's transcripts, or general English."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from num2words import num2words

from callasr.corpora.voices import Script, VoiceSettings, speak
from callasr.course import Course
from callasr.errors import InputError
from callasr.formats.datadir import write_data_dir
from callasr.jobs import Jobs
from callasr.lm.general import commonest_words, general_english
from callasr.lm.ngram import END, START, NgramModel
from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.likeness import SoundAlikes
from callasr.records import Answer
from callasr.text.mistakes import likely_mistakes
from callasr.text.normalise import normalise
from callasr.text.word_classes import word_class

_LONGEST = 10
_ALIKE = 0.4  # of the swapped words
_FLATTENING = 0.85  # raises rare words, and with them rare sounds


@dataclass(frozen=True)
class SyntheticSettings:
    """How many of each kind to speak. Sets that are used together need different seeds."""

    per_prompt: int = 0  # drawn from a course's right answers and mistakes
    sentences: int = 0  # drawn from the general English trigram
    from_corpus: int = 0  # drawn from another corpus's transcripts
    mistaken: float = 0.0  # the share of those two that get a learner's mistake, lest a network learn to mend grammar
    swapped: float = 0.0  # the share of their content words that give way to an unlikely word, lest it learn to guess
    single_words: int = 0
    numbers: int = 0
    seed: int = 0
    speakers: VoiceSettings = VoiceSettings()


def prepare(
    folder: Path,
    course: Course | None,
    answers: Sequence[Answer],
    settings: SyntheticSettings,
    jobs: Jobs,
    transcripts: Sequence[str] = (),
) -> None:
    """Write a data dir with its recordings. The answers are spoken as transcribed, under their own ids."""
    rng = np.random.default_rng(settings.seed)
    drawn: list[tuple[str, str | None]] = [(text, None) for text in _general_texts(settings, transcripts, rng)]
    for exercise in course or ():
        texts = np.resize(rng.permutation(exercise.responses + exercise.mistakes), settings.per_prompt)
        drawn += [(str(text), exercise.prompt) for text in texts]
    scripts = [Script(f"synthetic{settings.seed}-{number:05d}", *script) for number, script in enumerate(drawn)]
    scripts += [Script(answer.id, answer.transcription or "", answer.prompt) for answer in answers]
    write_data_dir(folder, speak(scripts, folder / "audio", settings.speakers, settings.seed, jobs))
    (folder / "description").write_text(f"Synthetic speech ({', '.join(settings.speakers.voices)})\n")


def _general_texts(settings: SyntheticSettings, transcripts: Sequence[str], rng: np.random.Generator) -> list[str]:
    texts, words = [], []
    if settings.sentences or settings.single_words:
        vocabulary = _sayable(8000)
        model = general_english(vocabulary)
        texts += [_draw_sentence(model, rng) for _ in range(settings.sentences)]
        words = [vocabulary[rank] for rank in rng.integers(2000, size=settings.single_words)]
    if settings.from_corpus:
        if not transcripts:
            raise InputError('the setting "from_corpus" needs transcripts. Name a data dir with --corpus.')
        texts += map(str, np.resize(rng.permutation(transcripts), settings.from_corpus))
    texts = _with_unlikely_words(texts, settings.swapped, rng) if settings.swapped else texts
    for number in rng.permutation(len(texts))[: round(settings.mistaken * len(texts))]:
        texts[number] = str(rng.choice(likely_mistakes(texts[number]) or [texts[number]]))
    words += [num2words(int(rng.integers(rng.choice([13, 21, 100])))) for _ in range(settings.numbers)]
    return [normalise(text) for text in texts + words]


def _sayable(count: int) -> list[str]:
    """A voice spells out clipped words and fillers, and would not say what the transcript does."""
    return [w for w in commonest_words(count) if set(w) & set("aeiouy") and w not in ("uh", "um", "ah", "eh")]


def _with_unlikely_words(texts: Sequence[str], share: float, rng: np.random.Generator) -> list[str]:
    """Some are one sound from the word that they replace, and the others are any word."""
    vocabulary = _sayable(20_000)
    alikes = SoundAlikes(vocabulary)

    def swapped(word: str) -> str:
        if word_class(word) != "content" or rng.random() >= share:
            return word
        ways = cmu_pronunciations([word]).get(word)
        others = (alikes.near(ways[0]) if ways and rng.random() < _ALIKE else ()) or vocabulary
        return others[int(rng.integers(len(others)))]

    return [" ".join(map(swapped, text.split())) for text in texts]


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
