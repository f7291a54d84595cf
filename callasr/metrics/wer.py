"""Word error rates: in all, by speaker, for the best of an n-best list, and with an interval."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from callasr.errors import InputError
from callasr.formats.nbest import Spelling
from callasr.formats.problems import quoted
from callasr.formats.recognitions import is_decode_output, read_recognised_texts, read_transcripts
from callasr.metrics.bootstrap import resamples_speakers
from callasr.metrics.wer_alignment import Pair, align, count_edits
from callasr.text.normalise import normalise, written_form

SPELLINGS: dict[str, Spelling] = {"exact": str.strip, "written": written_form, "spoken": normalise}

_RESAMPLES = 2000
_FEW_UNITS = 500  # resampled in less time than numpy takes to load


class Counts(NamedTuple):
    words: int = 0  # in the reference
    insertions: int = 0
    deletions: int = 0
    substitutions: int = 0

    @property
    def errors(self) -> int:
        return self.insertions + self.deletions + self.substitutions

    @property
    def wer(self) -> float:
        """In percent. Without reference words, each inserted word counts as 100."""
        return 100 * self.errors / max(self.words, 1)

    def __str__(self) -> str:
        edits = f"{self.insertions} ins, {self.deletions} del, {self.substitutions} sub"
        return f"%WER {self.wer:.2f} [ {self.errors} / {self.words}, {edits} ]"


def _total(counts: Sequence[Sequence[int]]) -> Counts:
    return Counts(*(sum(map(itemgetter(field), counts)) for field in range(len(Counts._fields))))


def _resampled_totals(kinds: Counter[tuple[int, int]]) -> Iterable[Sequence[int]]:
    """The words and errors of each resample, from how many units have each pair of those figures."""
    if kinds.total() <= _FEW_UNITS:
        choices, packed = random.Random(0).choices, sorted(words << 32 | errors for words, errors in kinds.elements())
        return (divmod(sum(choices(packed, k=len(packed))), 1 << 32) for _ in range(_RESAMPLES))
    import numpy as np

    # Units that are alike are drawn together, so the cost does not grow with the test set.
    pairs = sorted(kinds)
    draws = np.random.default_rng(0).multinomial(kinds.total(), [kinds[p] / kinds.total() for p in pairs], _RESAMPLES)
    return list((draws @ np.array(pairs)).tolist())


@dataclass(frozen=True)
class WordErrors:
    """Hypotheses against references, word for word as given. Each figure is worked out when it is first asked for."""

    references: Mapping[str, str]
    hypotheses: Mapping[str, Sequence[str]]  # best first; an id that is missing counts as empty
    speakers: Mapping[str, str]

    @cached_property
    def _counts(self) -> list[tuple[int, int, int, int]]:
        counts = []
        for name, reference in self.references.items():
            words, hypothesis = reference.split(), self.best(name)
            edits = (0, 0, 0) if hypothesis == reference else count_edits(words, hypothesis.split())
            counts.append((len(words), *edits))
        return counts

    @cached_property
    def total(self) -> Counts:
        return _total(self._counts)

    @cached_property
    def utterances(self) -> dict[str, Counts]:
        return dict(zip(self.references, map(Counts._make, self._counts), strict=True))

    @cached_property
    def wrong_utterances(self) -> int:
        return sum(
            1 for _, insertions, deletions, substitutions in self._counts if insertions or deletions or substitutions
        )

    @cached_property
    def missing(self) -> list[str]:
        return [name for name in self.references if name not in self.hypotheses]

    @cached_property
    def by_speaker(self) -> dict[str, Counts]:
        groups = defaultdict(list)
        for name, counts in zip(self.references, self._counts, strict=True):
            if name in self.speakers:
                groups[self.speakers[name]].append(counts)
        return {speaker: _total(groups[speaker]) for speaker in sorted(groups)}

    @cached_property
    def oracle(self) -> Counts | None:
        """The counts if the best of each n-best list were picked. None without such lists."""
        if max(map(len, self.hypotheses.values()), default=0) < 2:
            return None
        counts = []
        for name, reference in self.references.items():
            words, nbest = reference.split(), map(str.split, self.hypotheses.get(name) or [""])
            counts.append((len(words), *count_edits(words, min(nbest, key=lambda h: Levenshtein.distance(words, h)))))
        return _total(counts)

    @cached_property
    def resampled_unit(self) -> str:
        return "speakers" if resamples_speakers(map(self.speakers.get, self.references)) else "utterances"

    @cached_property
    def interval(self) -> tuple[float, float]:
        """A seeded 95% bootstrap interval of the WER."""
        units = self.by_speaker.values() if self.resampled_unit == "speakers" else self._counts
        kinds: Counter[tuple[int, int]] = Counter()
        for (words, *edits), number in Counter(units).items():
            kinds[words, sum(edits)] += number
        rates = sorted(100 * errors / max(words, 1) for words, errors in _resampled_totals(kinds))
        return rates[_RESAMPLES // 40], rates[-1 - _RESAMPLES // 40]

    def best(self, name: str) -> str:
        nbest = self.hypotheses.get(name)
        return nbest[0] if nbest else ""

    def alignment(self, name: str) -> list[Pair]:
        return align(self.references[name].split(), self.best(name).split())


def word_errors(
    references: Mapping[str, str],
    hypotheses: Mapping[str, str | Sequence[str]],
    speakers: Mapping[str, str] | None = None,
) -> WordErrors:
    """Score texts that are already normalised. A hypothesis is one text, or an n-best list of them."""
    nbests = {name: (texts,) if isinstance(texts, str) else texts for name, texts in hypotheses.items()}
    return WordErrors(references, nbests, speakers or {})


def score_files(
    reference: Path, hypothesis: Path, *, spelling: str | None = None, encoding: str | None = None
) -> WordErrors:
    """Score as `callasr wer` does. A decode folder holds spoken forms, so its references are brought to them too."""
    spell = SPELLINGS[spelling or ("spoken" if is_decode_output(hypothesis) else "written")]
    texts, speakers = read_transcripts(reference, encoding=encoding)
    if not texts:
        raise InputError("there are no transcripts. Put an id and its words on each line.", reference)
    found = read_recognised_texts(hypothesis, ids=texts, encoding=encoding, spelling=spell)
    if found and found.keys().isdisjoint(texts):
        ours, theirs = quoted(next(iter(found))), quoted(next(iter(texts)))
        raise InputError(
            f"no id is in {reference}: here is {ours}, there {theirs}. Use the same ids in both.", hypothesis
        )
    references = {name: spell(text) for name, text in texts.items()}
    return WordErrors(references, found, speakers)
