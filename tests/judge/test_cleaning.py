import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.judge.cleaning import Cleaned, clean


@pytest.mark.parametrize(
    ("heard", "text", "unrecognised"),
    [
        ("uhm i want i want a a room", "i want a room", 0),
        ("hello sorry <unk> a <unk> a map", "a map", 2),
        ("thank you", "thank you", 0),
        ("thank you very much", "thank you very much", 0),
        ("yes thank you", "thank you", 0),
        ("a map thank you", "a map thank you", 0),
        ("hiking boots", "hiking boots", 0),
        ("<unk> mmm", "", 1),
    ],
)
def test_cleaning(heard, text, unrecognised):
    assert clean(heard) == Cleaned(text, unrecognised)


@given(st.lists(st.sampled_from(["i", "want", "a", "um", "<unk>", "yes", "thank", "you"]), max_size=14))
def test_cleaning_only_removes_words_and_is_done_in_one_pass(words):
    cleaned = clean(" ".join(words)).text
    remaining = iter(words)
    assert all(word in remaining for word in cleaned.split())
    assert clean(cleaned).text == cleaned
