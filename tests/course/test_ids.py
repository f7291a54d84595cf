from pathlib import Path

import pytest

from callasr.course import Course, Exercise
from callasr.errors import InputError

TWINS = """\
exercises:
  - {id: cat, prompt: What is this?, responses: a cat}
  - {id: dog, prompt: What is this?, responses: a dog}
  - {id: dog, prompt: What is this?, responses: a puppy}
""".replace("What is this?", '"What is this?"')


def test_every_prompt_of_a_version_1_course_finds_what_it_did():
    course = Course.load(Path(__file__).parent / "stored_v1/course.yaml")
    expected = {
        "Sag: Hallo": ("hello", "hi", "good morning"),
        "Sag: Danke": ("thank you very much", "thank you"),
        "7": ("seven",),
        "12": ("twelve",),
        "Frag: Tee": ("tea please", "can i have tea"),
        "Sag: Ja": ("yes", "yes please"),
    }
    assert {prompt: course.find(prompt).responses for prompt in expected} == expected
    tea = course.find("frag: tee")
    assert (tea.mistakes, tea.translations, course.title) == (("tee please",), ("tea",), "Old course")
    assert all(course.find(exercise.key) == exercise for exercise in (*course, tea))


@pytest.mark.parametrize("version", ["", "version: 2\n"])
def test_ids_keep_exercises_apart(version, load):
    course = load(version + TWINS)
    assert [course.find(name).responses for name in ("cat", "dog")] == [("a cat",), ("a dog", "a puppy")]
    assert len(course) == 2


def test_a_shared_prompt_needs_its_id(load):
    with pytest.raises(InputError, match=r'could be "cat" or "dog"\. Give the id'):
        load("version: 2\n" + TWINS).find("What is this?")
    assert "version: 2" in load(TWINS).doubts[0]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("{id: cat, prompt: Miau, responses: meow}", "given to different prompts"),
        ("{prompt: cat, responses: cat}", "another exercise's prompt"),
        ('{id: cow, prompt: "What is this?"}', "line 6: .*no responses"),
    ],
)
def test_unfit_ids_are_refused_from_version_2(more, message, load):
    with pytest.raises(InputError, match=message):
        load(f"version: 2\n{TWINS}  - {more}")


def test_one_id_cannot_join_different_prompts():
    with pytest.raises(InputError, match="different prompts"):
        Course([Exercise("a", ("a",), id="x"), Exercise("b", ("b",), id="x")])


def test_an_empty_course_finds_nothing():
    assert not Course([]).vocabulary
    with pytest.raises(InputError, match="no prompt"):
        Course([]).find("a")
