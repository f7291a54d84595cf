"""The two models of English by themselves: loading, time against length, and the test of what fills a slot.

Usage: python benchmarks/english_models.py
"""

import random
import time
from collections.abc import Callable
from pathlib import Path

import psutil
import yaml

from callasr.judge.english.encoder import prepare
from callasr.judge.english.fillers import slot_fit
from callasr.judge.english.grammar import check
from callasr.judge.english.meaning import entailment

_TEXT = "after school my sister and i often play cards "


def _milliseconds(work: Callable[..., object], *arguments: str, times: int = 5) -> float:
    started = time.process_time()
    for _ in range(times):
        work(*arguments)
    return 1000 * (time.process_time() - started) / times


def speed() -> None:
    before = psutil.Process().memory_info().rss
    print(f"Loading: {_milliseconds(prepare, times=1):.0f} CPU ms (run this again if the models had to be built)")
    for words in (9, 90, 900):
        text = _TEXT * (words // 9)
        grammar = _milliseconds(check.__wrapped__, text)
        meaning = _milliseconds(entailment.__wrapped__, text, "we play a game")
        print(f"{words} words: grammar {grammar:.1f}, meaning {meaning:.1f} CPU ms")
    print(f"Memory added: {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB")


def slots() -> None:
    draw = random.Random(0)
    for name, groups in yaml.safe_load(Path(__file__).with_name("english_slots.yaml").read_text()).items():
        right, wrong = [], []
        for description, fillers in groups.items():
            others = [filler for group in groups.values() for filler in group if filler not in fillers]
            right += [slot_fit(filler, description) > 0.5 for filler in fillers]
            wrong += [slot_fit(filler, description) > 0.5 for filler in draw.sample(others, 2 * len(fillers))]
        print(f"Slots, {name}: passed {sum(right)} of {len(right)} that fit, {sum(wrong)} of {len(wrong)} others")


if __name__ == "__main__":
    speed()
    slots()
