"""A back-off n-gram model in arrays, with the operations that build a decoding LM from parts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from callasr.text.normalise import UNKNOWN

START, END = "<s>", "</s>"
_NEVER = 1e-99  # ARPA's stand-in for zero

Keys = NDArray[np.int64]
Numbers = NDArray[np.float64]


@dataclass
class Level:
    """The n-grams of one length. A key is the n-gram's word numbers as digits in base len(words); keys are sorted."""

    keys: Keys
    probabilities: Numbers
    backoffs: Numbers

    def find(self, keys: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Where each key stands, and whether it is there at all."""
        if not len(self.keys):
            return np.zeros(len(keys), np.intp), np.zeros(len(keys), bool)
        keys = keys.astype(self.keys.dtype, copy=False)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return places, self.keys[places] == keys


def pack(columns: Iterable[NDArray[np.integer]], base: int) -> Keys:
    """Keys for n-grams given as one column of word numbers per position."""
    columns = list(columns)
    # Long n-grams over many words outgrow 64 bits. Python's own integers are slower, but have no limit.
    kind = np.int64 if base ** len(columns) < 2**63 else object
    keys: Keys = np.zeros(len(columns[0]), kind)
    for column in columns:
        keys = keys * base + column.astype(kind, copy=False)
    return keys


def distinct(keys: Keys) -> Keys:
    """np.unique by sorting, which is many times faster than its hashing on keys that are nearly in order."""
    keys = np.sort(keys, kind="stable")
    return keys[np.diff(keys, prepend=-1) != 0]


@dataclass
class NgramModel:
    """Every word has a unigram, and every n-gram's history is an n-gram too."""

    words: list[str]
    levels: list[Level]

    @classmethod
    def normalised(cls, words: list[str], ngrams: Sequence[tuple[Keys, Numbers]]) -> "NgramModel":
        """The model with these probabilities, and the back-off weights that make each history's sum to one."""
        model = cls(words, [Level(keys, values, np.ones(len(keys))) for keys, values in ngrams])
        for length in range(2, len(ngrams) + 1):
            listed, shorter = model._listed_mass(length)
            model.levels[length - 2].backoffs = np.maximum(1 - listed, 1e-12) / np.maximum(1 - shorter, 1e-12)
        return model

    def probability(self, keys: Keys, length: int) -> Numbers:
        """Of each n-gram's last word, given the words before it."""
        base = len(self.words)
        if length > len(self.levels):
            return self.probability(keys % base ** len(self.levels), len(self.levels))
        if length == 1:
            return self.levels[0].probabilities[keys.astype(np.intp, copy=False)]
        places, listed = self.levels[length - 1].find(keys)
        result = np.empty(len(keys))
        result[listed] = self.levels[length - 1].probabilities[places[listed]]
        result[~listed] = self._backed_off(keys[~listed], length)
        return result

    def over(self, words: list[str]) -> "NgramModel":
        """The same numbers for another vocabulary: new words get zero, and n-grams with dropped words go."""
        numbers = {word: number for number, word in enumerate(words)}
        renumbered = np.array([numbers.get(word, -1) for word in self.words])
        levels = []
        for length, level in enumerate(self.levels, 1):
            columns = [renumbered[column] for column in self._columns(level.keys, length)]
            kept = np.flatnonzero(np.minimum.reduce(columns) >= 0)
            keys = pack([column[kept] for column in columns], len(words))
            order = np.argsort(keys)
            levels.append(Level(keys[order], level.probabilities[kept[order]], level.backoffs[kept[order]]))
        unigrams = Level(np.arange(len(words)), np.zeros(len(words)), np.ones(len(words)))
        unigrams.probabilities[levels[0].keys] = levels[0].probabilities
        unigrams.backoffs[levels[0].keys] = levels[0].backoffs
        return NgramModel(words, [unigrams, *levels[1:]])

    def rescaled(self) -> "NgramModel":
        """Each history's probabilities divided by their sum, as is needed once words have been dropped."""
        base = len(self.words)
        totals = [np.array([self.levels[0].probabilities.sum()])]  # per history, by its length
        ngrams = [(self.levels[0].keys, self.levels[0].probabilities / totals[0])]
        for length in range(2, len(self.levels) + 1):
            histories, level = self.levels[length - 2], self.levels[length - 1]
            shorter_total = np.full(len(histories.keys), totals[0][0])
            for suffix_length in range(1, length - 1):
                places, found = self.levels[suffix_length - 1].find(histories.keys % base**suffix_length)
                shorter_total[found] = totals[suffix_length][places[found]]
            listed, shorter = self._listed_mass(length)
            totals.append(listed + histories.backoffs * (shorter_total - shorter))
            ngrams.append((level.keys, level.probabilities / totals[-1][histories.find(level.keys // base)[0]]))
        return NgramModel.normalised(self.words, ngrams)

    def leaning_to(self, other: "NgramModel", strength: float) -> "NgramModel":
        """Each word made commoner or rarer in all histories, toward its frequency in `other`. 1 goes the whole way."""
        own, wanted = self.levels[0].probabilities, other.over(self.words).levels[0].probabilities
        factors = np.where(own * wanted > 0, wanted / np.maximum(own, _NEVER), 1) ** strength
        levels = [
            replace(level, probabilities=level.probabilities * factors[self._columns(level.keys, 1)[0]])
            for level in self.levels
        ]
        return NgramModel(self.words, levels).rescaled()

    def pruned(self, size: int) -> "NgramModel":
        """Keep the unigrams, and about `size` longer n-grams: those that backing off would estimate worst."""
        base = len(self.words)
        if sum(len(level.keys) for level in self.levels[1:]) <= size:
            return self
        joint = self.levels[0].probabilities.copy()
        joint[self.words.index(START)] = joint[self.words.index(END)]
        worths = []
        for length, level in enumerate(self.levels[1:], 2):
            joint = joint[self.levels[length - 2].find(level.keys // base)[0]] * level.probabilities
            ratio = np.maximum(level.probabilities, _NEVER) / np.maximum(self._backed_off(level.keys, length), _NEVER)
            worths.append(joint * (np.log(ratio) - 1 + 1 / ratio))  # this n-gram's share of the relative entropy
        least = np.partition(np.concatenate(worths), -size - 1)[-size - 1]
        kept = [np.ones(base, bool), *(worth > least for worth in worths)]
        for length in range(len(self.levels), 2, -1):
            keys = self.levels[length - 1].keys[kept[length - 1]]
            for part in (keys // base, keys % base ** (length - 1)):
                places, found = self.levels[length - 2].find(part)
                kept[length - 2][places[found]] = True
        ngrams = [(level.keys[mask], level.probabilities[mask]) for level, mask in zip(self.levels, kept, strict=True)]
        return NgramModel.normalised(self.words, ngrams)

    def write_arpa(self, path: Path) -> None:
        words = np.array(self.words, object)
        with path.open("w", encoding="utf-8") as file:
            file.write("\\data\\\n")
            file.writelines(f"ngram {length}={len(level.keys)}\n" for length, level in enumerate(self.levels, 1))
            for length, level in enumerate(self.levels, 1):
                file.write(f"\n\\{length}-grams:\n")
                line = "%.5f\t" + " ".join(["%s"] * length)
                fields = [np.log10(np.clip(level.probabilities, _NEVER, 1)).tolist()]
                fields += [words[column].tolist() for column in self._columns(level.keys, length)]
                if length < len(self.levels):
                    line += "\t%.5f"
                    fields.append(np.log10(np.maximum(level.backoffs, _NEVER)).tolist())
                file.writelines(map((line + "\n").__mod__, zip(*fields, strict=True)))
            file.write("\n\\end\\\n")

    def _columns(self, keys: Keys, length: int) -> list[Keys]:
        base = len(self.words)
        return [(keys // base**power % base).astype(np.int64, copy=False) for power in reversed(range(length))]

    def _backed_off(self, keys: Keys, length: int) -> Numbers:
        base, histories = len(self.words), self.levels[length - 2]
        places, found = histories.find(keys // base)
        weights = np.ones(len(keys))
        weights[found] = histories.backoffs[places[found]]
        return weights * self.probability(keys % base ** (length - 1), length - 1)

    def _listed_mass(self, length: int) -> tuple[Numbers, Numbers]:
        """Per history, the probability of the words listed after it, and of the same words given a shorter history."""
        base, histories, level = len(self.words), self.levels[length - 2], self.levels[length - 1]
        places = histories.find(level.keys // base)[0]
        shorter = self.probability(level.keys % base ** (length - 1), length - 1)
        listed_mass, shorter_mass = (
            np.bincount(places, p, len(histories.keys)) for p in (level.probabilities, shorter)
        )
        return listed_mass.astype(float), shorter_mass.astype(float)


def mix(parts: Sequence[tuple[NgramModel, float]]) -> NgramModel:
    """One back-off model for a weighted sum of models. The sum is exact for every n-gram that any of them lists."""
    words = sorted({UNKNOWN}.union(*(model.words for model, _ in parts)))
    total = sum(weight for _, weight in parts)
    shares = [(model.over(words), weight / total) for model, weight in parts]
    ngrams = []
    for length in range(1, max(len(model.levels) for model, _ in parts) + 1):
        listed = [model.levels[length - 1].keys for model, _ in shares if length <= len(model.levels)]
        keys = distinct(np.concatenate(listed))
        ngrams.append((keys, np.sum([share * model.probability(keys, length) for model, share in shares], axis=0)))
    return NgramModel.normalised(words, ngrams)
