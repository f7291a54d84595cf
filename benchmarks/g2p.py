"""Accuracy of guessed pronunciations on CMUdict words that the model has not seen.

Run: python benchmarks/g2p.py
"""

import random
import time

from rapidfuzz.distance import Levenshtein

from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.g2p import LetterSoundModel, training_lexicon

HELD_OUT = 2000


def main() -> None:
    started = time.process_time()
    lexicon = training_lexicon()
    held_out = cmu_pronunciations(random.Random(0).sample(sorted(lexicon), HELD_OUT))
    model = LetterSoundModel.train({word: phones for word, phones in lexicon.items() if word not in held_out})
    trained = time.process_time()
    results = []
    for word, variants in held_out.items():
        guess = model.pronounce(word)
        results.append(min((Levenshtein.distance(guess, phones), len(phones)) for phones in variants))
    print(f"words wrong   {100 * sum(errors > 0 for errors, _ in results) / HELD_OUT:.1f}% of {HELD_OUT}")
    print(f"phones wrong  {100 * sum(errors for errors, _ in results) / sum(length for _, length in results):.1f}%")
    print(f"training      {trained - started:.1f} CPU s")
    print(f"a word        {1000 * (time.process_time() - trained) / HELD_OUT:.1f} CPU ms")


if __name__ == "__main__":
    main()
