"""What an answer puts into a response's slots, and whether it fits them."""

from itertools import product, starmap
from typing import NamedTuple

from callasr.judge.english.fillers import VERB_FORMS, slot_fit
from callasr.judge.word_edits import Match, align, is_same_word
from callasr.text.inflection import forms, reinflect
from callasr.text.slots import description, is_slot
from callasr.text.word_classes import ADVERBS, word_class

_NAMED = frozenset(["name", "place", "town", "city", "village", "country", "street", "person", "team", "band", "title"])
_NUMERIC = ("number", "age", "year", "code", "size")
_GOING_ON = ("and", "because", "but", "so")


class Filler(NamedTuple):
    slot: str
    start: int  # in the answer's words
    end: int
    is_misformed: bool = False  # its verb is in another form than the slot asks for

    @property
    def is_name(self) -> bool:
        """No dictionary holds every name."""
        return not _NAMED.isdisjoint(description(self.slot).split())


def fill(answer: str, template: str) -> tuple[Match, tuple[Filler, ...]]:
    """The answer's match with the template, once its own words stand in the slots. A slot may stay empty."""
    words, filled = answer.split(), template.split()
    # What comes before the template's opening, such as "last weekend", must not push that opening into a slot.
    opening = template.partition("{")[0]
    skipped = f" {answer} ".partition(f" {opening}")[0].count(" ") if opening and f" {opening}" in f" {answer} " else 0
    edits = [e._replace(heard_at=e.heard_at + skipped) for e in align(" ".join(words[skipped:]), template).edits]
    fillers = []
    for at, slot in enumerate(template.split()):
        if is_slot(slot):
            taken = [e.heard_at for e in edits if e.heard and (e.expected_at + bool(e.expected)) == at + 1]
            after = template.split()[at + 1 :]
            if taken and after and not any(starmap(is_same_word, product(words, after))):
                taken = list(range(taken[0], len(words)))  # "i am nearly ten" lacks "years old"
            # "sushi is my favourite food" has its filler elsewhere.
            taken = taken or [place for place, word in enumerate(words) if _is_spare(word, filled)]
            taken = [place for place in taken if word_class(words[place]) != "courtesy" and words[place] != "called"]
            filler = Filler(slot, taken[0], taken[-1] + 1) if taken else Filler(slot, 0, 0)
            own = words[filler.start : filler.end]
            formed = _in_form(own, description(slot))
            filled[at] = " ".join(formed) or slot
            fillers.append(filler._replace(is_misformed=formed != own))
    return align(answer, " ".join(filled)), tuple(fillers)


def _is_spare(word: str, template: list[str]) -> bool:
    return word not in template and word_class(word) not in ("auxiliary", "pronoun", "negation")


def with_common_names(answer: str, fillers: tuple[Filler, ...]) -> str:
    """For the grammar tagger, which would want an article in "my name is hunter"."""
    words = answer.split()
    for filler in fillers:
        if filler.slot.endswith("name}") and filler.end - filler.start in (1, 2):
            words[filler.start : filler.end] = ["tom", "smith"][: filler.end - filler.start]
    return " ".join(words)


def fit(answer: str, filler: Filler) -> float:
    """The probability that the filler is what its slot describes."""
    words, asked = answer.split(), description(filler.slot)
    own = words[filler.start : filler.end]
    if not own:
        return 0.0
    kind = asked.rpartition(" ")[2]
    if kind in _NUMERIC and (own[-1] in ("a", "an") or _is_number(own)):
        return 1.0
    if kind in ("adjective", "adverb"):  # the grammar tagger sees to those
        return 1.0
    if own[0] == "to" and asked.startswith("doing"):  # "i like to read" is as good as "i like reading"
        own, asked = own[1:], "do something"
    # "tom and i am twelve" gives a name, and goes on.
    ends = {len(own), next((at for at, word in enumerate(own) if at and word in _GOING_ON), len(own))}
    return max(slot_fit(" ".join(own[:end]), asked) for end in ends)


def _is_number(words: list[str]) -> bool:
    """It may go on: "two brothers and one"."""
    return all(word_class(word) == "number" or word in ("oh", "double") for word in (words[0], words[-1]))


def _in_form(words: list[str], asked: str) -> list[str]:
    """The words with their verb in the past for "did something", and so on."""
    place = VERB_FORMS.get(asked.partition(" ")[0])
    at, verb = next(((at, word) for at, word in enumerate(words) if word not in ADVERBS), (0, ""))
    if place is None or (slot_fit(verb, asked) > 0.5 and forms(verb, "verb")):
        return words
    return [*words[:at], reinflect(verb, "verb", place) or verb, *words[at + 1 :]] if verb else words
