"""Answers that a prompt does not list but probably allows: its own content, in phrasing from elsewhere.

A canonical response is a frame ("i want to") around a core ("pay by card"). Frames of one family stand in for each
other, and a core may take a swap that English allows or that several of the course's prompts show.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from callasr.text.word_classes import FACT_CLASSES, word_class

Swaps = dict[str, dict[str, float]]  # span -> other span -> the chance that the swap leaves an answer right


class Habits(NamedTuple):
    """The freedom that a course gives."""

    swaps: Swaps
    frames: list[str]  # those that some prompt lists beside another of their family


# Each frame has the chance that it fits where another of its family does. One below _SAFE must be a habit of the
# course: "can i" for "i want to" suits a request, not "i want to be a vet". A frame with 0 is only recognised.
_SAFE = 0.9
_FAMILIES = {
    "thing": {
        "i want _": 0.95,
        "i want to buy _": 0.6,
        "can i buy _": 0.6,
        "i am looking for _": 0.6,
        "do you have _": 0.6,
        "can you offer me _": 0.6,
        "give me _": 0.6,
        "bring me _": 0,
        "get me _": 0,
        "_": 0.6,
    },
    "action": {"i want to _": 0.7, "can i _": 0.7, "is it possible to _": 0.6},
    "place": {
        "where is _": 0.95,
        "can you tell me where _ is": 0.95,
        "do you know where _ is": 0.95,
        "where can i find _": 0.9,
        "can you give me directions to _": 0,
        "how do i get to _": 0.7,
        "how can i get to _": 0.7,
    },
    "duty": {"i have to _": 0.95, "i must _": 0.95, "i need to _": 0.9},
    "name": {"my name is _": 0.95, "i am called _": 0.9},
    "presence": {"is there _": 0.9, "do you have _": 0.7},
}
_ENGLISH_SWAPS: Swaps = {
    "^ one": {"^ a": 0.9},
    "^ a": {"^ one": 0.7},
    "^ an": {"^ one": 0.7},
    "have one": {"have a": 0.8},
    "thank you": {"thanks": 0.9},
    "^ some": {"^": 0.8},
    "^ any": {"^ a": 0.7},
    "^ yes": {"^": 0.6},
    "this": {"that": 0.7},
    "that": {"this": 0.7},
    "^ this is": {"^ it is": 0.7},
    "^ that is": {"^ it is": 0.7},
    "do not have a": {"have no": 0.9},
    "do not have any": {"have no": 0.9},
}
_FRAMES = sorted(
    ((frame, *frame.split("_")) for frames in _FAMILIES.values() for frame in frames),
    key=lambda frame: -len(frame[1]),
)
_NOT_A_THING = ("pronoun", "auxiliary", "question word", "preposition", "negation", "request verb", "courtesy")
_LONGEST_SPAN = 3
_MOST_CORES = 30  # of one prompt, as pairs grow with the square
_LEAST_PROMPTS = 3
_LEAST_CHANCE = 0.2
_THOROUGH = 40  # with this many responses listed, an unlisted one is half as likely to be right


def _split(response: str) -> tuple[str, str]:
    """The response's frame, which is "_" if it has none, and its core."""
    return next(
        (frame, response.removeprefix(before).removesuffix(after))
        for frame, before, after in _FRAMES
        if response.startswith(before) and response.endswith(after)
    )


def _families(frame: str) -> set[str]:
    return {family for family, frames in _FAMILIES.items() if frame in frames and frame != "_"}


def _is_thing(core: str) -> bool:
    return word_class(core.partition(" ")[0]) not in _NOT_A_THING


def _spans(core: str) -> Iterator[tuple[str, str, str]]:
    """Each short span with the text before and after it. "^" marks the start, and may be part of a span."""
    words = ["^", *core.split()]
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_SPAN + 1, len(words)) + 1):
            yield " ".join(words[:start]), " ".join(words[start:end]), " ".join(words[end:])


