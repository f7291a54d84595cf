"""What the right sentences show about words, so that a change that leaves right English is not called a mistake."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from callasr.judge.english.train.sentence import Sentence, Word, spoken

_WINDOW = 4


def _windows(words: Sequence[str]) -> Iterator[str]:
    padded = ["<s>", *words, "</s>"]
    return (" ".join(padded[at : at + _WINDOW]) for at in range(max(len(padded) - _WINDOW + 1, 1)))


def is_bare(sentence: Sentence, noun: Word) -> bool:
    """Whether the noun heads a phrase that has no determiner."""
    heads_phrase = noun.relation in ("dobj", "pobj", "nsubj", "attr")
    return heads_phrase and not sentence.children(noun, "det", "poss", "nummod", "predet", "quantmod")


class Usage:
    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.words: Counter[str] = Counter()
        self.tagged: Counter[tuple[str, str]] = Counter()  # a word and its tag
        self.links: Counter[tuple[str, str]] = Counter()  # lemmas: a word and its preposition, or that and its object
        self.objects: Counter[str] = Counter()  # how often a verb has one
        self.verbs: Counter[str] = Counter()
        self._bare: Counter[str] = Counter()
        self._with_a: Counter[str] = Counter()
        self._windows: set[str] = set()
        for sentence in sentences:
            self._windows.update(_windows(spoken(sentence)))
            for word in sentence:
                self._count(sentence, word)

    def _count(self, sentence: Sentence, word: Word) -> None:
        self.words[word.text] += 1
        self.tagged[word.text, word.tag] += 1
        self.verbs[word.lemma] += word.tag.startswith("VB")
        self._bare[word.text] += word.tag == "NN" and is_bare(sentence, word)
        if word.head:
            self._with_a[word.head.text] += word.text in ("a", "an")
            self.objects[word.head.lemma] += word.relation == "dobj"
            if word.relation in ("prep", "prt", "dative", "agent", "pobj"):
                self.links[word.head.lemma, word.lemma] += 1

    def is_countable(self, noun: str) -> bool:
        """Whether the singular needs a determiner."""
        return self._with_a[noun] > 0 and self._bare[noun] <= 0.07 * self.tagged[noun, "NN"]

    def is_only_verb(self, word: str) -> bool:
        """Whether it cannot pass for an adjective, as "open" can after "is"."""
        return self.tagged[word, "JJ"] <= 0.05 * self.words[word]

    def sounds_right(self, changed: Sequence[str], original: Sequence[str]) -> bool:
        """Whether every stretch of words that the change makes is found in some right sentence."""
        return set(_windows(changed)) - set(_windows(original)) <= self._windows
