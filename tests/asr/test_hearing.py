"""What was said wins over what was expected. The speech is synthetic, but for the word error rates."""

from dataclasses import replace

import numpy as np
import pytest

from callasr import Course, Judge, Recognizer
from callasr.course import make_exercise
from callasr.formats.datadir import read_data_dir
from callasr.metrics.wer import word_errors
from callasr.records import Answer, Exercise, Hypothesis

MILK = "can i have a coffee with milk"


@pytest.fixture(scope="module")
def recognizer():
    with Recognizer() as recognizer:
        yield recognizer


def verdict(nbest, exercise):
    return Judge.train(Course([])).judge([Answer("a", "", nbest, exercise=exercise)])[0]


@pytest.mark.parametrize(
    ("listed", "said"),
    [
        (MILK, MILK),
        (MILK, "can i have a coffee without milk"),
        ("i have two dogs", "i have two dog"),
        ("we went in the morning", "we goed in the morning"),
        ("the cat is on the table", "the hat is on the table"),
        ("i would like a glass of water", "i would like a glass of brandy"),
        ("we live in a village", "we live in valencia"),
    ],
)
def test_only_the_listed_sentence_is_accepted(recognizer, say, listed, said):
    exercise = Exercise("", (listed,))
    nbest = recognizer.recognize(say(said), exercise)
    assert (nbest[0].text, verdict(nbest, exercise).accept) == (said, said == listed)


def test_a_close_call_is_asked_for_again_and_not_corrected():
    exercise = Exercise("", ("i have two dogs",))
    close, clear = (
        verdict(
            (Hypothesis("i have two dog", 9, 9, 20, ctc_cost=3), Hypothesis("i have two dogs", 9, 9, cost, ctc_cost=3)),
            exercise,
        )
        for cost in (22, 40)
    )
    assert (close.accept, close.feedback.kind, close.feedback.differences) == (False, "unclear", ())
    assert (clear.accept, clear.feedback.kind) == (False, "language")


def test_a_contracted_answer_must_beat_its_rivals_too():
    def outcome(best):
        readings = {best: 20, "he at home": 20.1, "she at home": 20.2, "he at homes": 20.3}
        nbest = tuple(Hypothesis(text, 9, 9, cost, ctc_cost=0) for text, cost in readings.items())
        judged = verdict(nbest, Exercise("", ("he is at home",)))
        return judged.accept, judged.feedback.kind

    assert outcome("he's at home") == outcome("he is at home") == (False, "unclear")


def test_an_unlisted_right_reading_is_not_lost_to_a_slightly_likelier_mistake():
    exercise = Exercise("", ("there is no milk in the fridge",))
    readings = {"there is no any milk in the fridge": 20, "there is not any milk in the fridge": 22}
    nbest = tuple(Hypothesis(text, 9, 9, cost, ctc_cost=3) for text, cost in readings.items())
    assert verdict(nbest, exercise).accept


def test_a_courses_pronunciation_counts_for_both_listeners(recognizer, say):
    exercise, sound = Exercise("", ("two tickets to thxq please",)), say("two tickets to toon please")
    told = replace(exercise, pronunciations={"thxq": [("T", "UW", "N")]})
    assert recognizer.recognize(sound, told)[0].text == "two tickets to thxq please"
    assert recognizer.recognize(sound, exercise)[0].text != "two tickets to thxq please"


def test_an_unlisted_answer_is_helped_by_the_exercises_words(recognizer, examples):
    recording = examples / "recordings/Anna/frag_die_rechnung.opus"
    assert recognizer.recognize(recording, Exercise("", ("can i have the bill",)))[0].text == "i would like the bill"


@pytest.mark.parametrize(("listed", "said"), [("it is cold", "it's cold"), ("i'm at home", "i am at home")])
def test_a_contraction_is_as_likely_as_the_listed_form(recognizer, say, listed, said):
    best = recognizer.recognize(say(said), Exercise("", (listed,)))[0]
    assert (best.text, best.lm_cost < 2) == (said, True)


def test_a_slot_is_filled_with_what_was_said(recognizer, say):
    best = recognizer.recognize(say("my name is barbara"), make_exercise("Name?", ["My name is {a name}"]))[0]
    assert best.text == "my name is barbara"
    assert best.lm_cost < 2


def test_a_faint_second_voice_and_a_long_quiet_add_no_words(recognizer, say):
    learner = np.pad(say(MILK), (32000, 15 * 16000))
    other = np.resize(say("my father works at home"), len(learner)) * 10 ** (-25 / 20)
    assert recognizer.recognize(learner + other, Exercise("", (MILK,)))[0].text == MILK


@pytest.mark.parametrize("pitch", [110, 140, 190, 280])
def test_humming_is_no_speech(recognizer, pitch):
    time = np.linspace(0, 1, 16000)
    phase = 2 * np.pi * np.cumsum(pitch * (1 + 0.2 * np.sin(5 * time))) / 16000
    hum = sum(np.sin(n * phase) / (1 + (n * pitch / 300) ** 3) for n in range(1, 20)) * np.sin(np.pi * time) ** 0.5
    assert recognizer.recognize(np.pad(0.1 * hum, 8000), Exercise("", ("nine",)))[0].text == ""


def test_a_paragraph_in_several_pieces_is_checked_word_by_word(recognizer, say):
    lines = ["i would like a room for three nights", "my father works at home", MILK, "when is the next train"] * 4
    read = [*lines[:9], "my brother works at home", *lines[10:]]
    exercise = Exercise("", (" ".join(lines),), exact=True)
    nbest = recognizer.recognize(np.concatenate([say(line) for line in read]), exercise)
    assert nbest[0].words[-1].end > 32
    assert nbest[0].text == " ".join(read)
    at = " ".join(read).split().index("brother")
    assert [difference.heard_span for difference in verdict(nbest, exercise).feedback.differences] == [(at, at + 1)]


@pytest.mark.parametrize(
    ("folder", "count", "ceiling"),
    [
        ("speechocean762/test", 36, 22),
        ("other_voices/commonvoice", 24, 14),
        ("other_voices/librispeech", 24, 6),
        ("other_voices/accents", 4, 10),
    ],
)
def test_word_errors_on_real_speech(recognizer, real_data, folder, count, ceiling):
    utterances = read_data_dir(real_data / folder)
    sample = utterances[:: len(utterances) // count][:count]
    heard = {utterance.id: recognizer.recognize(utterance.audio)[0].text for utterance in sample}
    assert word_errors({utterance.id: utterance.text for utterance in sample}, heard).total.wer < ceiling
