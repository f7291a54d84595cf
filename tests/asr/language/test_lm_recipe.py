import pytest

from callasr.asr.language.lm_recipe import LanguageSettings, estimate_lms
from callasr.course import Course, Exercise
from callasr.lm.interpolation import load_arpa

RIGHT = "she walked to the old station"


@pytest.fixture(scope="module")
def log_probability(tmp_path_factory):
    path = tmp_path_factory.mktemp("lm") / "prompt.arpa"
    _, prompts = estimate_lms(Course([Exercise("Say it", (RIGHT,))]), [], [], LanguageSettings(general_weight=0))
    prompts["Say it"].write_arpa(path)
    return load_arpa(path).score


@pytest.mark.parametrize(
    "mistake",
    [
        "she walked to old station",
        "she walking to the old station",
        "she walked to the older station",
        "she walked to the station",
    ],
)
def test_a_slip_of_one_word_is_less_likely_than_the_answer_but_far_likelier_than_a_jumble(log_probability, mistake):
    assert log_probability(RIGHT) > log_probability(mistake) > log_probability("she old to the walked station") + 3
