"""Do a learner's mistakes survive? Right answers rejected and one-word errors accepted, on real voices.

    python benchmarks/mistakes.py exp/speechocean762/data/test --model exp/speechocean762/model

Each recording has a prompt of its own. For a random half the course lists the sentence that was read. For the others
it lists that sentence with one word inserted, dropped, swapped for another or inflected, so the reader is wrong by
one word. The peers are slow: they hear every sixth recording, and their transcripts are cached.
"""

import argparse
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from peer_cache import peer_transcripts

from callasr.asr.decode.batch import recognize_all
from callasr.course import Course, Exercise
from callasr.formats.datadir import read_data_dir
from callasr.jobs import open_jobs
from callasr.judge.base import Judge
from callasr.records import Answer, Hypothesis, Utterance, Verdict
from callasr.text.inflection import family

CHANGES = ("inserted", "dropped", "swapped", "inflected")
PEERS = ("whisper:base.en", "ctc:nvidia/parakeet-ctc-0.6b")


@dataclass(frozen=True)
class Trial:
    utterance: Utterance
    listed: str
    change: str | None


def changed(sentence: str, change: str, tokens: Sequence[str], draw: random.Random) -> str:
    """New words are drawn as often as the set's sentences use them, so many are short ones."""
    words = sentence.split()
    at = draw.randrange(len(words))
    if change == "inserted":
        words.insert(draw.randint(0, len(words)), draw.choice(tokens))
    elif change == "dropped":
        del words[at]
    else:
        words[at] = draw.choice(tokens if change == "swapped" else sorted(family(words[at])))
    return " ".join(words)


def make_trials(utterances: Sequence[Utterance], seed: int = 0) -> list[Trial]:
    draw = random.Random(seed)
    tokens = " ".join(str(utterance.text) for utterance in utterances).split()
    wrong = set(draw.sample(range(len(utterances)), len(utterances) // 2))
    trials = []
    for number, utterance in enumerate(utterances):
        read = listed = str(utterance.text)
        change = None
        while number in wrong and listed in (read, ""):
            change = draw.choice(CHANGES)
            attempts = (changed(read, change, tokens, draw) for _ in range(20))
            listed = next((text for text in attempts if text != read), read)
        trials.append(Trial(replace(utterance, prompt=utterance.id), listed, change))
    return trials


def peer_answers(peer: str, trials: Sequence[Trial], nj: int) -> list[Answer]:
    texts = peer_transcripts(peer, [trial.utterance for trial in trials], nj)
    return [Answer(id_, id_, (Hypothesis(text),)) for id_, text in texts.items()]


def print_table(trials: Sequence[Trial], systems: dict[str, list[Verdict]]) -> None:
    print(f"\n{len(trials)} recordings, {sum(bool(trial.change) for trial in trials)} of them wrong by one word\n")
    print(f"| System | Right rejected % | Errors accepted % | Mean % | {' | '.join(CHANGES)} |\n|---|{'---:|' * 7}")
    for name, verdicts in systems.items():
        accepts = {verdict.answer.id: verdict.accept for verdict in verdicts}

        def accepted(*changes: str | None, accepts: dict[str, bool] = accepts) -> float:
            chosen = [accepts[trial.utterance.id] for trial in trials if trial.change in changes]
            return 100 * sum(chosen) / max(len(chosen), 1)

        errors = [100 - accepted(None), accepted(*CHANGES)]
        cells = [*errors, sum(errors) / 2, *map(accepted, CHANGES)]
        print(f"| {name} | {' | '.join(f'{cell:.1f}' for cell in cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="a Kaldi data dir of read sentences")
    parser.add_argument("--model", type=Path, help="the bundled one by default")
    parser.add_argument("--peers", nargs="*", default=PEERS)
    parser.add_argument("--every", type=int, default=6, metavar="N", help="the peers hear every N-th recording")
    parser.add_argument("--nj", type=int, default=1)
    args = parser.parse_args()

    trials = make_trials(read_data_dir(args.data))
    course = Course(Exercise(trial.utterance.id, (trial.listed,)) for trial in trials)
    with open_jobs(args.nj) as jobs:
        decoded = recognize_all([trial.utterance for trial in trials], args.model, course, 10, jobs)
        answers = [Answer(one.utterance.id, one.utterance.id, one.nbest) for one in decoded]
    judge, lookup = Judge.train(course), Judge.train(course, method="lookup")
    systems = {
        "callasr": judge.judge(answers),
        "callasr, lenient": judge.judge(answers, "lenient"),
        "our recogniser, 1-best look-up": lookup.judge(replace(one, nbest=one.nbest[:1]) for one in answers),
        "our recogniser, the paper's 2-best selection": lookup.judge(answers),
    }
    print_table(trials, systems)
    if args.peers:
        sample = trials[:: args.every]
        systems |= {f"{peer}, look-up": lookup.judge(peer_answers(peer, sample, args.nj)) for peer in args.peers}
        print_table(sample, systems)


if __name__ == "__main__":
    main()
