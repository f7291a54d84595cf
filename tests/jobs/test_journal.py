import random
from dataclasses import replace

import pytest

from callasr.errors import AudioError, KaldiError
from callasr.jobs import Jobs
from callasr.jobs.journal import open_journal, resumable_map
from callasr.jobs.recordings import map_recordings
from callasr.records import Exercise, Hypothesis, NBest, Utterance, Word


@pytest.fixture
def utterances(tmp_path):
    for name in "abcd":
        (tmp_path / f"{name}.wav").write_text(name)
    return [Utterance(name, tmp_path / f"{name}.wav") for name in "abcd"]


def hear(utterance):
    if not utterance.audio.exists():
        raise AudioError("gone")
    return (Hypothesis(utterance.audio.read_text(), 1 / 3, float("inf"), words=(Word("é\n", 0.1),)),)


@pytest.fixture
def run(tmp_path):
    """Give the results and the ids that were worked on. The journal stays, as if the run had then been killed."""

    def run(utterances, settings="the same"):
        worked = []

        def work(utterance):
            worked.append(utterance.id)
            return hear(utterance)

        with pytest.raises(KeyboardInterrupt), open_journal(tmp_path / "out") as journal:
            results = list(map_recordings(work, utterances, NBest, Jobs(1), journal, settings))
            raise KeyboardInterrupt
        return results, "".join(worked)

    return run


def test_only_what_is_new_or_changed_is_worked_on(run, utterances):
    a, b, c, d = utterances
    assert run([a, c])[1] == "ac"
    assert run(utterances) == (list(map(hear, utterances)), "bd")
    a.audio.write_text("A")
    changed = [a, replace(b, exercise=Exercise("p", ("yes",))), replace(c, end=1.0), replace(d, id="renamed")]
    assert run(changed) == (list(map(hear, changed)), "abc")
    assert run(utterances, "other settings")[1] == "abcd"


def test_other_code_starts_again(run, utterances, monkeypatch):
    run(utterances)
    monkeypatch.setattr("callasr.jobs.journal._code_digest", lambda: "upgraded")
    assert run(utterances)[1] == "abcd"


def test_a_damaged_or_torn_entry_is_worked_out_again(run, utterances, tmp_path):
    whole = run(utterances)[0]
    journal = tmp_path / ".out.resume"
    journal.write_bytes(journal.read_bytes().replace(b'"text":"b"', b'"text":"x"')[:-9])
    assert run(utterances) == (whole, "bd")
    assert run(utterances) == (whole, "")


def test_an_unreadable_recording_is_tried_again(run, utterances):
    utterances[1].audio.unlink()
    assert isinstance(run(utterances)[0][1], AudioError)
    assert run(utterances)[1] == "b"


@pytest.mark.parametrize("seed", range(20))
def test_any_finished_part_gives_the_same_results_and_success_leaves_nothing(seed, tmp_path):
    draw = random.Random(seed)
    items = draw.choices(range(12), k=draw.randrange(20))
    with pytest.raises(KeyboardInterrupt), open_journal(tmp_path) as journal:
        list(resumable_map(hex, draw.sample(range(12), draw.randrange(13)), str, Jobs(1), journal, str))
        raise KeyboardInterrupt
    with open_journal(tmp_path) as journal:
        assert list(resumable_map(hex, items, str, Jobs(1), journal, str, draw.randint(1, 5))) == list(map(hex, items))
    assert not list(tmp_path.iterdir())


def test_a_decoder_that_dies_is_tried_once_more(utterances):
    deaths = {"a": 1, "b": 2}

    def work(utterance):
        deaths[utterance.id] -= 1
        if deaths[utterance.id] >= 0:
            raise KaldiError("It died.")
        return utterance.id

    results = map_recordings(work, utterances, str, Jobs(1))
    assert next(results) == "a"
    with pytest.raises(KaldiError, match=r"b\.wav failed twice\. It died"):
        next(results)
