"""What a prompt practises stays strict: these differences are wrong even in faultless English.

The models overlook most of them. Each check takes an answer's match with one response, and names what it finds.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from callasr.judge.default.comparing.dialects import are_synonyms
from callasr.judge.default.comparing.task import Task
from callasr.judge.default.comparing.verbs import Verb, verbs
from callasr.judge.default.reading.plain import WISH
from callasr.judge.default.reading.spelling import is_near
from callasr.judge.english.vocabulary import is_name
from callasr.judge.word_edits import Edit, Match, is_same_word
from callasr.text.capitals import is_question
from callasr.text.inflection import forms, related
from callasr.text.word_classes import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DETERMINERS,
    PERSONS,
    SUBJECTS,
    YES,
    carries_meaning,
    word_class,
)

_IN_NUMBERS = ("half", "quarter", "minus", "negative", "point", "oh", "double")
_NEGATIVE = ("nobody", "nothing", "none", "nowhere", "neither")
_OBJECTS = {"i": "me", "he": "him", "we": "us", "they": "them"}
_MEASURES = ("much", "many", "old", "big", "tall", "long", "far", "often", "high", "heavy", "fast")
_OPINIONS = ("think", "believe", "know", "guess", "suppose", "be", "see", "mean", "say")
_OPTIONAL_ARTICLE = re.compile(
    r"^(?:play|learn|stud|practi)\w* the |(?:spring|summer|autumn|winter|hospital|quarter|flu|\w+ache)$|^(?:all|half) "
)
_STATES = ("be", "have")


class Pair(NamedTuple):
    said: list[str]
    right: list[str]
    edits: tuple[Edit, ...]
    task: Task
    lost: list[str]  # the response's words of meaning that the answer has in no form
    added: list[str]  # and the reverse

    @classmethod
    def of(cls, text: str, match: Match, task: Task) -> "Pair":
        said, right = text.split(), match.expected.split()
        return cls(said, right, match.edits, task, _lacking(right, said), _lacking(said, right))

    @property
    def is_reworded(self) -> bool:
        return bool(self.lost and self.added)

    def stands_alone(self, edit: Edit) -> bool:
        """Amid other changes, an edit is part of another phrasing, and says little by itself."""
        end = edit.heard_at + bool(edit.heard)
        return not any(
            other is not edit and other.heard_at <= end and edit.heard_at <= other.heard_at + bool(other.heard)
            for other in self.edits
        )

    def is_lookalike(self, edit: Edit) -> bool:
        """Such as "pill" for "bill". Synonyms seldom rhyme."""
        word, other = edit.heard, edit.expected
        return other in self.lost and word in self.added and is_near(word, other) and word != other + other[-1] + "y"


def _lacking(words: Sequence[str], others: Sequence[str]) -> list[str]:
    candidates = [word for word in words if word not in others and word_class(word) != "negation"]
    meaningful = [word for word in candidates if carries_meaning(word) or word_class(word) == "request verb"]
    return [
        word
        for word in meaningful
        if not any(is_same_word(word, other) or are_synonyms(word, other) for other in others)
    ]


def _numbers(words: Sequence[str]) -> Counter[str]:
    """Each run of number words. "a hundred and one" and "one hundred one" are alike."""
    padded = ["", *words, ""]
    kept = [
        word
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        if not (word == "one" and after in ("hundred", "thousand", "million"))
        and not (word == "and" and before in ("hundred", "thousand"))
    ]

    def is_number(place: tuple[int, str]) -> bool:
        at, word = place
        tells_time = word in ("past", "to") and at and kept[at - 1] in ("half", "quarter", "five", "ten", "twenty")
        is_hour = tells_time and at + 1 < len(kept) and word_class(kept[at + 1]) == "number"
        return bool(is_hour) or word_class(word) in ("number", "ordinal") or word in _IN_NUMBERS

    runs = (run for counts, run in groupby(enumerate(kept), is_number) if counts)
    return Counter(" ".join("zero" if word == "oh" else word for _, word in run) for run in runs)


def _number(pair: Pair) -> str | None:
    said, right = _numbers(pair.said), _numbers(pair.right)
    lost, added = right - said, said - right
    if not added and not {"a", "an"}.isdisjoint(pair.said):
        del lost["one"]
    return "wrong number" if lost and (added or not pair.task.is_open) else None


def _form(pair: Pair) -> str | None:
    """One word's ending, where the words of meaning are all alike. With two, the sentence may be a general one."""
    edits = [edit for edit in pair.edits if carries_meaning(edit.expected) and is_same_word(*edit[:2])]
    if len(edits) != 1 or pair.task.is_open or pair.lost or pair.added:
        return None
    word, other = edits[0][:2]
    if word in forms(other, "noun") or word in forms(other, "adj"):
        return "wrong form"
    return "wrong form" if len(pair.edits) == 1 and {word, other} != set(forms(other, "verb")[1:3]) else None


