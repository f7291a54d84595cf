"""A parsed sentence that can be changed word by word, with its contractions taken apart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from callasr.judge.parsing import Parse
from callasr.text.normalise import normalise

_FULL_FORMS = {"n't": "not", "'m": "am", "'re": "are", "'ll": "will", "'ve": "have", "'s": "is"}
_HOSTS = {"ca": "can", "wo": "will", "sha": "shall"}


def words_of(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_NEGATED = {verb: f"{verb}n't" for verb in words_of("do does did is are was were have has had would could should must")}
_NEGATED |= {"can": "can't", "will": "won't", "shall": "shan't", "need": "needn't"}


@dataclass(eq=False, slots=True)
class Word:
    text: str
    tag: str = ""  # Penn Treebank
    relation: str = ""
    lemma: str = ""
    head: "Word | None" = field(default=None, repr=False)
    clitic: str = ""  # how it is joined to the word before, if it is contracted


class Change(NamedTuple):
    """`text` takes the place of the words from `start` up to `end`."""

    start: int
    end: int
    text: str


def spoken(words: Iterable[Word]) -> list[str]:
    """The normalised words, with their contractions made."""
    said: list[str] = []
    for word in words:
        if said and word.clitic == "n't" and said[-1] in _NEGATED:
            said[-1] = _NEGATED[said[-1]]
        elif said and word.text == "not" and said[-1] == "can":
            said[-1] = "cannot"
        elif said and word.clitic.startswith("'") and "'" not in said[-1]:
            said[-1] += word.clitic
        else:
            said.append(word.text)
    return normalise(" ".join(said)).split()


class Sentence(list[Word]):
    @classmethod
    def from_parse(cls, parse: Parse) -> "Sentence":
        words = [Word(token.word, token.tag, token.relation, token.lemma) for token in parse.tokens]
        for at, (word, token) in enumerate(zip(words, parse.tokens, strict=True)):
            word.head = words[token.head] if token.head != at else None
            word.text = _HOSTS.get(word.text, word.text)
            if word.text == "n't" or (word.text.startswith("'") and len(word.text) > 1):
                word.clitic = word.text
                # The parser cannot be trusted to tell "is" from "has", or "would" from "had".
                maybe_has = word.text == "'s" and any(later.tag in ("VBN", "VBD") for later in words[at + 1 : at + 4])
                if word.text in _FULL_FORMS and word.tag not in ("POS", "PRP") and not maybe_has:
                    word.text = _FULL_FORMS[word.text]
                elif word.tag != "POS":
                    word.tag = ""
        return cls(word for word in words if any(map(str.isalnum, word.text)))

    def at(self, position: int) -> Word:
        """The word there, or an empty one beyond either end."""
        return self[position] if 0 <= position < len(self) else Word("")

    def children(self, head: Word | None, *relations: str) -> list[Word]:
        return [word for word in self if head and word.head is head and (not relations or word.relation in relations)]

    def child(self, head: Word | None, *relations: str) -> Word | None:
        return next(iter(self.children(head, *relations)), None)

    def _below(self, head: Word) -> Iterator[int]:
        yield self.index(head)
        for word in self.children(head):
            yield from self._below(word)

    def span(self, head: Word) -> tuple[int, int]:
        """Where the word's phrase starts and ends."""
        positions = list(self._below(head))
        return min(positions), max(positions) + 1

    def text(self, start: int = 0, end: int | None = None) -> str:
        return " ".join(word.text for word in self[start:end])

    def has(self, *texts: str) -> bool:
        return any(word.text in texts for word in self)

    def subject(self, verb: Word) -> Word | None:
        """Also of an auxiliary, and of the second of two joined verbs."""
        found = self.child(verb, "nsubj", "nsubjpass", "expl")
        if not found and verb.head and verb.relation in ("aux", "auxpass", "conj"):
            return self.subject(verb.head)
        return found

    def auxiliaries(self, verb: Word) -> list[Word]:
        return self.children(verb, "aux", "auxpass")

    def changed(self, *changes: Change) -> list[Word]:
        words = list(self)
        for start, end, text in sorted(changes, reverse=True):
            words[start:end] = [Word(new) for new in text.split()]
        return words

    def uncontracted(self, change: Change) -> "Sentence":
        """With the contractions that the change touches written out, so that it breaks none. Negations stay."""
        touched = self[change.start : change.end + 1]
        return Sentence(
            replace(w, clitic="") if w in touched and w.clitic != "n't" and w.clitic != w.text else w for w in self
        )
