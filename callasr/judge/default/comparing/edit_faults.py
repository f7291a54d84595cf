"""What the edits to the nearest response show, as counts by name."""

from collections import Counter

from rapidfuzz.distance import Levenshtein

from callasr.judge.default.comparing.pair import Pair
from callasr.judge.default.comparing.strict.facts import negations
from callasr.judge.default.reading.sounds import sounds
from callasr.judge.word_edits import Edit, is_same_word
from callasr.text.inflection import related
from callasr.text.mistakes import likely_mistakes
from callasr.text.word_classes import FACT_CLASSES, PLACES, carries_meaning, word_class

_DETERMINERS = frozenset(["a", "an", "the", "some", "one", "this", "that", "my"])
_LIGHT_VERBS = frozenset(["be", "have", "do", "make", "take", "give", "go", "come", "become"])


def edit_faults(pair: Pair) -> dict[str, float]:
    if not pair.edits:
        return {}
    said, right = " ".join(pair.said), " ".join(pair.right)
    faults: dict[str, float] = dict(Counter(_kind(edit, pair) for edit in pair.edits))
    faults |= Counter(filter(None, (_slip(edit, pair) for edit in pair.edits if pair.stands_alone(edit))))
    sound_edits = Levenshtein.distance(sounds(said), sounds(right))
    return faults | {
        "edited": 1,
        "edits": len(pair.edits),
        "typical mistake": len(pair.edits) < 3 and said in likely_mistakes(right),
        "words lost": len(pair.lost),
        "words added": len(pair.added),
        "same words": not pair.lost and not pair.added,
        "only added words": not pair.lost and bool(pair.added),
        "only lost words": bool(pair.lost) and not pair.added,
        "negation differs": negations(pair.said) != negations(pair.right),
        "sound edits": sound_edits,
        "sound distance": sound_edits / max(len(sounds(said)), len(sounds(right)), 1),
    }


def _kind(edit: Edit, pair: Pair) -> str:
    heard, expected = edit.heard, edit.expected
    if heard in _DETERMINERS and expected in _DETERMINERS:
        return "wrong determiner"
    classes = word_class(heard), word_class(expected)
    if classes != ("negation", "negation") and any(name in FACT_CLASSES for name in classes):
        return "fact"
    if heard and expected and is_same_word(heard, expected):
        return "inflection"
    if expected and carries_meaning(expected):
        return "key word lost" if expected in pair.task.key_words and expected in pair.lost else "other word lost"
    if not heard:
        return "missing article" if classes[1] == "article" else "missing function word"
    if expected:
        return "wrong function word"
    if not carries_meaning(heard):
        return "extra article" if classes[0] == "article" else "extra function word"
    return "extra word at an end" if edit.expected_at == 0 or edit.heard_at == len(pair.said) - 1 else "extra word"


def _slip(edit: Edit, pair: Pair) -> str | None:
    heard, expected = edit.heard, edit.expected
    classes = word_class(heard), word_class(expected)
    if not heard:
        is_moved = pair.said.count(expected) >= pair.right.count(expected)
        return (
            f"dropped {classes[1]}" if classes[1] in ("article", "auxiliary", "preposition") and not is_moved else None
        )
    if not expected:
        if classes[0] == "article":
            return "stray article"
        return "stray word" if classes[0] in ("auxiliary", "preposition", "pronoun") else None
    if is_same_word(heard, expected):
        return "other form"
    if heard in PLACES and expected in PLACES and classes != ("preposition", "preposition"):
        return "other place"
    if classes == ("preposition", "preposition") or {heard, expected} in ({"since", "for"}, {"as", "than"}):
        return "other preposition"
    if all(any(related(word, verb) for verb in _LIGHT_VERBS) for word in (heard, expected)):
        return "other light verb"
    return "lookalike" if pair.is_lookalike(edit) else None
