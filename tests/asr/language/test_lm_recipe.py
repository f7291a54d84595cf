import pytest

from callasr.asr.language.lm_recipe import LanguageSettings, estimate_lms, generic_words
from callasr.course import Course, Exercise
from callasr.lm.interpolation import load_arpa
from callasr.lm.witten_bell import estimate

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


@pytest.mark.parametrize("transcripts", [[], [(None, "my chuchichaschtli is open")]])
@pytest.mark.parametrize("lm", [None, estimate([["own", "words"]])])
def test_the_vocabulary_is_known_before_the_lm_is_made(transcripts, lm):
    sources = None, transcripts, ["zermatt", "zzyzxq"], LanguageSettings(general_words=50), lm
    marks = {"<s>", "</s>", "<unk>"}
    assert generic_words(*sources) - marks == set(estimate_lms(*sources)[0].words) - marks


def test_ones_own_lm_is_kept_whole_or_takes_the_place_of_general_english():
    lm, settings = estimate([["own", "words"]]), LanguageSettings(ngrams=1)
    assert estimate_lms(None, [], [], settings, lm)[0] is lm
    assert estimate_lms(Course([Exercise("Greet", ("hi",))]), [], [], settings, lm)[0].words[3:] == [
        "hi",
        "own",
        "words",
    ]


def test_a_slot_is_no_word_and_exercises_are_told_apart_by_id():
    course = Course([Exercise("Say it", ("i am {a_name}",), id="name"), Exercise("Say it", ("hi",), id="greeting")])
    generic, prompts = estimate_lms(course, [], [], LanguageSettings(general_weight=0))
    assert list(prompts) == ["name", "greeting"]
    assert not any("name" in word for word in generic.words)
