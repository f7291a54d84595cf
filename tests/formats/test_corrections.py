from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.errors import InputError
from callasr.formats.corrections import (
    COLUMNS,
    apply_corrections,
    corrected,
    gather_corrections,
    judge_accepted,
    read_corrections,
    row_for,
    training_answers,
)
from callasr.formats.sheet import write_sheet
from callasr.records import Answer, Feedback, Hypothesis, Label, Utterance, Verdict

RIGHT, FAULTY, OFF_TOPIC = Label(True, True), Label(False, True), Label(False, False)
ADVICE = Feedback("meaning", "Meaning: wrong number.", "two teas", "three teas")


def judged(name="anna/1", heard="two teas", prompt="Frag: drei Tee", accept=False):
    answer = Answer(name, prompt, (Hypothesis(heard),))
    return Verdict(answer, accept, 0.9 if accept else 0.1, answer.nbest[0], None if accept else ADVICE)


def mark(verdict, label, recording=None, day=1, said=""):
    return replace(row_for(verdict, recording), label=label, said=said, marked=f"2027-01-{day:02}T10:00:00.000Z")


def saved(path, *marks):
    write_sheet(path, COLUMNS, [each.cells for each in marks])
    return path


@pytest.fixture
def record(tmp_path):
    def record(name, content):
        (tmp_path / name).write_text(content)
        return Utterance(name, tmp_path / name)

    return record


def test_a_mark_follows_the_recording_and_not_its_name_or_words(record):
    marks = [mark(judged(), RIGHT, record("1.wav", "first take"), said="Three teas!")]
    recordings = {"renamed": record("2.wav", "first take"), "anna/1": record("1.wav", "second take")}
    renamed, recorded_again = apply_corrections([judged("renamed", "to tease"), judged()], recordings, marks)
    assert (renamed.accept, renamed.teacher, renamed.feedback.heard) == (True, "overruled", "three teas")
    assert recorded_again == judged()


def test_parts_of_one_file_are_marked_apart(record):
    first, second = (replace(record("all.wav", "sound"), start=start, end=start + 2) for start in (0, 2))
    verdicts = apply_corrections(
        [judged("a"), judged("b")], {"a": first, "b": second}, [mark(judged("a"), RIGHT, first)]
    )
    assert [verdict.accept for verdict in verdicts] == [True, False]


def test_a_mark_outlives_its_recording(record):
    recording = record("1.wav", "sound")
    marks = [mark(judged(), RIGHT, recording)]
    recording.audio.unlink()
    assert apply_corrections([judged()], {"anna/1": recording}, marks)[0].accept


@pytest.mark.parametrize(
    ("changes", "applies"),
    [
        ({"prompt": "frag : drei Tee!"}, True),
        ({"prompt": "Frag: zwei Tee"}, False),
        ({"heard": "ten teas"}, False),
        ({"name": "ben/1"}, False),
    ],
)
def test_a_written_answer_is_known_by_its_id_prompt_and_words(changes, applies, caplog):
    assert apply_corrections([judged(**changes)], {}, [mark(judged(), RIGHT)])[0].accept == applies
    assert ("now has another prompt" in caplog.text) == (changes == {"prompt": "Frag: zwei Tee"})


def test_a_wrong_answer_that_was_misheard_as_right_gets_that_as_its_correction():
    verdict = judged(heard="three teas", accept=True)
    feedback = corrected(verdict, mark(verdict, FAULTY, said="three tea")).feedback
    assert (feedback.kind, feedback.heard, feedback.expected) == ("language", "three tea", "three teas")
    assert corrected(judged(), mark(judged(), OFF_TOPIC)).feedback == ADVICE


@given(st.booleans(), st.lists(st.sampled_from([RIGHT, FAULTY, OFF_TOPIC, None]), min_size=1))
def test_the_last_mark_decides_and_the_judges_verdict_is_never_lost(accept, labels):
    verdict = judged(accept=accept)
    for label in labels:
        verdict = corrected(verdict, mark(verdict, label))
    assert (judge_accepted(verdict), verdict.accept) == (accept, label.language if label else accept)
    assert row_for(verdict, None).label == label


@pytest.mark.parametrize("order", [(0, 1), (1, 0), (0, 1, 0)])
def test_exports_add_up_in_any_order(tmp_path, order):
    a, b, c = map(judged, "abc")
    exports = [
        saved(tmp_path / "first.tsv", mark(a, RIGHT), mark(b, RIGHT)),
        saved(tmp_path / "second.tsv", mark(b, None, day=2), mark(c, RIGHT, day=2)),
    ]
    for number in order:
        gather_corrections(tmp_path / "7b.tsv", [exports[number]])
    assert len(read_corrections(tmp_path / "7b.corrections.tsv")) == 3
    verdicts = apply_corrections([a, b, c], {}, gather_corrections(tmp_path / "7b.tsv"))
    assert [verdict.accept for verdict in verdicts] == [True, False, True]
    assert gather_corrections(tmp_path / "7c.tsv") == []


def test_an_export_of_the_first_release_still_counts(tmp_path, record):
    columns = ["Id", "Prompt", "RecResult", "Speaker", "Transcription", "language", "meaning"]
    write_sheet(
        tmp_path / "old.tsv",
        columns,
        [["anna/1", "Frag: drei Tee", "two teas", "", "three teas", "correct", "correct"]],
    )
    corrections = read_corrections(tmp_path / "old.tsv")
    assert apply_corrections([judged()], {"anna/1": record("1.wav", "sound")}, corrections)[0].accept
    assert training_answers(tmp_path / "old.tsv")[0].label == RIGHT


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [("Version", "2", "a newer callasr"), ("Marked", "Monday", "Write a time"), ("language", "so-so", "Write correct")],
)
def test_a_faulty_export_is_named_and_changes_nothing(tmp_path, column, cell, message):
    kept = saved(tmp_path / "7b.corrections.tsv", mark(judged(), RIGHT))
    before, cells = kept.read_text(), dict(zip(COLUMNS, mark(judged("b"), RIGHT).cells, strict=True))
    write_sheet(tmp_path / "export.tsv", COLUMNS, [list((cells | {column: cell}).values())])
    with pytest.raises(InputError, match=f"export.tsv, line 2: .*{message}"):
        gather_corrections(tmp_path / "7b.tsv", [tmp_path / "export.tsv"])
    assert kept.read_text() == before


def test_an_overruled_recording_teaches_only_with_its_words(tmp_path, record):
    marks = [
        mark(judged(), RIGHT, record("1.wav", "a")),
        mark(judged(), RIGHT, record("2.wav", "b"), said="three teas"),
        mark(judged(), OFF_TOPIC, record("3.wav", "c")),
        mark(judged("typed"), RIGHT),
    ]
    answers = training_answers(saved(tmp_path / "c.tsv", *marks))
    assert [(answer.label, answer.transcription) for answer in answers] == [
        (None, None),
        (RIGHT, "three teas"),
        (OFF_TOPIC, None),
        (RIGHT, None),
    ]
