import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.text.inflection import related
from callasr.text.mistakes import likely_mistakes


@pytest.mark.parametrize(
    ("sentence", "mistake"),
    [
        ("i want a room", "i want room"),
        ("i want a room", "i want a rooms"),
        ("we stay for three days", "we stay for three day"),
        ("we stay for three days", "we stay for two days"),
        ("she likes tea", "she like tea"),
        ("i want to swim", "i want swim"),
        ("can i swim here", "can i to swim here"),
        ("can i swim here", "i can swim here"),
        ("it opens on friday", "it opens in friday"),
        ("my bag is heavier", "my bag is more heavy"),
        ("yesterday i went home", "yesterday i go home"),
        ("fifteen", "fifty"),
    ],
)
def test_typical_mistakes_are_made(sentence, mistake):
    assert mistake in likely_mistakes(sentence)


@given(
    st.lists(
        st.sampled_from(
            [
                "i",
                "am",
                "be",
                "a",
                "the",
                "two",
                "cats",
                "want",
                "to",
                "go",
                "went",
                "better",
                "zzz",
                "<unk>",
                "can",
                "zero",
                "is",
            ]
        )
    )
)
def test_mistakes_are_distinct_tidy_and_not_the_sentence(words):
    sentence = " ".join(words)
    mistakes = likely_mistakes(sentence)
    assert len(set(mistakes)) == len(mistakes)
    assert all(mistake and mistake != sentence and mistake == " ".join(mistake.split()) for mistake in mistakes)


def test_related_words():
    assert related("child", "children") and related("went", "goes") and related("is", "are")
    assert related("smoothies", "smoothie")
    assert not related("a", "as") and not related("two", "three")
