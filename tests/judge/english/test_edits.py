import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callasr.judge.english.edits import OTHER, edit_for, tags_between


def repaired(wrong, right):
    """Follow the tags, one at a time, as far as they lead."""
    for _ in range(8):
        if wrong == right:
            break
        at, tag = max(tags_between(wrong.split(), right.split()).items())
        if tag == OTHER:
            return OTHER
        wrong = edit_for(tag, wrong.split(), at).apply(wrong)
    return wrong


@pytest.mark.parametrize(
    ("wrong", "right", "tags"),
    [
        ("i goed home", "i went home", {1: "form verb 1"}),
        ("two childs", "two children", {1: "form noun 1"}),
        ("my homeworks", "my homework", {1: "form noun 0"}),
        ("he don't know", "he doesn't know", {1: "replace doesn't"}),
        ("she is teacher", "she is a teacher", {2: "insert a"}),
        ("it is more big", "it is bigger", {2: "delete", 3: "form adj 1"}),
        ("she sings happy", "she sings happily", {2: "ending y ily"}),
        ("i the red car like", "i like the red car", {1: "swap 3 1"}),
        ("before two days", "two days ago", {0: "delete", 3: "insert ago"}),
        ("where he lives", "where does he live", {1: "insert does", 2: "form verb 0"}),
    ],
)
def test_tags_name_the_repair_and_make_it(wrong, right, tags):
    assert tags_between(wrong.split(), right.split()) == tags
    assert repaired(wrong, right) == right


def test_a_lost_noun_is_not_guessed():
    assert tags_between(["i", "am", "a"], ["i", "am", "a", "pilot"]) == {3: OTHER}


words = st.lists(st.sampled_from(["the", "a", "is", "to", "he", "in"]), max_size=3)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(words, words, words, words)
def test_tags_lead_to_the_right_sentence_or_give_up(before, old, new, after):
    right = " ".join(before + new + after)
    assert repaired(" ".join(before + old + after), right) in (right, OTHER)


@pytest.mark.parametrize(("tag", "at"), [("delete", 2), ("swap 1 2", 0), ("form adj 1", 0), ("replace we", 0)])
def test_a_tag_that_cannot_apply_gives_no_edit(tag, at):
    assert edit_for(tag, ["we", "swim"], at) is None
