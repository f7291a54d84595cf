"""Does the pronunciation scorer hold on other voices, and does it notice a text that is not what was said?

    python benchmarks/pronunciation.py $CALLASR_DATA/other_voices/{commonvoice,librispeech,accents}

Each recording is scored against its own text, and against that text with one seeded change of each kind.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from callasr.asr.listening.listeners import Heard
from callasr.asr.model import Model
from callasr.errors import UnscoredError
from callasr.formats.datadir import read_data_dir
from callasr.papers.layout import grid
from callasr.pronunciation.pronouncer import Pronouncer
from callasr.pronunciation.train.examples import ExampleMaker
from callasr.pronunciation.train.near_words import near_words
from callasr.records import WordScore

SWAPS = 3  # for each recording


def trials(
    pronouncer: Pronouncer, pieces: Sequence[Heard], text: str, other_text: str, rng: random.Random
) -> Iterator[tuple[str, bool]]:
    def scored(words: Sequence[str]) -> Sequence[WordScore]:
        try:
            return pronouncer.score_pieces(lambda: pieces, " ".join(words)).words
        except UnscoredError:
            return ()

    def of_text(words: Sequence[str]) -> list[WordScore]:
        return [word for word in scored(words) if word.status != "added"]

    words = text.split()
    yield "Its own text is refused", not (own := of_text(words))
    yield "Another recording's text is refused", not scored(other_text.split())
    if not own:
        return
    yield from (("A word is marked", word.marked) for word in own)
    yield from (("A word is called skipped or added", word.status != "said") for word in scored(words))

    near = {at: near_words(word.text, tuple(phone.phone for phone in word.phones)) for at, word in enumerate(own)}
    for at in rng.sample(places := [at for at in near if near[at]], min(SWAPS, len(places))):
        swap = rng.choice(near[at])
        result = of_text([*words[:at], swap.word, *words[at + 1 :]])
        scores = [phone.score for phone in result[at].phones] if result else []
        lowest = bool(scores) and all(
            score > scores[swap.position] for n, score in enumerate(scores) if n != swap.position
        )
        yield "One sound is swapped: it is the lowest in its word", lowest
        yield "One sound is swapped: the word is marked", bool(result) and result[at].marked

    at, extra = rng.randrange(len(words)), rng.choice(other_text.split())
    result = of_text([*words[:at], extra, *words[at:]])
    yield "A skipped word is named", any((word.text, word.status) == (extra, "skipped") for word in result)
    others = [word for word in result if word.status == "said"]
    yield "A skipped word gets another marked", sum(w.marked for w in others) > sum(w.marked for w in own)
    added = [sum(word.status == "added" for word in scored(given)) for given in (words, words[:at] + words[at + 1 :])]
    yield "An added word is noticed", added[1] > added[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="data dirs with a text")
    folders = parser.parse_args().data
    pronouncer, maker = Pronouncer(), ExampleMaker(Model.load())
    sets = {folder: read_data_dir(folder) for folder in folders}
    texts = sorted({utterance.text or "" for utterances in sets.values() for utterance in utterances})
    outcomes: defaultdict[str, defaultdict[Path, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for folder, utterances in sets.items():
        for utterance in utterances:
            rng = random.Random(utterance.id)
            other_text = rng.choice([text for text in texts if text != utterance.text])
            for name, outcome in trials(pronouncer, maker.hear(utterance), utterance.text or "", other_text, rng):
                outcomes[name][folder].append(outcome)
    rows = [
        [name, *(f"{fmean(by_set[folder]):.1%} of {len(by_set[folder]):,}" for folder in folders)]
        for name, by_set in outcomes.items()
    ]
    print(grid(["", *(folder.name for folder in folders)], rows, figures_right=True))


if __name__ == "__main__":
    main()
