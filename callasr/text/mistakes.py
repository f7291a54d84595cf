"""The mistakes that learners of English typically make in a sentence.

Each rule yields (start, end, replacement) for the word at one position. The rules know no syntax, so now and then
a result is good English: callers drop those that the course lists as right.
"""

from collections.abc import Callable, Iterator, Sequence

from callasr.text.inflection import forms
from callasr.text.word_classes import ARTICLES, BE, DAYS, MODALS, NUMBERS, ORDINALS, PREPOSITIONS, SUBJECTS, word_class

_Change = tuple[int, int, str]

_BEFORE_VERB = (*SUBJECTS, *MODALS, "don't", "doesn't", "didn't", "can't", "not", "i'd", "i'll")
_BEFORE_NOUN = ("article", "determiner", "number", "ordinal", "colour", "content")
_OFTEN_DROPPED = {*ARTICLES, *PREPOSITIONS, *BE, *SUBJECTS, "do", "does", "did", "would", "like", "have", "my", "me"}
_CONFUSED = {
    "a": ("an",),
    "an": ("a",),
    "to": ("for", "in", "at"),
    "for": ("to", "of", "from"),
    "in": ("on", "at"),
    "on": ("in", "at"),
    "at": ("in", "on"),
    "of": ("from", "for"),
    "from": ("of", "for"),
    "by": ("with",),
    "with": ("by",),
    "until": ("by",),
    "than": ("as",),
    "am": ("is", "are"),
    "is": ("are",),
    "are": ("is",),
    "was": ("were",),
    "were": ("was",),
    "do": ("does",),
    "does": ("do",),
    "don't": ("doesn't", "not", "no"),
    "doesn't": ("don't", "not"),
    "didn't": ("not",),
    "not": ("no",),
    "has": ("have",),
    "would": ("will",),
    "i'd": ("i",),
    "i'm": ("i",),
    "it's": ("it", "is"),
    "me": ("i",),
    "my": ("me",),
    "your": ("you",),
    "he": ("she",),
    "she": ("he",),
    "his": ("her", "he"),
    "her": ("his", "she"),
    "this": ("these",),
    "these": ("this",),
    "that": ("those",),
    "those": ("that",),
    "much": ("many",),
    "many": ("much",),
    "some": ("a",),
    "any": ("some",),
    "where": ("who", "were"),
    "who": ("where",),
    "how": ("what",),
    "what": ("how",),
    "get": ("become",),
    "tuesday": ("thursday",),
    "thursday": ("tuesday",),
}


def _before(words: Sequence[str], at: int) -> str:
    return words[at - 1] if at > 0 else ""


def _dropped_word(words: Sequence[str], at: int) -> Iterator[_Change]:
    if words[at] in _OFTEN_DROPPED:
        yield at, at + 1, ""


def _confused_word(words: Sequence[str], at: int) -> Iterator[_Change]:
    for other in _CONFUSED.get(words[at], ()):
        yield at, at + 1, other


def _is_verb(words: Sequence[str], at: int) -> bool:
    before = _before(words, at)
    infinitive = before == "to" and _before(words, at - 1) in ("want", "like", "need", "have", "going", "wish")
    return (before in _BEFORE_VERB or infinitive) and words[at] not in (*MODALS, *BE) and bool(forms(words[at], "verb"))


def _verb_form(words: Sequence[str], at: int) -> Iterator[_Change]:
    word = words[at]
    verb = forms(word, "verb")
    if _is_verb(words, at):
        base, _, _, progressive, third_person = verb
        yield at, at + 1, third_person if word == base else base
        if word == base:
            yield at, at + 1, progressive
            if _before(words, at) in MODALS or _before(words, at - 1) in MODALS:
                yield at, at, "to"
            elif _before(words, at) == "i":
                yield at, at, "am"
    elif verb and word not in BE and word in verb[1:4]:
        yield at, at + 1, verb[0]


def _noun_number(words: Sequence[str], at: int) -> Iterator[_Change]:
    word = words[at]
    if word_class(word) != "content" or _is_verb(words, at) or not (noun := forms(word, "noun")):
        return
    singular, plural = noun
    ends_phrase = at + 1 == len(words) or word_class(words[at + 1]) != "content"
    if word != singular:
        yield at, at + 1, singular
    elif ends_phrase and (not at or word_class(words[at - 1]) in _BEFORE_NOUN):
        yield at, at + 1, plural


def _extra_word(words: Sequence[str], at: int) -> Iterator[_Change]:
    word, before = words[at], _before(words, at)
    opens_phrase = word_class(before) in ("preposition", "request verb") or before == "have"
    if opens_phrase and word_class(word) in ("content", "number", "day", "colour") and not _is_verb(words, at):
        yield at, at, "the" if before in PREPOSITIONS else "a"
    if before in ("want", "like", "need") and word in ARTICLES:
        yield at, at, "to"


def _comparison(words: Sequence[str], at: int) -> Iterator[_Change]:
    adjective = forms(words[at], "adj")
    if adjective and words[at] != adjective[0] and words[at] == adjective[1]:
        yield at, at + 1, f"more {adjective[0]}"
        yield at, at, "more"


def _word_order(words: Sequence[str], at: int) -> Iterator[_Change]:
    if at + 1 == len(words):
        return
    word, following = words[at : at + 2]
    question = word_class(word) == "auxiliary" and following in (*SUBJECTS, "there")
    attribute = word_class(following) == "content" and _before(words, at) in ARTICLES and forms(word, "adj")
    if question or attribute:
        yield at, at + 2, f"{following} {word}"


def _neighbouring_fact(words: Sequence[str], at: int) -> Iterator[_Change]:
    word = words[at]
    for series in (NUMBERS[:-3], ORDINALS, DAYS[:7]):
        if word in series:
            yield at, at + 1, series[series.index(word) - 1] if word != series[0] else series[1]
    teens, tens = NUMBERS[13:20], NUMBERS[21:28]
    for these, those in ((teens, tens), (tens, teens)):
        if word in these:
            yield at, at + 1, those[these.index(word)]


_RULES: tuple[Callable[[Sequence[str], int], Iterator[_Change]], ...] = (
    _dropped_word,
    _noun_number,
    _confused_word,
    _verb_form,
    _extra_word,
    _comparison,
    _word_order,
    _neighbouring_fact,
)


def likely_mistakes(sentence: str) -> list[str]:
    """The normalised sentence with one typical mistake each, the commonest kinds first."""
    words = sentence.split()
    changed = (
        " ".join((*words[:start], *replacement.split(), *words[end:]))
        for rule in _RULES
        for at in range(len(words))
        for start, end, replacement in rule(words, at)
    )
    return [mistake for mistake in dict.fromkeys(changed) if mistake and mistake != sentence]
