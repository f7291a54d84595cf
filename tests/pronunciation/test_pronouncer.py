import numpy as np
import pytest

from callasr.asr.listening.listeners import Listeners
from callasr.asr.model import Model
from callasr.audio import read_audio
from callasr.errors import UnscoredError
from callasr.pronunciation.pronouncer import Pronouncer
from callasr.pronunciation.sounds import weakest_phone

TABLE, COFFEE = "i would like a table for two people", "can i have a coffee with milk please"


@pytest.fixture(scope="module")
def pronouncer():
    return Pronouncer()


@pytest.fixture(scope="module")
def against(pronouncer, spoken):
    pieces = list(Listeners(Model.load()).hear([read_audio(spoken[TABLE])]))
    return lambda text, **options: pronouncer.score_pieces(lambda: pieces, text, **options)


def test_clear_speech_is_not_marked(against):
    scores = against(TABLE)
    assert scores.total > 8
    assert {(word.status, word.marked) for word in scores.words} == {("said", False)}


@pytest.mark.parametrize(("said", "written", "phone"), [("table", "cable", "K"), ("like", "lake", "EY")])
def test_a_wrong_sound_is_marked_and_named(against, said, written, phone):
    (marked,) = (word for word in against(TABLE.replace(said, written)).words if word.marked)
    assert (marked.text, weakest_phone(marked).phone) == (written, phone)


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("i would like a small table for two people", [("small", "skipped")]),
        ("i would like a table for people", [("two", "added")]),
        (f"{TABLE} by the window", [("by", "skipped"), ("the", "skipped"), ("window", "skipped")]),
    ],
)
def test_a_skipped_or_added_word_is_named_and_leaves_the_others_as_they_were(against, text, changed):
    words, plain = against(text).words, against(TABLE).words
    assert [(word.text, word.status) for word in words if word.status != "said"] == changed
    assert {word for word in words if word.status == "said"} <= set(plain)


@pytest.mark.parametrize("text", [COFFEE, "yes", "the cat sat on a mat " * 500])
def test_another_text_is_refused(against, text):
    with pytest.raises(UnscoredError, match=f'does not match the recording, which says "{TABLE}"'):
        against(text)


def test_given_pronunciations_are_used(against):
    scores = against(TABLE.replace("table", "tbl"), pronunciations={"tbl": [("T", "EY", "B", "AH", "L")]})
    assert " ".join(phone.phone for phone in scores.words[4].phones) == "T EY B AH L"


def test_silence_is_refused(pronouncer):
    with pytest.raises(UnscoredError, match="no speech"):
        pronouncer.score(np.zeros(16000, np.float32), TABLE)


def test_a_long_recording_is_followed_past_a_skipped_sentence(pronouncer, spoken):
    table, coffee = (np.pad(read_audio(spoken[text]), (0, 400_000))[:400_000] for text in (TABLE, COFFEE))
    text = f"{TABLE}. {COFFEE}. Nobody reads this sentence. {TABLE}."
    scores = pronouncer.score(np.concatenate([table, coffee, table]), text)
    assert [word.text for word in scores.words if word.status != "said"] == ["nobody", "reads", "this", "sentence"]
    assert scores.pauses == (
        (scores.words[7].end, scores.words[8].start),
        (scores.words[15].end, scores.words[20].start),
    )
    assert scores.words[-1].end == pytest.approx(scores.words[7].end + 50, abs=0.1)
