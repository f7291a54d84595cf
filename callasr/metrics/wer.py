"""Word error rates: in all, by speaker, for the best of an n-best list, with an interval, and compared."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from callasr.errors import InputError
from callasr.formats.nbest import Spelling
from callasr.formats.problems import quoted
from callasr.formats.recognitions import is_decode_output, read_recognised_texts, read_references
from callasr.formats.sclite import choices
from callasr.metrics.bootstrap import Paired, Times, compare, interval, resampled_sums, resamples_speakers
from callasr.metrics.wer_alignment import Pair, align, count_edits, nearest_wording
from callasr.text.normalise import normalise, written_form

SPELLINGS: dict[str, Spelling] = {"exact": str.strip, "written": written_form, "spoken": normalise}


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


@dataclass(frozen=True)
class WordErrors:
    """Hypotheses against references, word for word as given. Each figure is worked out when it is first asked for."""

    references: Mapping[str, str]
    hypotheses: Mapping[str, Sequence[str]]  # best first; an id that is missing counts as empty
    speakers: Mapping[str, str]
    spelling: str | None = None  # which of SPELLINGS the texts were brought to, if that is known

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
    def _units(self) -> list[tuple[int, int]]:
        """The words and errors of each speaker or utterance, in the order of the references."""
        units = self.by_speaker.values() if self.resampled_unit == "speakers" else self._counts
        return [(words, insertions + deletions + others) for words, insertions, deletions, others in units]

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        """A seeded 95% bootstrap interval of the WER. One utterance tells nothing about the spread, and has none."""
        if len(self._units) < 2:
            return None
        return interval(100 * errors / max(words, 1) for words, errors in resampled_sums(Counter(self._units)))

    def against(self, other: "WordErrors") -> Paired:
        """This WER minus that of another system on the same utterances, in points."""
        import numpy as np

        if self.references.keys() != other.references.keys():
            raise InputError("two systems can be compared only on the same utterances.")
        other = replace(
            other, references={name: other.references[name] for name in self.references}, speakers=self.speakers
        )
        kinds = Counter(zip(self._units, other._units, strict=True))
        words_and_errors = np.concatenate(list(zip(*sorted(kinds), strict=True)))

        def rates(times: Times) -> dict[str, Any]:
            words, errors = (times @ words_and_errors).T
            return {"WER": 100 * errors / np.maximum(words, 1)}

        return compare(rates, [kinds[kind] for kind in sorted(kinds)], self.resampled_unit)["WER"]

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


def default_spelling(*hypotheses: Path) -> str:
    """A decode folder holds spoken forms, so whatever it is compared with is brought to them too."""
    return "spoken" if any(map(is_decode_output, hypotheses)) else "written"


def score_files(
    reference: Path, hypothesis: Path, *, spelling: str | None = None, encoding: str | None = None
) -> WordErrors:
    """Score as `callasr wer` does."""
    spelling = spelling or default_spelling(hypothesis)
    spell, read = SPELLINGS[spelling], read_references(reference, encoding=encoding)
    if not read.texts:
        raise InputError("there are no transcripts. Put an id and its words on each line.", reference)
    found = read_recognised_texts(hypothesis, ids=read.texts, encoding=encoding, spelling=spell, segments=read.segments)
    if found and found.keys().isdisjoint(read.texts):
        ours, theirs = quoted(next(iter(found))), quoted(next(iter(read.texts)))
        advice = (
            "An STM needs a CTM of the same recordings and channels." if read.segments else "Use the same ids in both."
        )
        raise InputError(f"no id is in {reference}: here is {ours}, there {theirs}. {advice}", hypothesis)
    references = {}
    for name, text in read.texts.items():
        if read.has_choices and len(stretches := choices(text)) > 1:
            wordings = [[spell(wording).split() for wording in stretch] for stretch in stretches]
            references[name] = " ".join(nearest_wording(wordings, found.get(name, ("",))[0].split()))
        else:
            references[name] = spell(text)
    return WordErrors(references, found, read.speakers, spelling)
