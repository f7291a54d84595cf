"""The inputs that the parts share: the corpus's recordings, and generated texts, sheets and courses."""

import random
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from processes import Usage, callasr

from callasr.course import Course
from callasr.formats.datadir import read_data_dir, write_data_dir
from callasr.formats.sheet import write_sheet
from callasr.phonetics.dictionary import cmu_words
from callasr.records import Utterance

COURSE = Path(__file__).parents[2] / "recipes/demo/course.yaml"
BASELINE = "whisper:base.en"
MANY_RECORDINGS = 210


class Workbench:
    def __init__(self, corpus: Path, scratch: Path, shrink: int) -> None:
        self._corpus, self.scratch, self._shrink = corpus, scratch, shrink
        self._decoded: dict[tuple[int, int], Usage] = {}

    def size(self, full: int) -> int:
        return max(2, full // self._shrink)

    def sample(self, count: int, corpus_set: str = "test") -> list[Utterance]:
        """Utterances at even steps through the set, so from as many speakers as can be."""
        utterances = read_data_dir(self._corpus / corpus_set)
        return [utterances[number * len(utterances) // count] for number in range(count)]

    def data_dir(self, name: str, utterances: Sequence[Utterance]) -> Path:
        write_data_dir(self.scratch / name, utterances)
        return self.scratch / name

    def decode(self, count: int, nj: int = 1) -> Usage:
        """With the bundled model. Two parts need the same long run, so it is kept."""
        if not self._decoded:
            callasr("decode", self.sample(1)[0].audio, "-o", self.scratch / "decoded")  # fills the caches
        if (count, nj) not in self._decoded:
            data = self.data_dir(f"test{count}", self.sample(count))
            options = ["-o", self.scratch / "decoded", "--nj", nj]
            self._decoded[count, nj] = callasr("decode", data, *options, watch_memory=nj == 1)
        return self._decoded[count, nj]

    def texts(self, count: int) -> tuple[Path, Path]:
        """References and hypotheses as Kaldi text: 3 to 15 words each, a fifth of them wrong."""
        rng = random.Random(0)
        paths = self.scratch / f"ref{count}", self.scratch / f"hyp{count}"
        with paths[0].open("w") as references, paths[1].open("w") as hypotheses:
            for number in range(count):
                said = rng.choices(self._words, k=rng.randint(3, 15))
                print(f"utt{number}", " ".join(said), file=references)
                print(f"utt{number}", self._misheard(said, rng), file=hypotheses)
        return paths

    def sheet(self, count: int) -> Path:
        """Answers to COURSE, a fifth of their words wrong. Random labels and verdicts let every command read it."""
        rng, exercises = random.Random(0), list(Course.load(COURSE))
        rows = []
        for number, exercise in enumerate(rng.choices(exercises, k=count)):
            heard = self._misheard(rng.choice(exercise.responses).split(), rng)
            label, probability = rng.choice(["correct", "incorrect"]), round(rng.random(), 6)
            rows.append([number, exercise.prompt, heard, label, label, probability > 0.5, probability])
        path = self.scratch / f"answers{count}.tsv"
        write_sheet(path, ["Id", "Prompt", "RecResult", "language", "meaning", "Accept", "Probability"], rows)
        return path

    def course(self, prompts: int) -> Path:
        """Each prompt, named by its number, asks for a thing of two words in six ways."""
        rng, path = random.Random(0), self.scratch / f"course{prompts}.yaml"
        things = (" ".join(rng.sample(self._words, 2)) for _ in range(prompts))
        response = "(can i have | i would like | do you have) the {} ?please"
        path.write_text("".join(f"- prompt: {n}\n  response: {response.format(t)}\n" for n, t in enumerate(things)))
        return path

    @cached_property
    def _words(self) -> list[str]:
        return random.Random(0).sample([word for word in cmu_words() if word.isalpha() and len(word) < 8], 3000)

    def _misheard(self, said: Sequence[str], rng: random.Random) -> str:
        heard: list[str] = []
        for word in said:
            other = rng.choice(self._words)
            heard += rng.choices([[word], [other], [], [word, other]], [80, 12, 4, 4])[0]
        return " ".join(heard)
