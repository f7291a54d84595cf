import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.text.contractions import MAX_READINGS, readings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("he's gone home", ["he has gone home", "he is gone home"]),
        ("it's just snowed", ["it has just snowed", "it is just snowed"]),
        ("she's a cat", ["she is a cat"]),
        ("he's blue eyes", ["he is blue eyes"]),
        ("she's got a cat", ["she has got a cat"]),
        ("what's he done", ["what has he done", "what is he done"]),
        ("my dad's a cook", ["my dad is a cook"]),
        ("tom's lost it", ["tom has lost it", "tom is lost it", "tom's lost it"]),
        ("tom's book", ["tom's book", "tom is book"]),
        ("i'd never seen it", ["i had never seen it"]),
        ("you'd better go", ["you had better go"]),
        ("mum'd need it", ["mum would need it"]),
        ("they'd come", ["they would come", "they had come"]),
        ("i'm sure we'll see you mustn't", ["i am sure we will see you must not"]),
        ("yes i'm", ["yes i'm"]),
        ("no i can't", ["no i cannot"]),
        ("at six o'clock then", ["at six o'clock then"]),
        ("", [""]),
    ],
)
def test_readings(text, expected):
    assert readings(text) == expected


@given(st.lists(st.sampled_from(["he's", "tom's", "i'd", "what's", "gone", "not", "the", "put", "isn't"]), max_size=60))
def test_there_are_few_readings_and_they_keep_the_other_words(words):
    found = readings(" ".join(words))
    assert 0 < len(set(found)) == len(found) <= MAX_READINGS
    assert all(reading.split().count("gone") == words.count("gone") for reading in found)
