"""Recordings, each with a listed sentence that is what was said or is one small change away from it."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from callasr.asr.language.general import GeneralLm
from callasr.corpora.voices import Script, VoiceSettings, speak
from callasr.jobs import Jobs
from callasr.lm.general import commonest_words
from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.likeness import SoundAlikes
from callasr.records import Utterance
from callasr.text.inflection import family, paradigms
from callasr.text.normalise import normalise
from callasr.text.word_classes import ARTICLES, AUXILIARIES, members, word_class

Words = list[str]
RIGHT = "right"

_common = cache(lambda: frozenset(commonest_words(10_000)))
_lm = cache(GeneralLm)
_alikes = cache(lambda: SoundAlikes(sorted(_common())))


@dataclass(frozen=True)
class Trial:
    utterance: Utterance
    listed: str
    change: str


def _swapped(words: Words, others: Callable[[str], Sequence[str]]) -> Iterator[list[Words]]:
    """For each place, the sentences with another word there. One that sounds the same is no change."""
    for at, word in enumerate(words):
        sounds = cmu_pronunciations([word, *others(word)])
        unlike = [o for o in sorted(others(word)) if o in sounds and not set(sounds[o]) & set(sounds.get(word, ()))]
        yield [[*words[:at], other, *words[at + 1 :]] for other in unlike if word in sounds]


def _one_sound(words: Words) -> Iterator[list[Words]]:
    def alike(word: str) -> list[str]:
        known = cmu_pronunciations([word]) if word_class(word) == "content" and "'" not in word else {}
        return [other for other in _alikes().near(known[word][0]) if other not in family(word)] if known else []

    return _swapped(words, alike)


def _ending(words: Words) -> Iterator[list[Words]]:
    def forms(word: str) -> list[str]:
        others = family(word) & _common() if word_class(word) in ("content", "request verb") else ()
        return [other for other in others if other.startswith(word) or word.startswith(other)]

    return _swapped(words, forms)


def _dropped(words: Words, among: Sequence[str]) -> Iterator[list[Words]]:
    return ([words[:at] + words[at + 1 :]] for at, word in enumerate(words) if word in among)


def _article(words: Words) -> Iterator[list[Words]]:
    """One is dropped, or one is added before a noun."""
    yield from _dropped(words, ARTICLES)
    for at, word in enumerate(words):
        is_noun = word_class(word) == "content" and any(p.part_of_speech == "noun" for p in paradigms(word))
        if is_noun and at and word_class(words[at - 1]) in ("preposition", "auxiliary", "request verb"):
            yield [[*words[:at], article, *words[at:]] for article in ("an" if word[0] in "aeiou" else "a", "the")]


def _dropped_ending(words: Words) -> Iterator[list[Words]]:
    return ([other for other in place if len("".join(other)) < len("".join(words))] for place in _ending(words))


def _small_word(words: Words) -> Iterator[list[Words]]:
    """Another of its class that is at most two letters away, as "in" for "on", or "he" for "she"."""

    def alike(word: str) -> list[str]:
        return [o for o in members(word_class(word)) if Levenshtein.distance(word, o) <= 2 or o in ARTICLES]

    return _swapped(words, alike)


def _likelier_word(words: Words) -> Iterator[list[Words]]:
    """The word that an LM would sooner expect, up to two sounds away."""

    def alike(word: str) -> list[str]:
        near = {word}
        for _ in range(2 if word_class(word) == "content" and "'" not in word else 0):
            near |= {other for ways in cmu_pronunciations(near).values() for other in _alikes().near(ways[0])}
        return [other for other in near - family(word) if word_class(other) == "content" and "'" not in other]

    def cost(sentence: Words) -> float:
        return sum(_lm().costs(tuple(sentence)))

    best = min((sentence for place in _swapped(words, alike) for sentence in place), key=cost, default=None)
    yield [best] if best and cost(best) < cost(words) else []


LISTED_CHANGES = {
    "one sound": _one_sound,
    "ending": _ending,
    "article": _article,
    "small word": _small_word,
    "likelier word": _likelier_word,
}
SPOKEN_CHANGES = {
    "article": lambda words: _dropped(words, ARTICLES),
    "verb": lambda words: _dropped(words, AUXILIARIES),
    "ending": _dropped_ending,
}


def _changed(sentence: str, change: Callable[[Words], Iterator[list[Words]]], draw: random.Random) -> str | None:
    places = [place for place in change(sentence.split()) if place]
    return " ".join(draw.choice(draw.choice(places))) if places else None


def listed_trials(utterances: Sequence[Utterance]) -> list[Trial]:
    """Each recording against its own sentence, and against that sentence with each change that it allows."""
    draw, trials = random.Random(0), []
    for utterance in utterances:
        read = str(utterance.text)
        listed = {RIGHT: read} | {name: _changed(read, change, draw) for name, change in LISTED_CHANGES.items()}
        trials += [Trial(utterance, sentence, name) for name, sentence in listed.items() if sentence]
    return trials


def spoken_trials(
    sentences: Path, count: int, voices: Sequence[str], seed: int, folder: Path, jobs: Jobs
) -> list[Trial]:
    """Right sentences are listed, and synthetic voices say half of them with a mistake."""
    draw, lines = random.Random(seed), sentences.read_text("utf-8").splitlines()
    pool = (text for text in map(normalise, draw.sample(lines, len(lines))) if 5 <= len(text.split()) <= 9)
    scripts, changes = [], [name for change in SPOKEN_CHANGES for name in (RIGHT, change)]
    while len(scripts) < count:
        listed, name = next(pool), changes[len(scripts) % len(changes)]
        if said := listed if name == RIGHT else _changed(listed, SPOKEN_CHANGES[name], draw):
            scripts.append(Script(f"{name}-{len(scripts)}", said, listed))
    spoken = speak(scripts, folder, VoiceSettings(tuple(voices)), seed, jobs)
    return [Trial(utterance, str(utterance.prompt), utterance.id.partition("-")[0]) for utterance in spoken]
