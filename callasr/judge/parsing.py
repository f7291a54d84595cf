"""Tags, lemmas and dependencies from spaCy, which stands in for the papers' taggers and for CoreNLP."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

from callasr.errors import CallasrError, require_extra

_MOST_REMEMBERED = 100_000  # sentences; a server must not grow without end


class Token(NamedTuple):
    word: str
    lemma: str
    tag: str  # Penn Treebank
    relation: str
    head: int  # the root's is its own position


@dataclass(frozen=True, slots=True)
class Parse:
    tokens: tuple[Token, ...]

    @property
    def tags(self) -> list[str]:
        return [token.tag for token in self.tokens]


_parses: dict[str, Parse] = {}
_parsing = Lock()


def parse(texts: Iterable[str]) -> list[Parse]:
    """Parse normalised sentences, each distinct one once. Many at a time are much quicker than one by one."""
    with _parsing:
        return _parse(list(texts))


def _parse(texts: list[str]) -> list[Parse]:
    if len(_parses) > _MOST_REMEMBERED:
        _parses.clear()
    new = [text for text in dict.fromkeys(texts) if text not in _parses]
    if new:
        # The model learned from written English, where a small "i" is rare.
        written = (" ".join(word.capitalize() if word[:2] in ("i", "i'") else word for word in t.split()) for t in new)
        for text, document in zip(new, _pipeline().pipe(written, batch_size=256), strict=True):
            tokens = (Token(t.lower_, t.lemma_.lower(), t.tag_, t.dep_, t.head.i) for t in document)
            _parses[text] = Parse(tuple(tokens))
    return [_parses[text] for text in texts]


@cache
def _pipeline() -> Any:
    require_extra("spacy", "papers")
    import spacy

    return spacy.load(os.environ.get("CALLASR_SPACY_MODEL") or _installed_model(), exclude=["ner", "senter"])


def _installed_model() -> str:
    from callasr.kaldi.conda import unpack

    try:
        prefix = unpack("spacy-model-en_core_web_sm", "3.8.0")
    except Exception as error:  # rattler's errors share no base class
        raise CallasrError(
            f"spaCy's English model could not be installed from conda-forge ({error}). "
            "Get en_core_web_sm another way, and set CALLASR_SPACY_MODEL to its name or folder."
        ) from error
    return str(next(prefix.rglob("config.cfg")).parent)
