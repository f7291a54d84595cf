"""What contractions stand for. "He's" is "he has" before "gone" and "he is" before "going"; "Tom's" may be neither."""

import re
from itertools import islice, product

from callasr.text.word_classes import ARTICLES, DETERMINERS, SUBJECTS

MAX_READINGS = 16

_WHOLE_WORDS = {"i'm": "i am", "can't": "cannot", "won't": "will not", "shan't": "shall not", "let's": "let us"}
_ENDINGS = {"re": "are", "ve": "have", "ll": "will"}
_NEGATED = re.compile("(do|does|did|is|are|was|were|have|has|had|would|could|should|must|might|need)n't")
_ASKING = frozenset(("what", "where", "when", "who", "why", "how"))
_NEVER_OWNERS = frozenset((*SUBJECTS, *_ASKING, "that", "there", "here"))
_NEVER_OWNED = frozenset((*ARTICLES, *DETERMINERS, *SUBJECTS, "not", "at", "in", "on", "from", "been", "got"))
_ADVERB = re.compile(
    "not|never|ever|just|already|always|also|often|still|only|finally|really|recently|probably|all|now"
)
# A list, since loading a dictionary would cost more than judging a listed answer.
_LIKE_THE_INFINITIVE = "become|come|cost|cut|hit|hurt|let|put|quit|read|run|set|shut|spread"
_PARTICIPLE = re.compile(
    rf"[a-z]*[a-df-z]ed|agreed|freed|{_LIKE_THE_INFINITIVE}|(?:mis|over|under|re|for)?(?:"
    "been|beaten|begun|bent|bitten|blown|born|bought|broken|brought|built|burnt|caught|chosen|dealt|done|drawn|dreamt|"
    "driven|drunk|dug|eaten|fallen|felt|flown|fought|found|frozen|given|gone|got|gotten|grown|had|heard|held|hidden|"
    "hung|kept|known|laid|lain|learnt|left|lent|lit|lost|made|meant|met|paid|ridden|risen|rung|said|sat|seen|sent|"
    "shaken|shone|shot|shown|slept|smelt|sold|spelt|spent|spilt|spoken|stolen|stood|struck|stuck|stung|sung|sunk|"
    "swept|sworn|swum|taken|taught|thought|thrown|told|torn|woken|won|worn|written)"
)


def readings(text: str) -> list[str]:
    """A normalised text with its contractions written out, in each way that fits, the likeliest first."""
    words = text.split()
    choices = [_long_forms(word, words[n + 1 : n + 6]) if "'" in word else [word] for n, word in enumerate(words)]
    return [" ".join(choice) for choice in islice(product(*choices), MAX_READINGS)]


def _long_forms(word: str, following: list[str]) -> list[str]:
    if negated := _NEGATED.fullmatch(word):
        return [f"{negated[1]} not"]
    host, _, ending = word.rpartition("'")
    if not following and ending != "t":  # English does not contract a last word: "yes, I'm" stays wrong
        return [word]
    if word in _WHOLE_WORDS or ending in _ENDINGS:
        return [_WHOLE_WORDS.get(word) or f"{host} {_ENDINGS[ending]}"]
    if ending not in ("s", "d"):
        return [word]
    verb = _main_verb(host, following)
    verbs = _is_or_has(verb) if ending == "s" else _would_or_had(verb)
    forms = [f"{host} {auxiliary}" for auxiliary in verbs]
    if ending == "d" or host in _NEVER_OWNERS or following[0] in _NEVER_OWNED:
        return forms
    is_clause = "has" in verbs or verb.endswith("ing")
    return [*forms, word] if is_clause else [word, *forms]


def _main_verb(host: str, following: list[str]) -> str:
    """The word that follows, past adverbs, and past the subject of a question: "what's he done"."""
    words = [word for word in following if not _ADVERB.fullmatch(word)] or [""]
    if host in _ASKING and words[0] in (*SUBJECTS, *ARTICLES, *DETERMINERS):
        subject = 1 if words[0] in SUBJECTS else 2
        return words[subject] if len(words) > subject else ""
    return words[0]


def _is_or_has(verb: str) -> list[str]:
    if verb in ("got", "been", "had"):
        return ["has"]
    if not _PARTICIPLE.fullmatch(verb):
        return ["is"]
    return (
        ["is", "has"]
        if re.fullmatch("called|tired|bored|scared|excited|interested|married|red", verb)
        else ["has", "is"]
    )


def _would_or_had(verb: str) -> list[str]:
    if re.fullmatch(_LIKE_THE_INFINITIVE, verb):
        return ["would", "had"]
    return ["had"] if verb == "better" or _PARTICIPLE.fullmatch(verb) else ["would"]
