import pytest

from callasr.judge.selection import select
from callasr.records import Hypothesis


@pytest.mark.parametrize(
    ("texts", "top", "chosen"),
    [
        (["i want room", "i want a room"], 2, 1),
        (["i want room", "i want a room"], 1, 0),
        (["i want room", "i want the room", "i want a room"], 2, 0),  # a tie, and the third is out of reach
        (["i want room", "i want the room", "i want a room"], 3, 2),
        (["i want a rooms now", "i want a television"], 2, 1),  # words count, not letters
        (["", "i want a room"], 2, 0),
        (["this is all wrong and too long", ""], 2, 0),
    ],
)
def test_the_nearest_of_the_top_hypotheses_is_chosen(texts, top, chosen):
    assert select(tuple(map(Hypothesis, texts)), ["i want a room", "a room please"], top).text == texts[chosen]
