"""Who does what to whom, and who says so."""

from itertools import pairwise

from callasr.judge.default.comparing.pair import Pair
from callasr.judge.default.comparing.verbs import verbs
from callasr.text.word_classes import ARTICLES, BE, DETERMINERS, PERSONS, SUBJECTS, word_class

_OBJECTS = {"i": "me", "he": "him", "we": "us", "they": "them"}

_OPINIONS = ("think", "believe", "know", "guess", "suppose", "be", "see", "mean", "say")


def check_role(pair: Pair) -> str | None:
    said, right = ({PERSONS[word] for word in words if word in PERSONS} for words in (pair.said, pair.right))
    if pair.task.is_open and said ^ right == {"i", "we"}:  # "what did you do?" may be put to several
        return None
    swapped = any(
        PERSONS.get(e.heard, "") not in ("", PERSONS.get(e.expected)) and e.expected in PERSONS for e in pair.edits
    )
    if (said - right and right - said) or (swapped and not pair.lost and not _is_reordered(pair)):
        return "wrong person"
    is_object = any(word in pair.right and word not in pair.said and obj in pair.said for word, obj in _OBJECTS.items())
    if is_object and not (pair.lost or pair.added or "by" in pair.said):
        return "swapped roles"
    first, second = ([word for word in words if word not in (*ARTICLES, *DETERMINERS)] for words in pair[:2])
    changed = [at for at, (word, other) in enumerate(zip(first, second, strict=False)) if word != other]
    if len(changed) == 2 and sorted(first) == sorted(second):
        between = second[changed[0] + 1 : changed[1]]
        are_things = all(word_class(first[at]) == "content" for at in changed)
        if are_things and not {*BE, *SUBJECTS, "and", "or"}.issuperset(between):
            return "swapped roles"
    return None


def _is_reordered(pair: Pair) -> bool:
    """Whether clauses have changed places, so that each subject still has its verb."""
    said, right = ({(word, after) for word, after in pairwise(words) if word in SUBJECTS} for words in pair[:2])
    return said == right and len(said) > 1


def check_reported(pair: Pair) -> str | None:
    """ "i wish i can swim" holds "i can swim", but does not say it."""
    before = pair.said[: -len(pair.right)]
    if (
        pair.said[len(before) :] != pair.right
        or pair.right[0] not in SUBJECTS
        or before[:1] not in ([s] for s in SUBJECTS)
    ):
        return None
    is_joined = any(word_class(word) == "conjunction" or word == "because" for word in before)
    is_opinion = before[0] == "i" and any(verb.lemma in _OPINIONS for verb in verbs(" ".join(before)))
    return None if is_joined or is_opinion or len(before) not in (2, 3) else "extra words"
