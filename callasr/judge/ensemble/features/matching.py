"""N-gram matching (5)."""

from collections import Counter
from collections.abc import Sequence

from callasr.judge.ensemble.features.group import Group
from callasr.judge.ensemble.reference import Reference, Response
from callasr.judge.ngrams import Ngram, ngrams
from callasr.judge.parsing import Parse

_ORDERS = (1, 2, 3)


class Matching(Group):
    names = ("matches_words", "matches_lemmas", "unseen_unigrams", "unseen_bigrams", "unseen_trigrams")

    def measure(self, responses: Sequence[Response], reference: Reference) -> list[list[float]]:
        by_words = Counter(gram for words in reference.responses for gram in _grams(words))
        by_lemmas = Counter(gram for parsed in reference.sample for gram in _grams(_lemmas(parsed)))
        return [
            [
                sum(by_words[gram] for gram in _grams(response.words)) / len(reference.responses),
                sum(by_lemmas[gram] for gram in _grams(_lemmas(response.parse))) / len(reference.sample),
                *(sum(gram not in by_words for gram in ngrams(response.words, order)) for order in _ORDERS),
            ]
            for response in responses
        ]


def _grams(words: Sequence[str]) -> set[Ngram]:
    return {gram for order in _ORDERS for gram in ngrams(words, order)}


def _lemmas(parsed: Parse) -> list[str]:
    return [token.lemma for token in parsed.tokens]
