"""A recogniser's text, without labels."""

import subprocess
import sys
from itertools import product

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
            'article: *a* tent. Try: "Could I have a tent for three nights?"',
        ),
        ("tent", "can i can i have a tent for three night", 'Language: plural needed: *nights*, not "night". Try'),
        ("beach", "where the beach is", "word order"),
        ("soup", "i want some soup please", 'Try: "I would like some soup."'),
        ("pet", "um", "No speech"),
    ],
)
def test_a_fault_is_rejected_and_named_in_the_learners_phrasing(judge, prompt, text, message):
    assert message in verdict(judge, prompt, text).feedback.message


def test_a_course_of_one_answer():
    judge = Judge.train(Course([Exercise("greet", ("hello",))]))
    assert [verdict(judge, "greet", text).accept for text in ("hello", "um hello", "goodbye")] == [1, 1, 0]


def test_digits():
    judge = Judge.train(Course(Exercise(digit, (digit,)) for digit in DIGITS))
    assert all(verdict(judge, asked, said).accept == (asked == said) for asked in DIGITS for said in DIGITS)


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
from itertools import product
from callasr.course import Course, Exercise
from callasr.judge.base import Judge
from callasr.records import Answer, Hypothesis
judge = Judge.load(sys.argv[1], Course([Exercise("pet", ("the dog",))]))
assert not judge.judge([Answer("a", "pet", (Hypothesis("the dogs"),))])[0].accept
assert not {"torch", "spacy", "scipy", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "judge"], check=True)


def test_sounding_alike_excuses_only_a_recognisers_text(judge):
    texts = [Hypothesis("wear is the beach"), Hypothesis("wear is the beach", raw="WEAR IS THE BEACH")]
    texts += [scored("wear is the beach", 0), Hypothesis("wear is the beach", raw="Wear is the beach?")]
    assert [verdict(judge, "beach", text).accept for text in texts] == [True, True, True, False]


def test_a_narrow_lead_of_a_wrong_reading_is_unclear_and_not_corrected(judge):
    feedback = verdict(judge, "beach", scored("where is the peach", 0), scored("where is the beach", 1)).feedback
    assert (feedback.kind, feedback.expected, feedback.differences) == ("unclear", "", ())


def test_a_huge_pattern_needs_no_training_and_nothing_on_disk(tmp_path, monkeypatch):
    monkeypatch.setenv("CALLASR_CACHE", str(tmp_path))
    codes = tuple(" ".join(code) for code in product(DIGITS, repeat=4))
    assert verdict(Judge.train(Course([Exercise("code", codes)])), "code", "um one one one six").accept
    assert not list(tmp_path.iterdir())
