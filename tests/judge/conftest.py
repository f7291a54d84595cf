import random

import pytest

from callasr.course import Course, Exercise
from callasr.records import Answer, Hypothesis, Label

THINGS = {"Äpfel": "apples", "Karten": "maps", "Handtücher": "towels", "Stühle": "chairs"}
NUMBERS = {2: "two", 3: "three", 4: "four"}
OPENINGS = ["i want", "i would like", "can i have", "i need"]


@pytest.fixture(scope="session")
def shop_course():
    return Course(
        Exercise(
            f"Frag: {digit} {german}",
            tuple(f"{opening} {number} {thing}{end}" for opening in OPENINGS for end in ("", " please")),
            (f"{number} {thing}",),
        )
        for german, thing in THINGS.items()
        for digit, number in NUMBERS.items()
    )


@pytest.fixture(scope="session")
def shop_answers(shop_course):
    """Generated answers of eight speakers: right, faulty in language, or off the subject."""
    draw = random.Random(0)
    answers = []
    for row in range(160):
        exercise = draw.choice(list(shop_course))
        text, label = draw.choice(exercise.responses), Label(True, True)
        if row % 4 == 1:
            text, label = f"i am want {exercise.translations[0][:-1]}", Label(False, True)
        elif row % 4 == 2:
            text, label = draw.choice(["where is the station", "my name is kim", "no idea"]), Label(False, False)
        answers.append(Answer(str(row), exercise.prompt, (Hypothesis(text),), (), f"s{row // 20}", text, label))
    return answers


@pytest.fixture(scope="session")
def said():
    """Makes an answer to "Frag: 2 Äpfel" from its hypotheses."""

    def answer(*texts, others=(), prompt="Frag: 2 Äpfel"):
        further = tuple((Hypothesis(text),) for text in others)
        return Answer("a", prompt, tuple(map(Hypothesis, texts)), further, origin="class.tsv, line 7")

    return answer
