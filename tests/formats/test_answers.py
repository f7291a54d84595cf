from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.errors import InputError
from callasr.formats.answers import read_answers
from callasr.formats.ctm import ctm_lines, parse_ctm, words_by_id
from callasr.formats.lexicon import read_lexicon
from callasr.formats.nbest import write_nbest
from callasr.formats.recognitions import read_recognitions
from callasr.formats.verdicts import read_recordings, read_verdicts, write_verdicts
from callasr.records import (
    Answer,
    Difference,
    Feedback,
    Hypothesis,
    Label,
    PhoneScore,
    PronunciationScores,
    Utterance,
    Verdict,
    Word,
    WordScore,
)


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="a.csv"):
        (tmp_path / name).write_text(content)
        return tmp_path / name

    return saved


def texts(recognitions):
    return {name: [hypothesis.text for hypothesis in nbest] for name, nbest in recognitions.items()}


@pytest.mark.parametrize("labels", ["language;meaning", "FullyAcceptable;MeaningAcceptable"])
def test_answers_with_labels_and_speakers(labels, saved):
    path = saved(
        f"Id;Prompt;RecResult;Transcription;Wavfile;Speaker;{labels}\n"
        "007;p;3 Rooms.;three rooms*z;user-26_x.wav;;Correct;CORRECT\n"
        "8;p;NA;*silence;user-26_y.wav;Ann;incorrect;correct\n"
        "9;p;None;;z.wav;;;\n"
    )
    expected = [
        Answer(
            "007", "p", (Hypothesis("three rooms"),), (), "user-26", "three rooms", Label(True, True), f"{path}, line 2"
        ),
        Answer("8", "p", (Hypothesis("na"),), (), "Ann", "", Label(False, True), f"{path}, line 3"),
        Answer("9", "p", (Hypothesis("none"),), origin=f"{path}, line 4"),
    ]
    assert read_answers(path) == [replace(answer, typed=False) for answer in expected]


