"""Pronunciations, and Kaldi's lexicon transducer."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from callasr.asr.phone_ids import PHONES, SILENCE, SILENCE_ID, with_positions
from callasr.kaldi.programs import pipeline
from callasr.lm.ngram import END, START
from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.g2p import guess_pronunciation
from callasr.text.normalise import UNKNOWN

Pronunciations = Mapping[str, Sequence[Sequence[str]]]

_PAUSE_COST = math.log(2)  # a pause between words is as likely as none
_PLACES = {"_B": "begin", "_E": "end", "_I": "internal", "_S": "singleton"}


def guessed_pronunciations(words: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The G2P's pronunciations for those of the words that CMUdict lacks."""
    wanted = set(words) - {UNKNOWN}
    return {word: guess_pronunciation(word) for word in sorted(wanted - cmu_pronunciations(wanted).keys())}


def write_phone_tables(folder: Path) -> None:
    """Write phones.txt and word_boundary.int, with which Kaldi's programs find the phones and words in a lattice."""
    (folder / "phones.txt").write_text("".join(f"{phone} {number}\n" for number, phone in enumerate(PHONES)))
    places = (f"{number} {_PLACES.get(phone[-2:], 'nonword')}\n" for number, phone in enumerate(PHONES) if number)
    (folder / "word_boundary.int").write_text("".join(places))


class Lexicon:
    """Every word gets a pronunciation: the user's and CMUdict's, or else a guess."""

    def __init__(self, words: Iterable[str], added: Pronunciations) -> None:
        wanted = sorted(set(words) - {START, END})
        known = cmu_pronunciations(wanted)
        self.pronunciations: dict[str, list[tuple[str, ...]]] = {}
        for word in wanted:
            listed = [tuple(phones) for phones in (*added.get(word, ()), *known.get(word, ()))]
            # Unintelligible stretches of a training transcript are left to the silence model.
            unlisted = [] if listed else [(SILENCE,) if word == UNKNOWN else guess_pronunciation(word)]
            self.pronunciations[word] = list(dict.fromkeys(listed + unlisted))
        self.symbols = ["<eps>", *wanted, "#0", START, END]
        self._ids = {word: number for number, word in enumerate(self.symbols)}

    def encode(self, text: str) -> str:
        """A transcript as Kaldi's word numbers."""
        return " ".join(str(self._ids[word]) for word in text.split())

    def write(self, folder: Path, *, for_decoding: bool) -> None:
        """Write words.txt and L.fst. For decoding, homophones are told apart by the symbols in disambig.int."""
        (folder / "words.txt").write_text("".join(f"{word} {id_}\n" for word, id_ in self._ids.items()), "utf-8")
        entries = [(word, tuple(with_positions(p))) for word, variants in self.pronunciations.items() for p in variants]
        homophones = Counter(phones for _, phones in entries)
        backoff = len(PHONES)
        start, between_words, pause, next_state = 0, 1, 2, 3
        arcs = [f"{start} {between_words} 0 0 {_PAUSE_COST}", f"{start} {pause} 0 0 {_PAUSE_COST}"]
        arcs.append(f"{pause} {between_words} {SILENCE_ID} 0")
        used: Counter[tuple[int, ...]] = Counter()
        for word, phones in entries:
            used[phones] += 1
            labels = [*phones, backoff + used[phones]] if for_decoding and homophones[phones] > 1 else phones
            state, output = between_words, self._ids[word]
            for label in labels[:-1]:
                arcs.append(f"{state} {next_state} {label} {output}")
                state, output, next_state = next_state, 0, next_state + 1
            arcs += [f"{state} {target} {labels[-1]} {output} {_PAUSE_COST}" for target in (between_words, pause)]
        if for_decoding:
            arcs.append(f"{between_words} {between_words} {backoff} {self._ids['#0']}")
            markers = range(backoff, backoff + max(homophones.values(), default=0) + 1)
            (folder / "disambig.int").write_text("".join(f"{marker}\n" for marker in markers))
        text = "\n".join([*arcs, str(between_words), ""]).encode()
        (folder / "L.fst").write_bytes(pipeline(["fstcompile"], ["fstarcsort", "--sort_type=olabel"], stdin=text))
