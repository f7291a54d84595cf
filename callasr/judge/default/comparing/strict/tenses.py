"""Tenses, modal verbs and voice."""

from collections.abc import Sequence

from callasr.judge.default.comparing.pair import Pair
from callasr.judge.default.comparing.verbs import Verb, verbs
from callasr.text.capitals import is_question
from callasr.text.inflection import related
from callasr.text.word_classes import AUXILIARIES

_STATES = ("be", "have")


def check_tense(pair: Pair) -> str | None:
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


def _is_among(verb: Verb, others: Sequence[Verb], words: Sequence[str]) -> bool:
    """A word that is a verb on one side only is a noun."""
    same = [other for other in others if other.lemma == verb.lemma]
    return any(other.tenses for other in same) if same else verb.lemma in words and verb.lemma not in AUXILIARIES
