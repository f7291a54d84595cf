"""Which sentences the generic and the prompt LMs are made of, and in what shares."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from callasr.course import Course, Exercise
from callasr.errors import InputError
from callasr.lm.general import commonest_words, general_english, general_words
from callasr.lm.ngram import NgramModel, mix
from callasr.lm.witten_bell import estimate
from callasr.text.inflection import paradigms
from callasr.text.mistakes import likely_mistakes
from callasr.text.normalise import UNKNOWN
from callasr.text.slots import SLOT

Transcript = tuple[str | None, str]  # the prompt, if it is known, and what was said

_COMMONEST_MISTAKE = 7  # its further counts, beside the one that every mistake has
_MOST_PHRASINGS = 16  # of a prompt's responses get their mistakes guessed


@dataclass(frozen=True)
class LanguageSettings:
    order: int = 3
    general_weight: float = 0.2  # the general English trigram's share of the generic LM
    general_words: int = 2000  # its commonest words join the vocabulary
    general_adaptation: float = 0.0  # from 0 to 1: how far it takes on the word frequencies of the transcripts
    mistake_weight: float = 0.5  # the share of a course's sentences that are likely mistakes
    ngrams: int = 100_000  # kept in the generic LM, which rescores the lattices
    graph_ngrams: int = 30_000  # kept in the graph

    def __post_init__(self) -> None:
        if not (0 <= self.general_weight <= 1 and 0 <= self.mistake_weight < 1 and self.order >= 2):
            raise InputError("general_weight and mistake_weight must lie between 0 and 1, and order be 2 or more.")


GENERAL_ENGLISH = LanguageSettings(general_weight=0.6, general_words=20_000, ngrams=700_000, graph_ngrams=100_000)


def _phrasings(responses: Iterable[str]) -> list[str]:
    """The responses that bring a new pair of words. The rest of a large grammar only recombines those."""
    chosen: list[str] = []
    seen: set[tuple[str, str]] = set()
    for response in sorted(responses, key=len):
        if pairs := set(pairwise(["", *response.split(), ""])) - seen:
            chosen.append(response)
            seen |= pairs
    return chosen[:: -(-len(chosen) // _MOST_PHRASINGS)]


def _near_misses(sentence: str) -> Iterator[str]:
    """With any word dropped or in any other form. These sound so like the sentence that the LM would mend them."""
    words = sentence.split()
    for at, word in enumerate(words):
        for other in ["", *(form for paradigm in paradigms(word) for form in paradigm.forms)]:
            if text := " ".join([*words[:at], *other.split(), *words[at + 1 :]]):
                yield text


def _unslotted(sentences: Iterable[str]) -> tuple[str, ...]:
    """A slot may hold any words, which the LM then reaches by backing off."""
    return tuple(SLOT.sub(UNKNOWN, sentence) for sentence in sentences)


def _course_sentences(exercise: Exercise, mistake_weight: float) -> dict[str, float]:
    """The right answers, and wrong ones beside them, so that the recogniser has no need to repair what it hears."""
    exercise = replace(exercise, responses=_unslotted(exercise.responses), mistakes=_unslotted(exercise.mistakes))
    right = set(exercise.responses)
    wrong: dict[str, float] = {}
    for response in _phrasings(exercise.responses) if mistake_weight else ():
        # The commonest kinds come first. A dropped article is short, and is lost unless the LM expects it.
        likely = {text: 1 + _COMMONEST_MISTAKE * 0.7**rank for rank, text in enumerate(likely_mistakes(response))}
        counted = dict.fromkeys(_near_misses(response), 1.0) | likely
        wrong |= {text: count for text, count in counted.items() if text not in right}
    count = max(1.0, sum(wrong.values()) / len(right) * (1 - mistake_weight) / mistake_weight) if wrong else 1.0
    return wrong | dict.fromkeys(exercise.responses + exercise.mistakes, count)


def _estimate(sentences: Iterable[tuple[str, float]], order: int, vocabulary: Iterable[str] = ()) -> NgramModel:
    counted = list(sentences)
    return estimate([text.split() for text, _ in counted], order, [count for _, count in counted], vocabulary)


def _written(course: Course | None, settings: LanguageSettings) -> dict[str, list[tuple[str, float]]]:
    """Each exercise's sentences and their counts, by its key."""
    return {e.key: list(_course_sentences(e, settings.mistake_weight).items()) for e in course or ()}


def generic_words(
    course: Course | None,
    transcripts: Sequence[Transcript],
    vocabulary: Iterable[str],
    settings: LanguageSettings,
    lm: NgramModel | None = None,
) -> set[str]:
    """The words of the generic LM that `estimate_lms` would give, in a fraction of its time."""
    texts = [text for sentences in _written(course, settings).values() for text, _ in sentences]
    texts += [text for _, text in transcripts]
    words = {*vocabulary, *(word for text in texts for word in text.split())} if texts else set()
    if texts and not settings.general_weight:
        return words
    return words.union(lm.words if lm else general_words([*vocabulary, *commonest_words(settings.general_words)]))


def estimate_lms(
    course: Course | None,
    transcripts: Sequence[Transcript],
    vocabulary: Iterable[str],
    settings: LanguageSettings,
    lm: NgramModel | None = None,
) -> tuple[NgramModel, dict[str, NgramModel]]:
    """The generic LM and each prompt's. A course's sentences and the transcripts count alike in both.

    `lm` takes the place of general English. With nothing to be mixed with, it stays exactly as it is.
    """
    written = _written(course, settings)
    if lm and not (written or transcripts):
        return lm, {}
    spoken = defaultdict(list)
    for prompt, text in transcripts:
        if prompt is not None:
            spoken[_key_in(course, prompt)].append((text, 1.0))

    def estimates(*sources: Sequence[tuple[str, float]], words: Iterable[str] = ()) -> list[NgramModel]:
        return [_estimate(source, settings.order, words) for source in sources if source]

    prompts = {}
    for prompt in written or spoken:
        first, *second = estimates(written.get(prompt, []), spoken.get(prompt, []))
        prompts[prompt] = mix([(first, 1), (second[0], 1)]) if second else first
    vocabulary = set(vocabulary)
    all_written = [sentence for sentences in written.values() for sentence in sentences]
    own = estimates(all_written, [(text, 1.0) for _, text in transcripts], words=vocabulary)
    parts = [(model, (1 - settings.general_weight) / len(own)) for model in own]
    if settings.general_weight or not own:
        general = lm or general_english(
            vocabulary.union(commonest_words(settings.general_words), *(model.words for model in own))
        )
        if own and settings.general_adaptation:
            general = general.leaning_to(own[-1], settings.general_adaptation)
        parts.append((general, settings.general_weight or 1))
    return mix(parts).pruned(settings.ngrams), prompts


def _key_in(course: Course | None, prompt: str) -> str:
    try:
        return course.find(prompt).key if course else prompt
    except InputError:  # the model was trained for another course
        return prompt
