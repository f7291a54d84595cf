import pytest

from callasr.asr.decode.rivals import departure_cost
from callasr.asr.language.general import GeneralLm
from callasr.asr.listening.hybrid import AcousticModel, PhoneSpelling
from callasr.asr.model import Model

WATER, VODKA, MILK = (f"two glasses of {drink}" for drink in ("water", "vodka", "milk"))


@pytest.fixture(scope="module")
def cost():
    lm, spelling = GeneralLm(), PhoneSpelling(AcousticModel(Model.load(fast=True)), {})

    def cost(listed, said, *heard):
        listed, said, *heard = (tuple(text.split()) for text in (listed, said, *heard))
        return departure_cost(listed, said, heard, lm, spelling)

    return cost


def test_a_word_that_either_listener_wrote_is_a_likelier_rival(cost):
    assert cost(WATER, MILK, WATER, WATER) > cost(WATER, MILK, MILK, WATER) == cost(WATER, MILK, WATER, MILK) > 0


def test_only_the_sound_decides_about_a_rare_word_that_the_dnn_hmm_wrote(cost):
    assert cost(WATER, VODKA, VODKA, WATER) == 0
    assert cost(WATER, VODKA, WATER, VODKA) > 10


def test_a_listed_word_that_is_rare_itself_keeps_its_lead(cost):
    assert cost("two glasses of lemonade", VODKA, VODKA, VODKA) > 10


def test_a_spelling_that_is_no_word_is_an_accent_and_no_rival(cost):
    listed = "we drove to port hedland"
    assert cost(listed, "we drove to port hebland") > 15 > cost("he wants a bat", "he wants a hat")
