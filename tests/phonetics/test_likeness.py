import pytest

from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.likeness import SoundAlikes, is_accent


def phones(word):
    return cmu_pronunciations([word])[word][0]


@pytest.mark.parametrize(
    ("word", "other", "expected"),
    [
        ("think", "sink", True),
        ("ship", "sheep", True),
        ("bad", "bat", True),
        ("den", "ten", False),
        ("hat", "cat", False),
    ],
)
def test_what_an_accent_explains(word, other, expected):
    assert is_accent(phones(word), phones(other)) == is_accent(phones(other), phones(word)) == expected


def test_words_one_sound_away_but_not_the_same():
    assert set(SoundAlikes(["write", "light", "rights", "rye", "wrong"]).near(phones("right"))) == {
        "light",
        "rights",
        "rye",
    }