def _article(pair: Pair) -> str | None:
    """The tagger would pass "can i have bill", and cannot know which names take an article. The teacher knows."""
    for edit in filter(pair.stands_alone, pair.edits):
        at = edit.expected_at
        if edit.heard == "the" and not edit.expected:
            name = list(takewhile(lambda word: word_class(word) in ("content", "colour"), pair.right[at:]))
            if len(name) < 3 and any(map(is_name, name)):
                return "extra article"
        elif edit.expected in ARTICLES and not edit.heard and len(pair.edits) == 1 and len(pair.right) > 2:
            may_go = pair.task.is_open or _OPTIONAL_ARTICLE.search(" ".join(pair.right[max(at - 1, 0) : at + 2]))
            return None if may_go else "missing article"
    return None


def _lookalike(pair: Pair) -> str | None:
    found = any(pair.is_lookalike(edit) for edit in pair.edits)
    return "wrong word" if found and not pair.task.is_open and len(pair.lost) == len(pair.added) == 1 else None


def _reported(pair: Pair) -> str | None:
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


def _fact(pair: Pair) -> str | None:
    for name in ("day", "month", "time of day", "colour"):
        if all(any(word_class(word) == name for word in words) for words in (pair.lost, pair.added)):
            return f"wrong {name}"
    return None


def _question_word(pair: Pair) -> str | None:
    said, right = ([word for word in words if word_class(word) == "question word"] for words in pair[:2])
    if not is_question(" ".join(pair.right)) or not is_question(" ".join(pair.said)):
        return None
    if bool(said) != bool(right):  # but "can you tell me the way" asks as much as "where is"
        is_open = word_class((pair.said if said else pair.right)[0]) == "question word"
        asks_to_be_told = not {"tell", "show", "know", "give"}.isdisjoint(pair.right if said else pair.said)
        return "another question" if is_open and not asks_to_be_told else None
    measures = [
        {after for word, after in pairwise(words) if word == "how" and after in _MEASURES} for words in pair[:2]
    ]
    asked = [{"where", "when", "who", "why"}.intersection(words) for words in (said, right)]
    is_only_change = (
        len(pair.edits) == 1 and len(said) == len(right) and {*said} ^ {*right} not in (set(), {"what", "which"})
    )
    differs = any(all(sides) and sides[0].isdisjoint(sides[1]) for sides in (measures, asked))
    return "wrong question word" if differs or is_only_change else None


def negations(words: Sequence[str]) -> int:
    """A "no" that opens the answer is a reply, and negates nothing."""
    rest = words[1:] if words[0] == "no" and (len(words) == 1 or word_class(words[1]) != "content") else words
    return sum(word_class(word) == "negation" or word in _NEGATIVE for word in rest)


def _negation(pair: Pair) -> str | None:
    replies = {"yes" if words[0] in YES else words[0] for words in (pair.said, pair.right)}
    if replies == {"yes", "no"} or (pair.said[0] in YES and pair.task.declines):
        return "yes or no"
    said, right = negations(pair.said), negations(pair.right)
    if said == right or pair.is_reworded or (said > right and len(pair.added) > 1):
        return None
    return "missing negation" if said < right else "extra negation"


def _clash(said: Verb, right: Verb, pair: Pair) -> str | None:
    if not said.tenses or not right.tenses:
        return None
    asks_the_way = {said.modal, right.modal} == {"", "can"} and pair.right[0] in ("how", "where") and "i" in pair.right
    if said.modal != right.modal and not asks_the_way:
        return "wrong tense" if {said.modal, right.modal} <= {"", "will", "would"} else "wrong modal verb"
    if said.tenses.isdisjoint(right.tenses):
        return "wrong tense"
    return "active or passive" if said.passive != right.passive and _voice_counts(pair) else None


