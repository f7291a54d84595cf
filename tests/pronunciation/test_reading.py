from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from callasr.pronunciation.reading import follow, share_out, spoken_words

sentences = st.lists(st.sampled_from(["a", "cat", "dog", "sat", "the"]), max_size=8).map(tuple)


def reading(text, heard, truth=None):
    said = tuple((truth or heard).split())
    steps = follow(tuple(text.split()), tuple(heard.split()), lambda words: 30 * Levenshtein.distance(words, said))
    return " ".join({"said": "", "skipped": "-", "added": "+"}[status] + word for word, status in steps)


def test_skipped_and_added_words_are_found_beside_misheard_ones():
    assert reading("the cat sat down", "the cat cat sat") == "the cat +cat sat -down"
    assert reading("the big cat sat", "the cap sat", truth="the cat sat") == "the -big cat sat"
    assert reading("the cat sat", "the um cap sat", truth="the um cat sat") == "the +um cat sat"
    assert reading("one two three four five six", "one") == "one -two -three -four -five -six"


def test_the_recogniser_only_suggests():
    assert reading("we go away", "we go a way", truth="we go away") == "we go away"
    assert reading("we go a way", "we go away", truth="we go a way") == "we go a way"


@given(sentences, sentences)
def test_every_word_of_the_text_is_accounted_for_in_order(text, heard):
    steps = follow(text, heard, lambda words: 30 * abs(len(words) - len(heard)))
    assert tuple(word for word, status in steps if status != "added") == text
    assert {word for word, status in steps if status == "added"} <= set(heard)
    assert abs(len(spoken_words(steps)) - len(heard)) <= abs(len(text) - len(heard))


@given(sentences, st.lists(sentences, min_size=1, max_size=4))
def test_the_shares_make_up_the_text(text, pieces):
    shares = share_out(text, pieces)
    assert (len(shares), sum(shares, ())) == (len(pieces), text)
    assert share_out(sum(pieces, ()), pieces) == pieces


def test_misheard_words_at_a_cut_go_to_their_own_piece():
    pieces = [("please", "call", "still", "a"), ("asker", "to", "come")]
    assert share_out(("please", "call", "stella", "ask", "her", "to", "come"), pieces)[0][-1] == "stella"