def _swap(core: Sequence[str], other: Sequence[str]) -> tuple[str, str] | None:
    """The spans in which two cores differ, with a word of context."""
    shortest = min(len(core), len(other))
    start = next((at for at in range(shortest) if core[at] != other[at]), shortest)
    shared_end = next((n for n in range(shortest - start) if core[-1 - n] != other[-1 - n]), shortest - start)
    old, new = core[start : len(core) - shared_end], other[start : len(other) - shared_end]
    if max(len(old), len(new)) >= _LONGEST_SPAN or any(word_class(word) in FACT_CLASSES for word in (*old, *new)):
        return None
    if start:
        return " ".join([core[start - 1], *old]), " ".join([core[start - 1], *new])
    if shared_end:
        return " ".join([*old, core[-shared_end]]), " ".join([*new, core[-shared_end]])
    return None


def find_habits(prompts: Sequence[Sequence[str]]) -> Habits:
    frames: set[str] = set()
    for responses in prompts:
        parts = list(map(_split, responses))
        framed = {core for frame, core in parts if frame != "_"}
        used = {frame for frame, core in parts if core in framed or _is_thing(core)}
        for family in _FAMILIES.values():
            if len(together := used.intersection(family)) > 1:
                frames |= together
    return Habits(_find_swaps(prompts), sorted(frames))


def _find_swaps(prompts: Iterable[Sequence[str]]) -> Swaps:
    """The swaps that lead from one right core to another in several prompts, and those of English at large."""
    allowed: Counter[tuple[str, str]] = Counter()
    present: Counter[str] = Counter()
    all_cores = (sorted({_split(response)[1] for response in responses})[:_MOST_CORES] for responses in prompts)
    for cores in dict.fromkeys(map(tuple, all_cores)):
        allowed.update({swap for pair in permutations(map(str.split, cores), 2) if (swap := _swap(*pair))})
        present.update({span for core in cores for _, span, _ in _spans(core)})
    swaps = {old: dict(new) for old, new in _ENGLISH_SWAPS.items()}
    for (old, new), count in sorted(allowed.items()):
        if count >= _LEAST_PROMPTS and (chance := count / (present[old] + 1)) >= _LEAST_CHANCE:
            swaps.setdefault(old, {})[new] = round(chance, 3)
    return swaps


def _takes_a(phrase: str) -> bool:
    word = phrase.partition(" ")[0]
    return word[:1] not in "aeiou" and word_class(word) in ("content", "colour")


def _variants(core: str, swaps: Swaps) -> Iterator[tuple[str, float]]:
    yield core, 1.0
    for before, span, after in _spans(core):
        for new, chance in swaps.get(span, {}).items():
            variant = f"{before} {new} {after}".strip("^ ")
            if variant and not (new.endswith(" a") and not _takes_a(after)):
                yield variant, chance


def inferred_responses(responses: Sequence[str], habits: Habits, polite: bool) -> dict[str, float]:
    """Unlisted sentences with the chance that each is right. `polite` tells that a response ended in "please"."""
    framed = [_split(response) for response in responses]
    parts = [(_families(frame), core) for frame, core in framed]
    # A bare "a ticket" is a request only where something shows that the prompt asks for one.
    asks_for_thing = polite or any(families == {"thing"} for families, _ in parts)
    families_by_core: dict[str, set[str]] = {}
    for families, core in parts:
        bare_thing = not families and asks_for_thing and _is_thing(core)
        if len(families) > 1:  # "do you have" asks for a thing or whether there is one
            families = {"thing" if asks_for_thing else "presence"}
        families_by_core.setdefault(core, set()).update({"thing"} if bare_thing else families)

    inferred: dict[str, float] = {}
    trust = _THOROUGH / (_THOROUGH + len(responses))
    for core, families in list(families_by_core.items())[: 4 * _MOST_CORES]:
        offered = [frame for family in sorted(families) for frame in _FAMILIES[family].items()]
        frames = [
            (frame, chance) for frame, chance in offered if chance >= _SAFE or (chance and frame in habits.frames)
        ]
        frames += [(frame, 1.0) for frame, own_core in framed if own_core == core]
        for variant, variant_chance in _variants(core, habits.swaps):
            for frame, frame_chance in frames:
                sentence = frame.replace("_", variant)
                inferred[sentence] = max(trust * frame_chance * variant_chance, inferred.get(sentence, 0))
        if "name" in families:  # not a frame of its own, since "i am tired" names nobody
            inferred[f"i am {core}"] = trust * 0.9
    for response in responses:
        inferred.pop(response, None)
    return inferred
