import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.course import Exercise
from callasr.judge.feedback import explain
from callasr.judge.word_edits import align
from callasr.text.normalise import normalise


def exercise(*responses):
    return Exercise("prompt", responses, (), ())


@pytest.mark.parametrize(
    ("heard", "right", "kind", "reason"),
    [
        ("i want green scarf", "i want a green scarf", "language", "missing article: *a* green scarf"),
        ("um i want scarf please", "i want a scarf", "language", "Language: missing article: *a* scarf. Try"),
        ("for three day", "for three days", "language", 'plural needed: *days*, not "day"'),
        ("she like tea", "she likes tea", "language", 'wrong verb form: *likes*, not "like"'),
        ("it opens in friday", "it opens on friday", "language", 'wrong preposition: *on*, not "in"'),
        ("a scarf green", "a green scarf", "language", 'word order: *green scarf*, not "scarf green"'),
        ("can i to swim", "can i swim", "language", "extra preposition: *to*"),
        ("a scarf", "i would like a scarf please", "language", "missing words: *I would like* a scarf. Try"),
        ("i want to be a scarf", "i want a scarf", "language", "extra words: *to be*"),
        ("for two days", "for three days", "meaning", 'wrong number: *three*, not "two"'),
        ("it opens on monday", "it opens on friday", "meaning", "wrong day"),
        ("i want a hat", "i want a scarf", "meaning", 'wrong word: *scarf*, not "hat"'),
        ("i do not swim", "i do swim", "meaning", "extra negation: *not*"),
        ("i want a <unk>", "i want a scarf", "meaning", "unclear word: *scarf*"),
        ("the weather is fine today", "i want a scarf", "meaning", "does not say what the prompt asks for"),
        ("i want a scarf", "i want a scarf", "language", "not clear enough"),
        ("", "i want a scarf", "no speech", "No speech"),
    ],
)
def test_a_reject_is_explained(heard, right, kind, reason):
    feedback = explain(heard, exercise(right))
    assert (feedback.kind, normalise(feedback.expected)) == (kind, right)
    assert reason in feedback.message


def test_the_nearest_answer_keeps_the_learners_phrasing():
    answers = exercise("a scarf please", "can i have a scarf", "i would like a scarf")
    assert explain("i would like scarf", answers).expected == "I would like a scarf."


sentences = st.lists(st.sampled_from(["a", "the", "cat", "cats", "two", "please", "want"]), max_size=7).map(" ".join)


@given(sentences, sentences)
def test_the_edits_turn_what_was_heard_into_the_right_answer(heard, expected):
    words = heard.split()
    for edit in reversed(align(heard, expected).edits):
        words[edit.heard_at : edit.heard_at + bool(edit.heard)] = edit.expected.split()
    assert words == expected.split()
