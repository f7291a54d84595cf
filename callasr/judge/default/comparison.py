"""How an answer departs from what the course lists. Nothing here depends on labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from callasr.course import Exercise
from callasr.judge.augmentation import expand_contractions
from callasr.judge.cleaning import clean
from callasr.judge.default.inference import Habits, inferred_responses
from callasr.judge.default.phrasing import canonical, readings
from callasr.judge.default.sounds import sounds
from callasr.judge.word_edits import Edit, Match, nearest
from callasr.records import Hypothesis
from callasr.text.inflection import family, related
from callasr.text.mistakes import likely_mistakes
from callasr.text.normalise import UNKNOWN
from callasr.text.word_classes import FACT_CLASSES, carries_meaning, word_class

# Each can only count against an answer. All but the length are zero for a listed one.
FAULTS = (
    "length",
    "unlisted",
    "inferred",
    "doubt",
    "edited",
    "edits",
    "typical mistake",
    "missing article",
    "extra article",
    "wrong determiner",
    "missing function word",
    "extra function word",
    "wrong function word",
    "inflection",
    "fact",
    "key word lost",
    "other word lost",
    "extra word",
    "extra word at an end",
    "unseen word pairs",
    "sound edits",
    "sound distance",
    "unrecognised",
    "restart",
)
_KEY_SHARE = 0.6  # of a prompt's responses hold a key word
_REMEMBERED = 256  # comparisons for each prompt
_DETERMINERS = frozenset(["a", "an", "the", "some", "one", "this", "that", "my"])


def word_pairs(text: str) -> Iterable[str]:
    return map(" ".join, pairwise(["^", *text.split(), "$"]))


@dataclass(frozen=True, slots=True)
class Comparison:
    text: str  # the canonical reading of the answer that comes closest
    match: Match
    faults: dict[str, float]  # those of FAULTS that are not zero

    @property
    def changes_meaning(self) -> bool:
        return "fact" in self.faults or "key word lost" in self.faults or "other word lost" in self.faults


@dataclass(frozen=True, slots=True)
class Reading:
    """A hypothesis or a transcript, compared with its prompt's responses."""

    exercise: Exercise
    hypothesis: Hypothesis
    comparison: Comparison
    exact: bool  # taken to be just what was said, not a recogniser's guess at it

    @property
    def prompt(self) -> str:
        return self.exercise.key

    @property
    def confidences(self) -> list[float]:
        words = () if self.exact else self.hypothesis.words
        return [word.confidence for word in words if word.confidence is not None]


class Reference:
    """One prompt's right answers, in the forms that comparing needs."""

    def __init__(self, exercise: Exercise, habits: Habits, pairs: frozenset[str]) -> None:
        self.exercise = exercise
        self.prompt, responses, mistakes = exercise.prompt, exercise.responses, exercise.mistakes
        self.compare = lru_cache(maxsize=_REMEMBERED)(self._compare)
        self.responses, self._verbatim = responses, frozenset(responses)
        self.listed = dict.fromkeys(map(canonical, responses))
        self._mistakes = {expand_contractions(mistake) for mistake in mistakes}
        # A teacher may list as wrong what English at large treats alike, such as "i want" beside "i would like".
        self._mistakes |= {canonical(mistake) for mistake in self._mistakes}.difference(self.listed)
        self._spelt_out = {expand_contractions(response) for response in responses} if self._mistakes else set()
        self._asks = any(response.endswith(" please") for response in responses)
        self._habits, self._pairs = habits, pairs

    @cached_property
    def inferred(self) -> dict[str, float]:
        return inferred_responses(list(self.listed), self._habits, self._asks)

    @cached_property
    def _sentences(self) -> list[str]:
        return [*self.listed, *self.inferred]

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        return {sounds(sentence): sentence for sentence in reversed(self._sentences)}

    @cached_property
    def _sounds(self) -> list[str]:
        return list(self._by_sound)

    @cached_property
    def key_words(self) -> frozenset[str]:
        counts = Counter(
            form
            for response in self.listed
            for form in {form for word in response.split() if carries_meaning(word) for form in family(word)}
        )
        return frozenset(word for word, count in counts.items() if count >= _KEY_SHARE * len(self.listed))

    def is_listed_mistake(self, heard: str) -> bool:
        if not self._mistakes or expand_contractions(heard) in self._spelt_out:
            return False
        tidy = expand_contractions(clean(heard).text)
        forms = {expand_contractions(heard), tidy, tidy.removesuffix(" please")}
        return not self._mistakes.isdisjoint(forms | {canonical(tidy)}.difference(self.listed))

    def read(self, hypothesis: Hypothesis, exact: bool) -> Reading:
        return Reading(self.exercise, hypothesis, self.compare(hypothesis.text), exact)

    def _compare(self, heard: str) -> Comparison:
        options = [listed] if (listed := canonical(heard)) in self.listed else readings(heard)
        text, match = min(((text, self._nearest(text)) for text in options), key=lambda pair: pair[1].cost)
        faults: dict[str, float] = dict(Counter(self._fault(edit, text.split()) for edit in match.edits))
        faults["unrecognised"] = heard.count(UNKNOWN)
        faults["restart"] = text != options[0]
        faults["length"] = match.expected.count(" ")
        faults["unlisted"] = heard not in self._verbatim
        if match.expected not in self.listed:
            faults["inferred"] = 1
            faults["doubt"] = 1 - self.inferred[match.expected]
        if match.edits:
            own_pairs = set(word_pairs(match.expected))
            spoken = sounds(text)
            closest, sound_edits, _ = process.extractOne(spoken, self._sounds, scorer=Levenshtein.distance)
            faults["edited"] = 1
            faults["edits"] = len(match.edits)
            faults["typical mistake"] = len(match.edits) < 3 and text in likely_mistakes(match.expected)
            faults["unseen word pairs"] = sum(p not in self._pairs and p not in own_pairs for p in word_pairs(text))
            faults["sound edits"] = sound_edits
            faults["sound distance"] = sound_edits / max(len(spoken), len(closest), 1)
        return Comparison(text, match, {name: float(value) for name, value in faults.items() if value})

    def _nearest(self, text: str) -> Match:
        if text in self.listed or text in self.inferred:
            return Match(0.0, text, ())
        if homophone := self._by_sound.get(sounds(text)):
            return Match(0.0, homophone, ())
        return nearest(text, self._sentences)

    def _fault(self, edit: Edit, words: Sequence[str]) -> str:
        heard, expected = edit.heard, edit.expected
        if heard in _DETERMINERS and expected in _DETERMINERS:
            return "wrong determiner"
        classes = word_class(heard), word_class(expected)
        if classes != ("negation", "negation") and any(name in FACT_CLASSES for name in classes):
            return "fact"
        if heard and expected and related(heard, expected):
            return "inflection"
        if expected and carries_meaning(expected):
            return "key word lost" if expected in self.key_words and expected not in words else "other word lost"
        if not heard:
            return "missing article" if classes[1] == "article" else "missing function word"
        if expected:
            return "wrong function word"
        if not carries_meaning(heard):
            return "extra article" if classes[0] == "article" else "extra function word"
        return "extra word at an end" if edit.expected_at == 0 or edit.heard_at == len(words) - 1 else "extra word"