@pytest.mark.parametrize(
    ("rows", "typed"),
    [
        ("1,p,the bill,\n2,p,THE BILL,", [None, None]),
        ("1,p,the bill,\n2,p,The bill,", [True, True]),
        ("1,p,the bill,\n2,p,The bill.,a.wav", [None, False]),
    ],
)
def test_capitals_and_full_stops_show_that_people_typed_a_sheet(rows, typed, saved):
    assert [answer.typed for answer in read_answers(saved(f"Id,Prompt,RecResult,Wavfile\n{rows}\n"))] == typed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Id,Prompt,Answer\n1,p,a", 'line 1: there is no RecResult column, only "Id, Prompt, Answer"'),
        ("Id,Prompt,RecResult,language,meaning\n1,p,a,corect,correct", 'line 2: language is "corect"'),
        ("Id,Prompt,RecResult,language\n1,p,a,incorrect", "line 2: meaning is"),
        ("Id,Prompt,RecResult,Confidence\n1,p,a b c,1 1", "line 2: RecResult has 3 words"),
        ("Id,Prompt,RecResult,Confidence\n1,p,a,93", "line 2: .*between 0 and 1"),
        ("Id,Prompt,RecResult,Rank\n1,p,a,1\n1,p,b,1", "line 3: .*same Rank"),
        ("Id,Prompt,RecResult\n1,p," + "a " * 6000, "line 2: the answer is longer than 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(content, message, saved):
    with pytest.raises(InputError, match=message):
        read_answers(saved(content))


@pytest.mark.parametrize(
    "content",
    [
        "a TWO  ROOMS\nb\n",
        "Id,RecResult\na,2 rooms\nb,\n",
        "Id\tRecResult\na\ttwo rooms\nb\n",
        "Id,RecResult\na-1 TWO ROOMS \nb-1\n",
    ],
)
def test_any_recogniser_s_best(content, saved):
    assert texts(read_recognitions(saved(content))) == {"a": ["two rooms"], "b": [""]}


def test_a_cell_that_normalising_changes_is_kept_as_it_stood(saved):
    answers = read_answers(saved("Id\tPrompt\tRecResult\n1\tp\t a  room \n2\tp\ta room"))
    assert [(answer.nbest[0].text, answer.nbest[0].raw) for answer in answers] == [
        ("a room", " a  room "),
        ("a room", None),
    ]


def test_n_best_lists_come_in_the_order_of_rank(saved):
    expected = {"a": ["tea", "tee"], "b": ["no"]}
    assert texts(read_recognitions(saved("a-2 tee\na-1 tea\nb-1 no"))) == expected
    assert (
        texts(read_recognitions(saved("Id,Rank,RecResult\na,10,tee\nb,1,no\na,9,tea", "nbest.tsv").parent)) == expected
    )


def test_the_expected_ids_tell_ranks_from_plain_ids(saved):
    path = saved("ann-1 yes\nann-2 no\nbob-1 tea")
    assert list(read_recognitions(path, ids=["ann-1", "ann-2", "bob-1"])) == ["ann-1", "ann-2", "bob-1"]
    assert list(read_recognitions(path, ids=["ann", "bob"])) == ["ann", "bob"]


def test_confidences_follow_words_that_are_split_joined_or_dropped(saved):
    (best,) = read_recognitions(saved("Id;RecResult;Confidence\n1;[noise] 41 tee shirt now;0,1 0,2 0,3 0,3 0,5"))["1"]
    assert [(word.text, word.confidence) for word in best.words] == [
        ("forty", 0.2),
        ("one", 0.2),
        ("t-shirt", 0.3),
        ("now", 0.5),
    ]


def timed(words, cost):
    spoken = tuple(Word(text, n / 2, (n + 1) / 2, confidence / 1000) for n, (text, confidence) in enumerate(words))
    return Hypothesis(" ".join(word.text for word in spoken), cost / 4, -cost / 8, cost / 16, spoken)


WORDS = st.lists(st.tuples(st.sampled_from(["a", "i'd", "t-shirt", "<unk>"]), st.integers(0, 1000)), max_size=3)
NBESTS = st.lists(st.builds(timed, WORDS, st.integers(-9999, 9999)), min_size=1, max_size=3).map(tuple)


@given(st.dictionaries(st.sampled_from(["007", "=a b", "é/1"]), NBESTS))
def test_n_best_and_ctm_round_trips(tmp_path_factory, results):
    folder = tmp_path_factory.getbasetemp()
    write_nbest(folder / "round-trip-nbest.tsv", results.items())
    assert read_recognitions(folder / "round-trip-nbest.tsv") == results
    (path := folder / "round-trip.ctm").write_text(
        "".join(ctm_lines(name, best) for name, (best, *_) in results.items())
    )
    assert words_by_id(parse_ctm(path.read_text(), path)) == {
        name: list(nbest[0].words) for name, nbest in results.items() if nbest[0].words
    }
    assert texts(read_recognitions(path)) == {
        name: [nbest[0].text] for name, nbest in results.items() if nbest[0].words
    }


@pytest.mark.parametrize("name", ["verdicts.tsv", "verdicts.xlsx"])
def test_verdicts_round_trip(name, tmp_path):
    differences = (Difference((0, 0), (0, 1), "missing article"), Difference((0, 1), (1, 2), "wrong number"))
    feedback = Feedback("language", 'Try: "a room"', "rooms", "a room", differences)
    heard = (Hypothesis(""), Hypothesis("um rooms"))
    spoken = Answer("=1", "p", heard, (), "ann", "", Label(False, True), typed=False)
    verdicts = [
        Verdict(spoken, False, 1.25e-7, heard[1], feedback),
        Verdict(Answer("007", "p", (Hypothesis("none"),)), True, 0.75, Hypothesis("none"), teacher="overruled"),
    ]
    (audio := tmp_path / "a.wav").touch()
    write_verdicts(path := tmp_path / "out" / name, verdicts, {"=1": Utterance("=1", audio, 1.5, 2.0)})
    assert [replace(v, answer=replace(v.answer, origin=None)) for v in read_verdicts(path)] == verdicts
    ((name, recording),) = read_recordings(path).items()
    assert (name, recording.audio.resolve(), recording.start, recording.end) == ("=1", audio, 1.5, 2.0)


def test_pronunciation_survives_the_sheet(tmp_path):
    weak = WordScore("three", 0, 0, 4.1, (PhoneScore("TH", 0, 0, 0.4), PhoneScore("R", 0, 0, 1.8)), marked=True)
    words = weak, WordScore("o'clock", 0, 0, 0, status="skipped"), WordScore("um", 0, 0, 10, status="added")
    scores = PronunciationScores(6.5, 7, 8, 0, words, 92)
    heard = Hypothesis("three um", pronunciation=scores)
    write_verdicts(path := tmp_path / "out.tsv", [Verdict(Answer("1", "p", (heard,)), True, 1, heard)])
    assert read_verdicts(path)[0].pronunciation == scores


def test_another_system_s_verdicts(saved):
    verdicts = read_verdicts(saved("accept,ID\nACCEPT,1\nReject,2"))
    assert [(v.answer.id, v.accept, v.probability) for v in verdicts] == [("1", True, 1), ("2", False, 0)]
    with pytest.raises(InputError, match='line 2: Accept is ""'):
        read_verdicts(saved("Id,Accept\n1,"))


def test_every_file_of_the_task_loads(real_data):
    folder = real_data / "spokencall"
    sheets = {path.name: read_answers(path, require=["Prompt"]) for path in folder.glob("*.csv")}
    assert sorted(map(len, sheets.values())) == [299, 873, 995, 996, 1000, 1000, 1000, 5221, 5222, 5526]
    assert len({answer.speaker for answer in sheets["scst2_training_data_A_text.csv"]}) == 58
    outputs = {path.name: read_recognitions(path) for path in folder.glob("liulishuo_asr/*")}
    assert sorted(map(len, outputs.values())) == [995, 1000, 5221, 6090]
    assert outputs["2018_test_1best.hyp"].keys() == {answer.id for answer in sheets["scst2_testDataText.csv"]}


@pytest.mark.parametrize("numbers", ["", "1.0", "1", "5e-01", "0.99\t0.14\t1.0\t1.02"])
def test_a_lexicon_may_have_probabilities(numbers, saved):
    path = saved(f"!SIL {numbers} SIL\nmhm {numbers} spn\nChur\t{numbers}\tK UH1 R\n")
    assert read_lexicon(path) == {"chur": [("K", "UH", "R")]}
