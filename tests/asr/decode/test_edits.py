from hypothesis import given
from hypothesis import strategies as st

from callasr.asr.decode.edits import edits, spliced

sentences = st.lists(st.sampled_from("abcd"), max_size=8).map(tuple)


@given(sentences, sentences)
def test_the_edits_turn_one_sentence_into_the_other(sentence, other):
    for edit in reversed(edits(sentence, other)):
        assert other[edit.at :][: len(edit.words)] == edit.words
        sentence = edit.applied(sentence)
    assert sentence == other


def test_splicing_takes_one_part_at_a_time():
    found = set(spliced(("he", "like", "the", "dog"), [("she", "like", "the", "dogs")]))
    assert found == {("she", "like", "the", "dog"), ("he", "like", "the", "dogs")}
