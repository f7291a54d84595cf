"""Training examples: right sentences, and spoilt ones with the tags that repair them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from callasr.course.patterns import expand
from callasr.errors import InputError
from callasr.files import atomic_folder
from callasr.formats.textfile import read_text
from callasr.judge.english.edits import tags_between
from callasr.judge.english.train.mistakes import RULES
from callasr.judge.english.train.mistakes.rule import Place
from callasr.judge.english.train.sentence import Change, Sentence, spoken
from callasr.judge.english.train.settings import ExampleSettings
from callasr.judge.english.train.usage import Usage
from callasr.judge.english.train.variation import join, vary
from callasr.judge.parsing import Parse, parse
from callasr.progress import log

TRAINING, HELD_OUT = "training.jsonl", "held_out.jsonl"

_HELD_OUT_PART = 25  # one sentence in so many
_FROM_EACH_PATTERN = 60
_SHORT = 6  # tokens; mistakes in longer sentences are harder to find, so those are drawn twice as often
_PLAIN = re.compile(r"[A-Za-z0-9 ,.?!'-]+")  # quotations, prices and times would not come apart as their words do
_PARTS_OF_SPEECH = {"NN": "noun", "VB": "verb", "JJ": "adj"}


class Example(NamedTuple):
    text: str
    tags: dict[int, str]  # by word; empty if the sentence is right
    right: str
    rule: str  # that made the first mistake


def _is_usable(text: str) -> bool:
    return _PLAIN.fullmatch(text) is not None and len(text.split()) <= 22 and any(map(str.isalpha, text))


def _mistakes(sentence: Sentence, usage: Usage, random: Random) -> Iterator[tuple[str, Change, dict[int, str]]]:
    """One mistake from each rule that applies, in a random order that follows the rules' weights."""
    places = [Place(sentence, at, word, usage, random) for at, word in enumerate(sentence)]
    for rule in sorted(RULES, key=lambda rule: random.expovariate(RULES[rule])):
        if changes := [change for place in places for change in rule(place)]:
            change = random.choice(changes)
            plain = sentence.uncontracted(change)
            right, wrong = spoken(plain), spoken(plain.changed(change))
            is_whole = not any(word.startswith("'") for word in wrong) and sentence.at(change.end).clitic != "'d"
            # One word by itself is nearly always a possible short answer.
            if len(wrong) > 1 and is_whole and not usage.sounds_right(wrong, right):
                part_of_speech = _PARTS_OF_SPEECH.get(sentence.at(change.end - 1).tag[:2], "")
                yield rule.__name__, change, tags_between(wrong, right, part_of_speech)


def spoil(sentence: Sentence, usage: Usage, random: Random, twice: bool = False) -> Example | None:
    mistakes = _mistakes(sentence, usage, random)
    if not (first := next(mistakes, None)):
        return None
    rule, change, tags = first
    plain = sentence.uncontracted(change)
    right, wrong = spoken(plain), spoken(plain.changed(change))
    # Two mistakes that are close together may cancel out, as "a books" does with the article dropped.
    for _, later, _ in mistakes if twice else ():
        if later.start > change.end + 2:
            plain = plain.uncontracted(later)
            both = spoken(plain.changed(change, later))
            part_of_speech = _PARTS_OF_SPEECH.get(sentence.at(later.end - 1).tag[:2], "")
            tags = tags | tags_between(both, spoken(plain.changed(change)), part_of_speech)
            right, wrong = spoken(plain), both
            break
    return Example(" ".join(wrong), tags, " ".join(right), rule)


def _endless(parses: Sequence[Parse], random: Random) -> Iterator[Sentence]:
    while True:
        for parsed in random.sample(parses, len(parses)):
            if len(parsed.tokens) > _SHORT or random.random() < 0.5:
                yield vary(Sentence.from_parse(parsed), random)


def _examples(
    corpus: Sequence[Parse], school: Sequence[Parse], usage: Usage, count: int, settings: ExampleSettings
) -> Iterator[Example]:
    random = Random(settings.seed)
    general, special = _endless(corpus, random), _endless(school or corpus, random)
    for _ in range(count):
        source = special if random.random() < settings.school else general
        sentence = next(source)
        if random.random() < settings.joined:
            sentence = join(sentence, next(source), random)
        is_spoilt, twice = random.random() < settings.spoilt, random.random() < settings.second_mistake
        text = " ".join(spoken(sentence))
        yield (is_spoilt and spoil(sentence, usage, random, twice)) or Example(text, {}, text, "")


def _write(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(example._asdict()) + "\n" for example in examples)


def _school_sentences(patterns: Iterable[str], random: Random) -> list[str]:
    """Equally many from each pattern."""
    lines = (line for line in patterns if line.strip() and not line.startswith("#"))
    return [sentence for line in lines for sentence in random.choices(expand(line), k=_FROM_EACH_PATTERN)]


def prepare_examples(sentences: Path, school: Path, folder: Path, settings: ExampleSettings) -> None:
    """Write TRAINING and HELD_OUT, from a file of right sentences and one of patterns for more."""
    random = Random(settings.seed)
    texts = [text for text in dict.fromkeys(read_text(sentences).splitlines()) if _is_usable(text)]
    if len(texts) < _HELD_OUT_PART:
        raise InputError("this has too few sentences. Give plain English sentences, one to a line.", sentences)
    log.info(f"Parsing {len(texts):,} sentences ...")
    corpus = parse(random.sample(texts, len(texts)))
    special = parse(_school_sentences(read_text(school).splitlines(), random))
    usage = Usage(map(Sentence.from_parse, [*corpus, *dict.fromkeys(special)]))
    cut = len(corpus) // _HELD_OUT_PART
    with atomic_folder(folder) as partial:
        _write(partial / TRAINING, _examples(corpus[cut:], special, usage, settings.examples, settings))
        _write(partial / HELD_OUT, _examples(corpus[:cut], [], usage, settings.held_out, settings))


def read_examples(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    return [Example(**row | {"tags": {int(at): tag for at, tag in row["tags"].items()}}) for row in rows]
