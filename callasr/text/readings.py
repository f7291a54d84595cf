"""The ways to read a sentence that has numbers in figures. `normalise` gives only the plainest."""

from collections.abc import Sequence
from itertools import islice, product

from callasr.text.normalise import folded, normalise
from callasr.text.numbers import split_numbers

MAX_READINGS = 200
_MOST_PARTS = 10  # beyond four numbers, each is looked up alone, so that time grows only with the length


def has_figures(text: str) -> bool:
    return not text.replace(" ", "").isalpha() and any(map(str.isnumeric, text))


def readings(text: str, most: int = MAX_READINGS, brief: bool = True) -> list[str]:
    """Normalised, the plainest first. With `brief`, a unit may go unsaid where people leave it out: "four fifty"."""
    if most == 1 or not has_figures(text):
        return [normalise(text)]
    parts = split_numbers(folded(text), brief)
    # Where there are too many, each number should lose its rarest readings, not the first number all of its own.
    for kept in range(max(map(len, parts)), 1, -1):
        parts = [part[:kept] for part in parts]
        if next(islice(product(*parts), most, None), None) is None:
            break
    return list(
        dict.fromkeys(normalise(" ".join(" ".join(choice).split())) for choice in islice(product(*parts), most))
    )


def nearest_reading(text: str, responses: Sequence[str]) -> str:
    """The text as typed, normalised, with each number read as the normalised responses read it."""
    plainest = normalise(text)
    if not has_figures(text) or plainest in responses:
        return plainest
    parts = split_numbers(folded(text))
    if all(len(part) == 1 for part in parts):
        return plainest
    if len(parts) < _MOST_PARTS and (listed := set(readings(text, brief=False)).intersection(responses)):
        return min(listed)
    words = {word for response in responses for word in response.split()}
    joined = f" {' | '.join(responses)} "
    chosen = []
    for part in parts:
        used = (reading for reading in part if words.issuperset(reading.split()) and f" {reading} " in joined)
        chosen.append(next(used, part[0]))
    return normalise(" ".join(chosen))
