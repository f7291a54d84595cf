import pytest

from callasr.judge.augmentation import augment


@pytest.mark.parametrize(
    ("response", "added"),
    [
        ("i am from bern", ["i'm from bern"]),
        ("they're too small", ["they are too small"]),
        ("yes i do not", ["yes i don't", "i do not", "i don't"]),
        ("here it is", []),
        ("can i have a map", []),
        ("the taxi is here", []),
        ("thank you", []),
    ],
)
def test_new_forms_follow_the_listed_one(response, added):
    assert augment([response]) == (response, *added)
