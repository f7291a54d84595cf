"""What the entailment model and the grammar tagger make of an answer."""

import math
from collections.abc import Sequence

from callasr.judge.default.comparing.dialects import in_dialect_of
from callasr.judge.default.comparing.pair import Pair
from callasr.judge.default.comparing.task import Task
from callasr.judge.default.comparing.verbs import verbs
from callasr.judge.english.grammar import check
from callasr.judge.english.meaning import entailment
from callasr.judge.ngrams import ngrams
from callasr.judge.word_edits import Match
from callasr.text.inflection import forms
from callasr.text.word_classes import ARTICLES, AUXILIARIES, word_class

_MOST = 7.0  # log odds; the models' certainty beyond this means nothing
_VOUCHED = 0.2
_SURE = 4.0  # no further response is tried after this
_PRONOUNS = ("he", "she", "it", "they", "someone")
_LONGEST_SUBJECT = 4  # words
_SEXES = {
    **dict.fromkeys(["he", "boy", "man", "guy", "gentleman", "father", "dad", "brother", "waiter"], "male"),
    **dict.fromkeys(["she", "girl", "woman", "lady", "mother", "sister", "mum", "mom", "waitress"], "female"),
    **dict.fromkeys(["child", "kid", "person", "student", "teenager", "someone"], ""),
}


def meaning_scores(text: str, responses: Sequence[str], task: Task) -> dict[str, float]:
    """Whether the answer says all that a response says and, where the prompt fixes the sentence, no more."""
    if task.is_open:
        subject = next(filter(None, map(_subject, responses)), "")
        text, *responses = (_completed(one, subject) for one in (text, *responses))
    tried: list[tuple[float, str, str]] = []
    for response in dict.fromkeys(responses):
        own = _with_subject_of(in_dialect_of(text, response), response, task)
        tried.append((_entails(own, response), own, response))
        if tried[-1][0] > _SURE:
            break
    odds, own, response = max(tried)
    pairs = [Pair.of(own, Match(0.0, response, ()), task) for _, own, response in tried]
    lemmas = {verb.lemma for verb in verbs(text)}
    scores = {
        "entails": odds,
        "contradicts": _clipped(math.log(entailment(own, response).contradicts) + 4) if own != response else -_MOST,
        "reworded": all(pair.lost for pair in pairs),
    }
    if task.is_open:
        return scores | {
            "other action": not any(verb.lemma in lemmas for response in responses for verb in verbs(response)[:1]),
            "says less": len(own.split()) < len(response.split()) and scores["reworded"],
        }
    return scores | {"entailed": _entails(response, own)} if scores["reworded"] else scores  # added details are welcome


def grammar_score(text: str, response: str) -> float:
    """The log odds of right English. The tagger is trusted less about a word that stands as it does in the response."""
    vouched = set(ngrams(["", *response.split(), "", ""], 3))
    places = zip(ngrams(["", *text.split(), "", ""], 3), check(text).wrong, strict=True)
    against = sum(wrong / max(1 - wrong, 1e-6) * (_VOUCHED if words in vouched else 1) for words, wrong in places)
    return _clipped(-math.log(against + 1e-6))


def _entails(premise: str, hypothesis: str) -> float:
    return _MOST if premise == hypothesis else _clipped(entailment(premise, hypothesis).log_odds)


def _clipped(log_odds: float) -> float:
    return max(-_MOST, min(log_odds, _MOST))


def _completed(text: str, subject: str) -> str:
    return f"{subject} is {text}" if subject and text.partition(" ")[0].endswith("ing") else text


def _subject(text: str) -> str:
    """The words before the first verb of a statement about someone else."""
    words = text.split()
    for at, word in enumerate(words[: _LONGEST_SUBJECT + 1]):
        if word_class(word) in ("question word", "preposition") or word in ("i", "we", "you", "there"):
            break
        is_finite = word in AUXILIARIES or (word in forms(word, "verb")[1::3] and word_class(word) != "determiner")
        if is_finite and word_class(words[at - 1]) not in ("article", "determiner"):
            return " ".join(words[:at])
    return ""


def _with_subject_of(text: str, response: str, task: Task) -> str:
    """Whoever the prompt shows or names may be called "he", "the boy" or "a child". The model would ask for proof."""
    if task.is_open and text.startswith("we ") and response.startswith("i "):  # "what did you do?"
        return "i" + text.removeprefix("we")
    own, other = _subject(text), _subject(response)
    sexes = {_SEXES.get(subject.rpartition(" ")[2]) for subject in (own, other)}
    if not own or not other or sexes == {"male", "female"}:
        return text
    is_anyone = [task.is_open and subject.partition(" ")[0] in ARTICLES for subject in (own, other)]
    if own in _PRONOUNS:
        is_same = task.is_open or f" {other} " in task.prompt
    elif other in _PRONOUNS:
        is_same = is_anyone[0] or f" {own} " in task.prompt
    else:
        is_same = all(is_anyone) and None not in sexes
    return other + text.removeprefix(own) if is_same else text
