import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.course.patterns import expand
from callasr.errors import InputError


@pytest.mark.parametrize(
    ("pattern", "sentences"),
    [
        ("(a | one) ticket", ["a ticket", "one ticket"]),
        ("?some tea", ["some tea", "tea"]),
        ("tea [with milk]", ["tea with milk", "tea"]),
        ("at one ?( p m | pm )", ["at one p m", "at one pm", "at one"]),
        ("(?(in the) evening|night)", ["in the evening", "evening", "night"]),
        ("where is (it | he)?", ["where is it?", "where is he?"]),
        ("(why | how)? tell me ?", ["why? tell me?", "how? tell me?"]),
        ("(a | b), c ?{a name}", ["a, c {a name}", "a, c", "b, c {a name}", "b, c"]),
        ("yes | no", ["yes", "no"]),
        ("(a | a | ) b", ["a b", "b"]),
        ("i ('d | would) go", ["i'd go", "i would go"]),
    ],
)
def test_expansion(pattern, sentences):
    assert expand(pattern) == sentences


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(a | b", "never closed"),
        ("a) b", "closes nothing"),
        ("(a | b]", "closes nothing"),
        ("ticket(s)", "inside a word"),
        ("(a | b) " * 200, "100,000 sentences"),
        ("(a | b) " * 16 + "long " * 100, "characters"),
        ("(" * 5000, "nests"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(pattern, cause):
    with pytest.raises(InputError, match=cause):
        expand(pattern)


def joined(left, right):
    return f"({left[0]} {right[0]})", {f"{a} {b}".strip() for a in left[1] for b in right[1]}


PATTERNS_AND_MEANINGS = st.recursive(
    st.sampled_from(["a", "tea", "i'd"]).map(lambda word: (word, {word})),
    lambda part: (
        st.builds(joined, part, part)
        | st.builds(lambda left, right: (f"({left[0]}|{right[0]})", left[1] | right[1]), part, part)
        | part.map(lambda inner: (f"(?{inner[0]})", inner[1] | {""}))
        | part.map(lambda inner: (f"[{inner[0]}]", inner[1] | {""}))
    ),
    max_leaves=7,
)


@given(PATTERNS_AND_MEANINGS)
def test_a_pattern_gives_each_of_its_sentences_once(case):
    pattern, sentences = case
    assert sorted(expand(pattern)) == sorted(sentences)
