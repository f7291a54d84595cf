from dataclasses import replace

import pytest

from callasr.course import Course, Exercise, make_exercise
from callasr.errors import InputError
from callasr.text.slots import description, has_slot, is_slot

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)
FULL = """\
- id: went
  prompt: Yesterday I ... (go)
  responses: Yesterday I went.
  exact: yes
  hint: It is over,
    so use the past.
  least_pronunciation: 6,5
  image: pictures\\Go.png
  mistakes:
    - yesterday I go
    - mistake: yesterday I (goed | wented)
      hint: '"Go" is irregular.'
"""


@pytest.fixture
def picture(tmp_path):
    (tmp_path / "pictures").mkdir()
    (path := tmp_path / "pictures/Go.png").write_bytes(PNG)
    return path


def test_every_key_reaches_the_exercise(load, picture):
    assert load(FULL).find("went") == Exercise(
        "Yesterday I ... (go)",
        ("yesterday i went",),
        mistakes=("yesterday i go", "yesterday i goed", "yesterday i wented"),
        id="went",
        exact=True,
        hint="It is over, so use the past.",
        mistake_hints=(("yesterday i goed", '"Go" is irregular.'), ("yesterday i wented", '"Go" is irregular.')),
        image=picture,
        least_pronunciation=6.5,
    )


@pytest.mark.parametrize(
    "change",
    [{"id": "x"}, {"exact": True}, {"hint": "h"}, {"mistake_hints": (("b", "h"),)}, {"least_pronunciation": 5}],
)
def test_settings_change_the_digest(change):
    plain = Exercise("p", ("a",), mistakes=("b",))
    assert Course([plain]).digest != Course([replace(plain, **change)]).digest


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.png", "not found"),
        ("pictures", "not found"),
        ("course", "not a PNG"),
        ("../Go.png", "outside"),
        ("link.png", "outside"),
        ("https://example.invalid/a.png", "outside"),
    ],
)
def test_an_image_is_a_picture_in_the_course_s_folder(name, message, load, picture, tmp_path_factory):
    (elsewhere := tmp_path_factory.mktemp("private") / "a.png").write_bytes(PNG)
    (picture.parents[1] / "link.png").symlink_to(elsewhere)
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        load(f"- prompt: a\n  responses: b\n  image: {name}")


def test_different_pictures_never_share_their_answers(load, picture):
    picture.with_name("b.png").write_bytes(PNG)
    pair = (
        "- {%s prompt: p, responses: a, image: pictures/Go.png}\n- {%s prompt: p, responses: b, image: pictures/b.png}"
    )
    with pytest.raises(InputError, match=r"line 2: .*its own id"):
        load(pair % ("", ""))
    with pytest.raises(InputError, match="could be"):
        load(pair % ("id: x,", "id: y,")).find("p")


def test_an_exercise_keeps_the_teacher_s_spelling():
    exercise = make_exercise(" Wer? ", ["(I'm | Are you) {A Name}, ?{a short greeting} OK?"], ["I {a name}"], True)
    assert dict(zip(exercise.responses, exercise.written, strict=True)) == {
        "i'm {a_name} {a_short_greeting} okay": "I'm {A Name}, {a short greeting} OK?",
        "i'm {a_name} okay": "I'm {A Name}, OK?",
        "are you {a_name} {a_short_greeting} okay": "Are you {A Name}, {a short greeting} OK?",
        "are you {a_name} okay": "Are you {A Name}, OK?",
    }
    assert (exercise.prompt, exercise.mistakes, exercise.exact) == ("Wer?", ("i {a_name}",), True)
    assert Course([exercise]).vocabulary == {"i", "i'm", "are", "you", "okay"}
    assert has_slot(exercise.responses[0])
    assert [description(w) for w in exercise.responses[0].split() if is_slot(w)] == ["a name", "a short greeting"]


@pytest.mark.parametrize(
    "gap", ["*", "*.", "***", "<name>", "___", "...", "{}", "{a", "a}", "{a | b}", "{a {b}}", "{a}s"]
)
def test_other_gaps_are_refused_with_the_slot_syntax(gap):
    with pytest.raises(InputError, match=r"My name is \{a name\}"):
        make_exercise("p", [f"I am {gap}"])


@pytest.mark.parametrize(("prompt", "responses"), [("p", []), ("p", ["!"]), (" ", ["a"]), ("p", ["(a"])])
def test_an_exercise_is_checked_as_a_file_s_is(prompt, responses):
    with pytest.raises(InputError):
        make_exercise(prompt, responses)


@pytest.mark.parametrize("responses", [["(a | b) " * 4], ["(a | b) " * 3, "(c | d) " * 3], ["long " * 300]])
def test_a_caller_can_lower_the_limit(responses):
    assert make_exercise("p", responses)
    with pytest.raises(InputError, match="10 sentences"):
        make_exercise("p", responses, max_sentences=10)


def test_each_reading_of_a_number_is_a_response_unless_the_teacher_rules_it_out():
    exercise = make_exercise("p", ["{a name} comes at 7:30."], ["{a name} comes at 8:30"])
    assert exercise.responses == ("{a_name} comes at seven thirty", "{a_name} comes at half past seven")
    assert exercise.written == ("{a name} comes at 7:30.",) * 2
    assert "{a_name} comes at half past eight" in exercise.mistakes
    assert make_exercise("p", ["7:30"], ["half past seven"]).responses == ("seven thirty",)
    assert make_exercise("p", ["half past seven"], ["7:30"]).mistakes == ("seven thirty",)


def test_readings_never_take_an_exercise_past_its_limit():
    assert len(make_exercise("p", ["(a | b) at 7:15 or 8:45"], max_sentences=10).responses) in range(2, 11)


def test_an_exercise_carries_the_course_s_pronunciations():
    course = Course([Exercise("p", ("thun",))], {"thun": [("T", "UW", "N")]})
    assert course.find("p").pronunciations == {"thun": [("T", "UW", "N")]}