def _voice_counts(pair: Pair) -> bool:
    """Without "by", a passive may be a mere adjective: "i am interested"."""
    return not pair.task.is_open and ("by" in (*pair.said, *pair.right) or " passiv" in pair.task.prompt)


def _time(verb: Verb) -> set[str]:
    if verb.modal:
        return {"future" if verb.modal == "will" else "past" if verb.modal == "could" else "present"}
    return {"past" if "perfect" in tense else tense.partition(" ")[0] for tense in verb.tenses}


def _tense(pair: Pair) -> str | None:
    said, right = verbs(" ".join(pair.said)), verbs(" ".join(pair.right))
    if "if" in pair.said and "if" not in pair.right and is_question(" ".join(pair.said)):  # "do you mind if i"
        return None
    ends = pair.said[-1], pair.right[-1]
    if len(pair.edits) == 1 and all(word in AUXILIARIES for word in ends) and not related(*ends):  # "yes i do"
        return "wrong verb"
    for verb in right:
        clashes = [_clash(own, verb, pair) for own in said if own.lemma == verb.lemma]
        if clashes and all(clashes):
            return clashes[0]
    # A verb that was replaced must keep its time and its modal.
    own, others = (
        [verb for verb in these if verb.tenses and not _is_among(verb, those, words)]
        for these, those, words in ((said, right, pair.right), (right, said, pair.said))
    )
    if not own or not others:
        return None
    new, old = own[0], others[0]
    is_synonym = len(pair.lost) == len(pair.added) == 1 and new.lemma not in _STATES and old.lemma not in _STATES
    if is_synonym and related(new.lemma, pair.added[0]) and related(old.lemma, pair.lost[0]):
        return _clash(new, old._replace(passive=new.passive), pair)
    if new.modal and old.modal and new.modal != old.modal:
        return "wrong modal verb"
    if old.modal in ("must", "should") and not any(verb.modal for verb in said):
        return "wrong modal verb"
    return None if _time(old) & {time for verb in said for time in _time(verb)} else "wrong tense"


def _is_among(verb: Verb, others: Sequence[Verb], words: Sequence[str]) -> bool:
    """A word that is a verb on one side only is a noun."""
    same = [other for other in others if other.lemma == verb.lemma]
    return any(other.tenses for other in same) if same else verb.lemma in words and verb.lemma not in AUXILIARIES


def _role(pair: Pair) -> str | None:
    said, right = ({PERSONS[word] for word in words if word in PERSONS} for words in (pair.said, pair.right))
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
        if are_things and not {*BE, "and", "or"}.issuperset(between):
            return "swapped roles"
    return None


def _is_reordered(pair: Pair) -> bool:
    """Whether clauses have changed places, so that each subject still has its verb."""
    said, right = ({(word, after) for word, after in pairwise(words) if word in SUBJECTS} for words in pair[:2])
    return said == right and len(said) > 1


def _sentence_kind(pair: Pair) -> str | None:
    said, right = " ".join(pair.said), " ".join(pair.right)
    if right.startswith(WISH) or said.startswith(WISH) or not verbs(right):
        return None
    if right.endswith(f" {said}") and not any(verb.tenses for verb in verbs(said)) and not pair.task.takes_part(said):
        return "not a whole sentence"
    if is_question(said) == is_question(right):
        return None
    return "question needed" if is_question(right) else "statement needed"


def _named_words(pair: Pair) -> str | None:
    text = f" {' '.join(pair.said)} "
    return "words of the task missing" if any(f" {words} " not in text for words in pair.task.named) else None


def _copy(pair: Pair) -> str | None:
    is_copy = len(pair.said) > 2 and f" {' '.join(pair.said)} " in pair.task.prompt
    return "copied from the task" if is_copy and f" {' '.join(pair.right)} " not in pair.task.prompt else None


_CHECKS: tuple[Callable[[Pair], str | None], ...] = (
    _number,
    _fact,
    _question_word,
    _negation,
    _sentence_kind,
    _tense,
    _role,
    _form,
    _article,
    _lookalike,
    _reported,
    _named_words,
    _copy,
)


def breach(pair: Pair) -> str | None:
    return next(filter(None, (check(pair) for check in _CHECKS)), None) if pair.edits else None
