import pytest

from callasr.asr.decode.expectation import Expectation
from callasr.asr.language.general import GeneralLm
from callasr.asr.listening.hybrid import AcousticModel, PhoneSpelling
from callasr.asr.model import Model
from callasr.records import Exercise


@pytest.mark.parametrize(
    ("written", "respelt"),
    [
        ("we live in winter tour", "winter tour"),
        ("we live in the winter tour", "winter tour"),
        ("we live in a wintertoor", "wintertoor"),
    ],
)
def test_a_small_word_beside_a_name_is_no_part_of_its_spelling(written, respelt):
    model, heard = Model.load(), [tuple(written.split())]
    spelling = PhoneSpelling(AcousticModel(model), {})
    expected = Expectation(Exercise("", ("we live in winterthoor",)), heard, True, model, GeneralLm(), spelling)
    assert expected.respellings(heard) == {("winterthoor",): tuple(respelt.split())}
