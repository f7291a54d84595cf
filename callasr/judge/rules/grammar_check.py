"""A cautious grammar checker, which stands in for LanguageTool. One finding rejects, so each rule is a narrow one."""

from collections.abc import Callable
from itertools import pairwise

from callasr.judge.parsing import Parse, Token

_FORMS_OF_BE = {"am", "is", "are"}
_CANNOT_FOLLOW = {
    "i": {"is", "are", "has", "does"},
    **{subject: {"am", "is", "has", "does"} for subject in ("we", "they")},
    **{subject: {"am", "are"} for subject in ("he", "she", "it")},
}


def _article_sound(first: Token, second: Token) -> bool:
    # Words that start with h, u, eu or "one" can go either way, and single letters are spelled out.
    if len(second.word) < 2 or second.word.startswith(("h", "u", "eu", "one", "once")):
        return False
    return first.word == ("a" if second.word[0] in "aeio" else "an")


def _singular_before_plural(first: Token, second: Token) -> bool:
    return first.word in ("a", "an", "one") and second.tag == "NNS" and second.relation != "compound"


def _two_articles(first: Token, second: Token) -> bool:
    return first.word in ("a", "an", "the", "my", "your") and second.word in ("a", "an", "the", "my", "your")


def _inflected_after_modal(first: Token, second: Token) -> bool:
    return first.tag == "MD" and second.tag in ("VBZ", "VBD", "VBG") and second.word != second.lemma


def _disagreeing_verb(first: Token, second: Token) -> bool:
    if first.relation != "nsubj":
        return False
    third_person = first.word in ("i", "we", "they") and second.tag == "VBZ" and second.word != second.lemma
    return third_person or second.word in _CANNOT_FOLLOW.get(first.word, ())


def _be_before_bare_verb(first: Token, second: Token) -> bool:
    return first.word in _FORMS_OF_BE and second.word in ("want", "have", "need", "come", "would", "go", "live")


def _bare_verb_after_wish(first: Token, second: Token) -> bool:
    return first.lemma in ("want", "like", "need") and second.word in ("go", "pay", "buy", "have", "leave", "sit")


_RULES: dict[str, Callable[[Token, Token], bool]] = {
    "a or an": _article_sound,
    "singular determiner before a plural": _singular_before_plural,
    "two determiners": _two_articles,
    "inflected verb after a modal": _inflected_after_modal,
    "subject and verb disagree": _disagreeing_verb,
    "be before a bare verb": _be_before_bare_verb,
    "missing to": _bare_verb_after_wish,
}


def grammar_errors(sentence: Parse) -> list[str]:
    """The names of the rules that the sentence breaks."""
    return [name for pair in pairwise(sentence.tokens) for name, broken in _RULES.items() if broken(*pair)]
