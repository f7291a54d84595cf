"""One word that differs, in a sentence that is otherwise the response."""

import re
from itertools import takewhile

from callasr.judge.default.comparing.pair import Pair
from callasr.judge.default.reading.plain import WISH
from callasr.judge.english.grammar import check
from callasr.judge.english.vocabulary import is_name
from callasr.judge.word_edits import is_same_word
from callasr.text.inflection import forms
from callasr.text.word_classes import ARTICLES, BE, FUNCTION_CLASSES, carries_meaning, word_class

_OPTIONAL_ARTICLE = re.compile(
    r"^(?:play|learn|stud|practi|watch)\w* the |^(?:all|half) "
    r"|(?:spring|summer|autumn|winter|hospital|quarter|time|flu|\w+ache)$"
)
_FAR_MORE_USUAL = 2.0  # log odds


def check_form(pair: Pair) -> str | None:
    """One word's ending, where the words of meaning are all alike. With two, the sentence may be a general one."""
    edits = [edit for edit in pair.edits if carries_meaning(edit.expected) and is_same_word(*edit[:2])]
    if len(edits) != 1 or pair.task.is_open or pair.lost or pair.added:
        return None
    word, other = edits[0][:2]
    if word in forms(other, "noun") or word in forms(other, "adj"):
        return "wrong form"
    return "wrong form" if len(pair.edits) == 1 and {word, other} != set(forms(other, "verb")[1:3]) else None


def check_article(pair: Pair) -> str | None:
    """The tagger would pass "can i have bill", and cannot know which names take an article. The teacher knows."""
    for edit in filter(pair.stands_alone, pair.edits):
        if {edit.heard, edit.expected} - {*ARTICLES} != {""}:
            continue
        words, at = (pair.said, edit.heard_at) if edit.heard else (pair.right, edit.expected_at)
        phrase = list(takewhile(lambda word: word_class(word) in ("content", "colour"), words[at + 1 :]))
        before_name = edit.heard == "the" and len(phrase) < 3 and any(map(is_name, phrase))
        is_fixed = len(pair.edits) == 1 and len(words) > 3 and not pair.task.is_open
        if before_name or (is_fixed and not _OPTIONAL_ARTICLE.search(" ".join(words[max(at - 1, 0) : at + 2]))):
            return "extra article" if edit.heard else "missing article"
    return None


def check_small_word(pair: Pair) -> str | None:
    """Where a response is unusual English, as a rhyme or a title may be, the usual wording is not what was asked."""
    if len(pair.edits) > 1 or pair.task.is_open:
        return None
    if not all(word_class(word) in FUNCTION_CLASSES for word in pair.edits[0][:2] if word):
        return None
    said, right = (check(" ".join(words)).log_odds for words in pair[:2])
    return "wrong word" if right < min(said - _FAR_MORE_USUAL, _FAR_MORE_USUAL) else None


def check_calque(pair: Pair) -> str | None:
    """Good English that says something else, as other languages would put it: "i have twelve", "i like a tea"."""
    if pair.right[:2] == WISH.split() and pair.said[:2] == ["i", "like"]:
        return "wrong verb"
    if len(pair.edits) != 1:
        return None
    words = set(pair.edits[0][:2])
    is_swapped = not words.isdisjoint(BE) and not words.isdisjoint(("have", "has", "had"))
    return "wrong word" if is_swapped or words == {"it", "there"} else None


def check_lookalike(pair: Pair) -> str | None:
    found = any(pair.is_lookalike(edit) for edit in pair.edits)
    return "wrong word" if found and not pair.task.is_open and len(pair.lost) == len(pair.added) == 1 else None
