"""CPU time of scoring 100,000 generated utterances from Kaldi text files: `callasr wer` against jiwer.

Each is a whole process, start-up and reading included. Run: python benchmarks/wer.py
"""

import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from callasr.text.dictionary import cmu_words

UTTERANCES = 100_000
RUNS = 3
JIWER = """
import sys, jiwer
references, hypotheses = (dict(line.rstrip("\\n").split(" ", 1) for line in open(path)) for path in sys.argv[1:])
print(f"%WER {100 * jiwer.wer(list(references.values()), [hypotheses[name] for name in references]):.2f}")
"""


def write_texts(folder: Path, count: int) -> list[Path]:
    """Sentences of 3 to 15 words, with a fifth of the words wrong."""
    rng = random.Random(0)
    words = rng.sample([word for word in cmu_words() if word.isalpha() and len(word) < 8], 3000)
    paths = [folder / f"ref{count}", folder / f"hyp{count}"]
    with paths[0].open("w") as references, paths[1].open("w") as hypotheses:
        for number in range(count):
            said, heard = rng.choices(words, k=rng.randint(3, 15)), []
            for word in said:
                other = rng.choice(words)
                heard += rng.choices([[word], [other], [], [word, other]], [80, 12, 4, 4])[0]
            print(f"utt{number}", " ".join(said), file=references)
            print(f"utt{number}", " ".join(heard), file=hypotheses)
    return paths


def best_time(*arguments: str | Path) -> tuple[float, str]:
    """The least CPU time of a few runs of Python, and the WER that it printed."""
    times = []
    for _ in range(RUNS):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        output = subprocess.run([sys.executable, *arguments], check=True, capture_output=True, text=True).stdout
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times), output.split()[1]


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        large = write_texts(Path(folder), UTTERANCES)
        (ours, our_wer), (theirs, their_wer) = best_time("-m", "callasr", "wer", *large), best_time("-c", JIWER, *large)
        start, _ = best_time("-m", "callasr", "wer", *write_texts(Path(folder), 10))
    if our_wer != their_wer:
        sys.exit(f"The rates differ: {our_wer} and {their_wer}")
    return {"callasr": ours, "jiwer": theirs, "start": start}


if __name__ == "__main__":
    seconds = measure()
    print(f"{UTTERANCES:,} utterances: callasr {seconds['callasr']:.2f} s, jiwer {seconds['jiwer']:.2f} s")
    print(f"callasr is {seconds['jiwer'] / seconds['callasr']:.1f} times as fast")
    print(f"10 utterances: {seconds['start']:.2f} s")
