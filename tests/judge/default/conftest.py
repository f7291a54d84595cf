import pytest

from callasr.course import Course, make_exercise
from callasr.judge.base import Judge
from callasr.records import Answer, Exercise, Hypothesis
from callasr.text.normalise import normalise


@pytest.fixture(scope="session")
def typed():
    """The verdict on a typed answer to an exercise, or to one made of these responses."""
    judge = Judge.train(Course([]))

    def verdict(responses, text, strictness="balanced", prompt="Sag es auf Englisch"):
        exercise = responses if isinstance(responses, Exercise) else make_exercise(prompt, responses.split(" / "))
        nbest = (Hypothesis(normalise(text), raw=text),)
        return judge.judge([Answer("a", exercise.prompt, nbest, exercise=exercise, typed=True)], strictness)[0]

    return verdict
