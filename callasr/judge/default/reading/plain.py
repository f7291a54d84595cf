"""The plain form in which answers and responses are compared: no contractions, courtesies or polite openings.

The entailment model knows statements. It cannot tell that "can i have tea" and "i would like tea" ask for the same.
"""

import re
from functools import lru_cache

from callasr.text import contractions
from callasr.text.inflection import forms
from callasr.text.word_classes import ARTICLES, COURTESIES, DETERMINERS, NUMBERS, THANKS

WISH = "i want"

_THING = rf"(?= (?:{'|'.join((*ARTICLES, *DETERMINERS, *NUMBERS))}|another) )"
_WISHING = "i (?:(?:would|should) (?:like|love)|would want|want|wish(?= to))"
_REQUEST = re.compile(
    rf"^(?:{_WISHING}(?: to have{_THING})?|(?:can|could|may) i (?:have(?! to )|(?:get|buy|order){_THING})"
    rf"|(?:can|could|would) you (?:give|bring|get|offer) me{_THING})(?= )"
)
# These are requests only in an exercise that asks for a thing: "i will have a party" is none.
_POSSIBLE_REQUEST = re.compile(
    rf"^(?:(?:{_WISHING} to|i need to|(?:can|could|may) i) (?:have|get|buy|order)"
    rf"|i (?:need|will have|will take)(?! to )|i am looking for|do you have"
    r"|we would like|(?:can|could|may) we have)(?= )"
)
_SUGGESTING = re.compile(
    r"^(?:let us|shall we|why do not we|why do we not|why not|(?:maybe )?we could|do you want to|would you like to"
    r"|(?P<before_ing>how about|what about)) (?P<verb>\S+)"
)
_POLITE_MODAL = re.compile(r"^(?:could(?= (?:i|we|you) )|may(?= (?:i|we) ))")
_PAST_OR_SKILL = re.compile(r"\b(?:was|were|did|had|yesterday|ago|last|you (?:swim|ski|play|ride|sing|dance|drive))\b")
_COURTESY_BEFORE = re.compile(rf"^(?:(?:{'|'.join(COURTESIES)}|and|so) )+")
_COURTESY_AFTER = re.compile(rf" (?:{'|'.join(THANKS)})$")
_THANK_YOU = re.compile(r"\bthank you(?: very much)?$|\bthank you(?= i )")
_SLURRED_WORDS = {"gonna": "going to", "wanna": "want to", "gotta": "got to"}
_SLURRED = re.compile(rf"\b(?:{'|'.join(_SLURRED_WORDS)})\b")
_PLEASE = re.compile(r"^please | please$|(?:(?<= i)|(?<= we)|(?<= you)) please(?= )")


def spelt_out(text: str) -> list[str]:
    """Without "please" and contractions. "he's" and "i'd" have several readings, the likeliest first."""
    if "please" in text:
        text = _PLEASE.sub("", text)
    text = _SLURRED.sub(lambda found: _SLURRED_WORDS[found[0]], text)
    readings = contractions.readings(text) if "'" in text else [text]
    return [reading.replace("can not ", "cannot ") for reading in readings]


def plain(text: str) -> str:
    """Of a text that is spelt out."""
    text = _REQUEST.sub(WISH, _THANK_YOU.sub("thanks", text) if "thank" in text else text)
    return text if text[:3] not in ("cou", "may") or _PAST_OR_SKILL.search(text) else _POLITE_MODAL.sub("can", text)


def courteous_forms(text: str) -> list[str]:
    """With and without its greetings and thanks, which only the responses can show to matter."""
    return list(
        dict.fromkeys(
            form for one in (text, _COURTESY_AFTER.sub("", text)) for form in (one, _COURTESY_BEFORE.sub("", one))
        )
    )


@lru_cache(maxsize=1 << 14)
def plain_forms(answer: str, asks_for_thing: bool) -> tuple[str, ...]:
    """All that an answer may stand for, the most literal first."""
    ways = courteous_forms(answer)
    requests = filter(None, map(as_request, ways)) if asks_for_thing else ()
    return tuple(dict.fromkeys([*(plain(reading) for form in ways for reading in spelt_out(form)), *requests]))


def is_request(text: str) -> bool:
    """Whether it plainly asks for a thing, as "could i have tea" and "a tea please" do."""
    return _is_bare_request(text) or bool(re.match(f"{WISH} (?!to )", plain(spelt_out(text)[0])))


def as_request(text: str) -> str | None:
    """The plain form of a less direct request."""
    spelt = spelt_out(text)[0]
    request = f"{WISH} {spelt}" if _is_bare_request(text) else _POSSIBLE_REQUEST.sub(WISH, spelt)
    return request if request != spelt else None


def _is_bare_request(text: str) -> bool:
    return text.endswith(" please") and bool(re.match(_THING, f" {text}"))


def as_suggestion(text: str, opening: str) -> str | None:
    """A plain text such as "how about going home", with an opening such as "let us" in place of its own."""
    if not (found := _SUGGESTING.match(text)):
        return None
    verb, paradigm = found["verb"], forms(found["verb"], "verb")
    if found["before_ing"] and (verb,) != paradigm[3:4]:
        return None
    return f"{opening} {paradigm[0] if found['before_ing'] else verb}{text[found.end() :]}"


def in_words_of(answer: str, sentence: str) -> str:
    """A plain sentence, with the polite opening that the learner chose."""
    if sentence.startswith(f"{WISH} "):
        rest = sentence.removeprefix(WISH)
        for reading in spelt_out(answer):
            opening = _REQUEST.match(reading) or _POSSIBLE_REQUEST.match(reading)
            if opening and f"{WISH}{rest}" in plain_forms(opening[0] + rest, True):
                return opening[0] + rest
    elif (modal := _POLITE_MODAL.match(answer)) and sentence.startswith("can "):
        return polite if plain(polite := modal[0] + sentence.removeprefix("can")) == sentence else sentence
    return sentence
