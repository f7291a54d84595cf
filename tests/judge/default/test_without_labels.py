import subprocess
import sys

import pytest

from callasr.course import Course, Exercise
from callasr.judge.base import Judge
from callasr.records import Answer, Hypothesis, Word

DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
HOLIDAY = Course(
    [
        Exercise("tent", ("can i have a tent for three nights",)),
        Exercise("ferry", ("i want to sail on tuesday", "i'd like to sail on tuesday")),
        Exercise("beach", ("where is the beach",)),
        Exercise("swim", ("i can't swim",)),
        Exercise("soup", ("i would like some soup",), mistakes=("i want some soup",)),
        Exercise("code", ("five five two",)),
        Exercise("pet", ("the dog",)),
    ]
)


@pytest.fixture(scope="module")
def judge():
    return Judge.train(HOLIDAY)


def verdict(judge, prompt, *hypotheses, strictness="balanced", others=()):
    nbest = tuple(Hypothesis(one) if isinstance(one, str) else one for one in hypotheses)
    return judge.judge([Answer("a", prompt, nbest, tuple((Hypothesis(text),) for text in others))], strictness)[0]


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("tent", "can i have a tent for three nights"),
        ("tent", "could i have a tent for three nights please"),
        ("tent", "i'd like a tent for three nights"),
        ("tent", "hello um can i have a a tent for three nights thank you"),
        ("tent", "can i have a tent for two can i have a tent for three nights"),
        ("tent", "can i have a tent four three knights"),
        ("ferry", "i would like to sail on tuesday"),
        ("beach", "can you tell me where the beach is"),
        ("swim", "i cannot swim"),
        ("code", "five five two"),
    ],
)
def test_another_way_to_say_it_is_accepted(judge, prompt, text):
    assert verdict(judge, prompt, text).accept


@pytest.mark.parametrize("strictness", ["balanced", "lenient"])
@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("tent", "can i have a tent for two nights"),
        ("tent", "can i have a tent for twenty three nights"),
        ("tent", "can i have a boat for three nights"),
        ("tent", "can i have a tent for three nights can i have a tent for two nights"),
        ("tent", "where is the beach"),
        ("ferry", "i want to sail on thursday"),
        ("ferry", "i don't want to sail on tuesday"),
        ("ferry", "i do not think i want to sail on tuesday"),
        ("swim", "i can swim"),
        ("code", "five two"),
    ],
)
def test_another_meaning_is_rejected(judge, prompt, text, strictness):
    result = verdict(judge, prompt, text, strictness=strictness)
    assert not result.accept
    assert result.feedback.kind == "meaning"


@pytest.mark.parametrize(
    ("prompt", "text", "message"),
    [
        (
            "tent",
            "could i have tent for three nights",
            'article: *a* tent. Try: "could i have a tent for three nights"',
        ),
        ("tent", "can i can i have a tent for three night", 'Language: plural needed: *nights*, not "night". Try'),
        ("beach", "where the beach is", "word order"),
        ("soup", "i want some soup please", 'Try: "i would like some soup"'),
        ("pet", "the cat and the dog", "extra"),
        ("pet", "um", "No speech"),
    ],
)
def test_a_fault_is_rejected_and_named_in_the_learners_phrasing(judge, prompt, text, message):
    assert message in verdict(judge, prompt, text).feedback.message


def test_a_course_of_one_answer():
    judge = Judge.train(Course([Exercise("greet", ("hello",))]))
    assert [verdict(judge, "greet", text).accept for text in ("hello", "um hello", "goodbye", "hi")] == [1, 1, 0, 0]


def test_digits():
    judge = Judge.train(Course(Exercise(digit, (digit,)) for digit in DIGITS))
    assert all(verdict(judge, asked, said).accept == (asked == said) for asked in DIGITS for said in DIGITS)


def test_phrasing_carries_over_between_prompts():
    both = [Exercise(way, (f"we travel by {way}", f"we go by {way}")) for way in ("bus", "tram", "ship", "air", "car")]
    judge = Judge.train(Course([*both, Exercise("train", ("we travel by train",))]))
    assert verdict(judge, "train", "we go by train").accept
    assert not verdict(judge, "train", "we go by bus").accept


def test_a_looser_frame_must_be_a_habit_of_the_course(judge):
    assert not verdict(judge, "ferry", "can i sail on tuesday").accept
    assert not verdict(judge, "tent", "a tent for three nights").accept
    loose = [Exercise("pay", ("i want to pay", "can i pay")), Exercise("map", ("i want a map", "a map"))]
    judge = Judge.train(Course([*HOLIDAY, *loose]))
    assert verdict(judge, "ferry", "can i sail on tuesday").accept
    assert verdict(judge, "tent", "a tent for three nights").accept


def scored(text, cost):
    return Hypothesis(text, acoustic_cost=cost, lm_cost=0.0, cost=cost)


def test_a_clearly_heard_mistake_is_not_repaired(judge):
    result = verdict(judge, "beach", scored("where is beach", 0), scored("where is the beach", 7), strictness="lenient")
    assert (result.accept, result.selected.text) == (False, "where is beach")
    assert result.probability < verdict(judge, "beach", "where is beach").probability


def test_the_probability_follows_the_acoustic_margin(judge):
    def heard(margin):
        pair = scored("where is beach", 0), scored("where is the beach", margin)
        return verdict(judge, "beach", *sorted(pair, key=lambda hypothesis: hypothesis.cost))

    results = [heard(margin) for margin in (-6, -2, 2, 6)]
    probabilities = [result.probability for result in results]
    assert probabilities == sorted(set(probabilities), reverse=True)
    assert results[0].accept and not results[-1].accept


def test_another_number_is_a_likelier_rival_than_a_word_that_sounds_alike(judge):
    def against(rival):
        return verdict(judge, "code", scored(rival, 0), scored("five five two", 1))

    assert against("five fine two").accept
    assert not against("five nine two").accept


def test_a_right_reading_far_down_an_unscored_list_does_not_pass(judge):
    assert not verdict(judge, "beach", "where is the bank", "where is the bar", "where is the beach").accept


def test_an_unsure_recogniser_says_less(judge):
    def probability(confidence):
        words = tuple(Word(word, confidence=confidence) for word in ["where", "is", "beach"])
        return verdict(judge, "beach", Hypothesis("where is beach", words=words)).probability

    assert probability(1.0) < probability(0.3) < 0.5


def test_further_recognisers_count(judge):
    right, wrong = "where is the beach", "where is the peach"
    alone, backed = (verdict(judge, "beach", wrong, others=others) for others in ([], [right]))
    assert alone.probability < backed.probability < verdict(judge, "beach", right).probability


def test_judging_imports_no_heavy_library(judge, tmp_path):
    judge.save(tmp_path / "judge")
    script = """
import sys
from callasr.course import Course, Exercise
from callasr.judge.base import Judge
from callasr.records import Answer, Hypothesis
judge = Judge.load(sys.argv[1], Course([Exercise("pet", ("the dog",))]))
assert not judge.judge([Answer("a", "pet", (Hypothesis("the dogs"),))])[0].accept
assert not {"torch", "spacy", "scipy", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "judge"], check=True)


def test_a_damaged_cache_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("CALLASR_CACHE", str(tmp_path))
    course = Course([Exercise("pet", ("the dog",))])
    before = verdict(Judge.train(course), "pet", "the dogs")
    (stored,) = tmp_path.rglob("course.json")
    stored.write_text("{")
    assert verdict(Judge.train(course), "pet", "the dogs") == before
