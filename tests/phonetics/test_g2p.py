import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.phonetics.dictionary import cmu_pronunciations
from callasr.phonetics.g2p import LetterSoundModel, guess_pronunciation, training_lexicon
from callasr.phonetics.phones import PHONES
from callasr.text.normalise import normalise


def test_the_dictionary_gives_distinct_pronunciations_without_stress():
    assert cmu_pronunciations(["the", "aalborg", "qqq"]) == {
        "the": [("DH", "AH"), ("DH", "IY")],
        "aalborg": [("AO", "L", "B", "AO", "R", "G"), ("AA", "L", "B", "AO", "R", "G")],
    }


def test_what_the_normaliser_writes_is_in_the_dictionary():
    words = normalise("Mr Li's 21st T-shirt, OK? 7:05 a.m., 9:00, £3, €4, 50p, 10%, e-mail, Wi-Fi, café").split()
    assert set(words) - cmu_pronunciations(words).keys() == set()


@pytest.mark.parametrize(
    ("word", "phones"),
    [("blicket", "B L IH K IH T"), ("snorping", "S N AO R P IH NG"), ("sbb", "EH S B IY B IY"), ("банк", "B AE NG K")],
)
def test_guesses(word, phones):
    assert guess_pronunciation(word) == tuple(phones.split())


@given(st.text() | st.text("ehqy'-é你ъ", max_size=80))
def test_every_word_gets_phones(text):
    for word in normalise(text).split():
        phones = guess_pronunciation(word)
        assert phones and set(phones) <= set(PHONES)


def test_a_model_of_a_fifth_of_the_dictionary_gets_most_other_words_right():
    entries = random.Random(0).sample(sorted(training_lexicon().items()), 25_200)
    model = LetterSoundModel.train(dict(entries[200:]))
    assert sum(model.pronounce(word) == phones for word, phones in entries[:200]) > 100
