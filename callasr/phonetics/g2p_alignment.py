"""Which letters of CMUdict's words make which sounds, learnt by Viterbi training."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from callasr.phonetics.phones import PHONES, Pronunciation

# A letter's sound is no phone, one or two, numbered as first * _BASE + second, where 0 is no phone.
_BASE = len(PHONES) + 1
SOUNDS = _BASE * _BASE
_ROUNDS = 4

Numbers = NDArray[np.intp]


def phones_of(sound: int) -> Pronunciation:
    return tuple(PHONES[number - 1] for number in divmod(sound, _BASE) if number)


def align_letters(lexicon: Mapping[str, Pronunciation]) -> dict[str, Numbers]:
    """The sound of each letter of each ASCII word. Words with over two phones a letter, like "www", are left out."""
    numbers = {phone: number for number, phone in enumerate(PHONES, 1)}
    shapes = defaultdict(list)
    for word, phones in lexicon.items():
        if len(phones) <= 2 * len(word):
            shapes[len(word), len(phones)].append(word)
    batches = [
        (
            np.frombuffer("".join(words).encode(), np.uint8).reshape(len(words), -1).astype(np.intp),
            np.array([[numbers[phone] for phone in lexicon[word]] for word in words]),
        )
        for words in shapes.values()
    ]
    # Words with as many phones as letters mostly pair them in order, which is enough to start from.
    aligned = [(letters, phones) for letters, phones in batches if letters.shape == phones.shape]
    for _ in range(_ROUNDS):
        pairs = np.concatenate([(letters * SOUNDS + sounds).ravel() for letters, sounds in aligned])
        counts = np.bincount(pairs, minlength=128 * SOUNDS).reshape(128, SOUNDS) + 0.01
        counts[:, 0] += 0.05 * counts.sum(axis=1)
        scores = np.log(counts / counts.sum(axis=1, keepdims=True))
        aligned = [(letters, _best_sounds(letters, phones, scores)) for letters, phones in batches]
    return {
        word: row
        for words, (_, sounds) in zip(shapes.values(), aligned, strict=True)
        for word, row in zip(words, sounds, strict=True)
    }


def _best_sounds(letters: Numbers, phones: Numbers, scores: NDArray[np.float64]) -> Numbers:
    """Viterbi over a batch of words that have the same numbers of letters and of phones."""
    count, length = phones.shape
    # options[n, word, j] is the sound of the n phones that end at position j.
    options = np.zeros((3, count, length + 1), np.intp)
    options[1, :, 1:] = phones
    options[2, :, 2:] = phones[:, :-1] * _BASE + phones[:, 1:]
    best = np.full((count, length + 1), -np.inf)
    best[:, 0] = 0
    choices = []
    for letter in letters.T:
        paths = np.full(options.shape, -np.inf)
        for taken in range(3):
            paths[taken, :, taken:] = best[:, : length + 1 - taken]
        paths += scores[letter[:, None], options]
        best = paths.max(axis=0)
        choices.append((paths > best - 1e-9).argmax(axis=0))  # in "ll" the first letter always takes the phone
    words, position = np.arange(count), np.full(count, length)
    sounds = np.empty_like(letters)
    for index in reversed(range(len(choices))):
        taken = choices[index][words, position]
        sounds[:, index] = options[taken, words, position]
        position -= taken
    return sounds
