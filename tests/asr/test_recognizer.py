"""The bundled model, on synthetic speech."""

import numpy as np
import psutil
import pytest

from callasr import CallasrError, Course, Recognizer
from callasr.errors import KaldiError

ROOM = "Frag: Zimmer für 3 Nächte"
RIGHT = "i would like a room for three nights"


@pytest.fixture(scope="module")
def recognizer(demo_course):
    with Recognizer(course=Course.load(demo_course)) as recognizer:
        yield recognizer


@pytest.mark.parametrize(
    "text", [RIGHT, "i need room for three nights", "can i have a room for five nights", "my father works at home"]
)
def test_mistakes_and_speech_off_the_script_survive(recognizer, say, text):
    assert recognizer.recognize(say(text), ROOM)[0].text == text


def test_the_prompt_makes_its_own_answer_cheaper(recognizer, say):
    own, none, other = (recognizer.recognize(say(RIGHT), p)[0].lm_cost for p in (ROOM, None, "Frag: Weg zum Bahnhof"))
    assert own < none < other


@pytest.mark.parametrize("level", [0, 1e-4, 0.01, 0.3])
@pytest.mark.parametrize("length", [320, 48000])
def test_silence_and_noise_give_no_words(recognizer, level, length):
    noise = level * np.random.default_rng(0).standard_normal(length)
    assert recognizer.recognize(noise, ROOM)[0].text == ""


def test_a_pause_loses_no_words_and_shows_in_the_times(recognizer, say):
    first, second = say("i would like a room"), say("for three nights")
    best = recognizer.recognize(np.concatenate([first, np.zeros(3 * 16000), second]), ROOM)[0]
    assert best.text == RIGHT
    sound_ends, sound_resumes = np.flatnonzero(abs(first) > 0.005)[-1], np.flatnonzero(abs(second) > 0.005)[0]
    assert best.words[4].end == pytest.approx(sound_ends / 16000, abs=0.2)
    assert best.words[5].start == pytest.approx((len(first) + sound_resumes) / 16000 + 3, abs=0.2)
    assert all(word.start < word.end and 0.5 < word.confidence <= 1 for word in best.words)


def test_a_recording_longer_than_the_encoders_window_is_decoded_whole(recognizer, say):
    repeats = 70 * 16000 // len(say(RIGHT))
    assert recognizer.recognize(np.tile(say(RIGHT), repeats))[0].text.count("room for three nights") == repeats


def test_a_dead_decoder_is_replaced(recognizer, say):
    before = recognizer.recognize(say(RIGHT))
    decoder = psutil.Process(recognizer._decoder._search._process.pid)
    decoder.kill()
    while decoder.status() != psutil.STATUS_ZOMBIE:
        pass
    assert recognizer.recognize(say(RIGHT)) == before


def test_a_decoder_that_dies_at_work_is_reported_with_its_log(recognizer, say):
    with pytest.raises(KaldiError, match=r"(?s)latgen-faster-mapped.*mismatch"):
        recognizer._decoder._search.lattice(np.zeros((5, 3), np.float32))
    assert recognizer.recognize(say(RIGHT))[0].text == RIGHT


def test_an_unknown_prompt_is_an_error(recognizer, say):
    with pytest.raises(CallasrError, match="nearest"):
        recognizer.recognize(say(RIGHT), "Frag: Zimmer für 4 Nächte")
