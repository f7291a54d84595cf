import shutil
import subprocess
import sys

import pytest

from callasr import Assessor, CallasrError, Course, Judge
from callasr.assessor import Submissions, assess_all
from callasr.assessor.prompts import read_prompted
from callasr.cli.main import main
from callasr.course import Exercise
from callasr.formats.sheet import read_sheet, write_sheet
from callasr.formats.verdicts import read_recordings, read_verdicts, write_verdicts

COFFEE, TABLE = "Frag: einen Kaffee mit Milch", "Frag: einen Tisch für drei Personen"
RIGHT, WRONG = "can i have a coffee with milk please", "i would like a table for two people"


@pytest.fixture
def assess(examples, tmp_path):
    """Run the command, and give its exit status and the named columns of its output."""

    def run(source, *options, columns=("Id", "Accept"), output=tmp_path / "out" / "verdicts.tsv"):
        status = main(list(map(str, ["assess", source, "--course", examples / "cafe.yaml", "-o", output, *options])))
        rows = read_sheet(output).rows if output.suffix == ".tsv" and output.exists() else []
        return status, [tuple(row[column] for column in columns) for row in rows]

    return run


def test_text_is_judged_in_order_without_the_recogniser(examples, tmp_path):
    sheet, output = tmp_path / "in.tsv", tmp_path / "out.tsv"
    write_sheet(sheet, ["Id", "Prompt", "RecResult"], [["9", TABLE, WRONG], ["007", COFFEE, RIGHT], ["1", COFFEE, ""]])
    script = "import sys; from callasr.cli.main import main; main(); print(*sys.modules)"
    arguments = ["assess", sheet, "--course", examples / "cafe.yaml", "-o", output]
    modules = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True).stdout.split()
    assert not {"torch", "av", "callasr.asr.model", "callasr.kaldi.programs"} & set(modules)
    assert [(row["Id"], row["Accept"], row["Kind"]) for row in read_sheet(output).rows] == [
        ("9", "reject", "meaning"),
        ("007", "accept", ""),
        ("1", "reject", "no speech"),
    ]


def test_the_one_best_stays_beside_the_selected_hypothesis(assess, examples, tmp_path):
    sheet, judge = tmp_path / "in.tsv", tmp_path / "judge"
    write_sheet(sheet, ["Id", "Prompt", "Rank", "RecResult"], [["1", COFFEE, 1, "a toffee"], ["1", COFFEE, 2, RIGHT]])
    main(["train-judge", "--course", str(examples / "cafe.yaml"), "--method", "lookup", "-o", str(judge)])
    assert assess(sheet, "--judge", judge, columns=["RecResult", "OneBest"]) == (0, [(RIGHT, "a toffee")])


def test_jobs_do_not_change_the_verdicts(assess, examples, monkeypatch):
    monkeypatch.setattr("callasr.assessor.batch._WRITTEN_AT_ONCE", 4)
    monkeypatch.setattr("callasr.assessor.batch._FEWEST_FOR_WORKERS", 4)
    alone, shared = (
        assess(examples / "answers.tsv", "--nj", nj, columns=["Id", "Probability", "Feedback"]) for nj in (1, 2)
    )
    assert alone == shared
    assert len(alone[1]) == 18


@pytest.mark.parametrize(("prompt", "message"), [("Frag: Kaffee", "The nearest is"), ("", "has no Prompt")])
def test_a_bad_prompt_is_found_before_the_model_is_opened(assess, tmp_path, capsys, prompt, message):
    write_sheet(tmp_path / "in.tsv", ["Id", "Prompt", "Wavfile"], [["1", COFFEE, "a.wav"], ["2", prompt, "b.wav"]])
    assert assess(tmp_path / "in.tsv", "--model", tmp_path / "missing") == (1, [])
    error = capsys.readouterr().err
    assert "in.tsv, line 3" in error
    assert message in error


@pytest.mark.parametrize("name", ["in.csv", "a.wav"])
def test_an_input_is_never_overwritten(assess, tmp_path, capsys, name):
    write_sheet(tmp_path / "in.csv", ["Id", "Prompt", "Wavfile"], [["1", COFFEE, "a.wav"]])
    (tmp_path / "a.wav").write_text("sound")
    before = (tmp_path / name).read_text()
    assert assess(tmp_path / "in.csv", output=tmp_path / name)[0] == 1
    assert "would be overwritten" in capsys.readouterr().err
    assert (tmp_path / name).read_text() == before


@pytest.mark.parametrize("name", ["", "file/verdicts.tsv"])
def test_an_output_that_cannot_be_written_is_found_first(assess, examples, tmp_path, capsys, name):
    (tmp_path / "file").touch()
    assert assess(examples / "recordings", "--model", tmp_path / "missing", output=tmp_path / name)[0] == 1
    assert "no file can be written here" in capsys.readouterr().err


def test_prompts_and_learners_come_from_the_names_of_files_and_folders(examples, tmp_path):
    expected = {
        "Anna/frag_die_rechnung": ("Frag: die Rechnung", "Anna"),
        "Ben/03": ("", "Ben"),
        "Frag Wo sind die Toiletten/Cem": ("Frag: Wo sind die Toiletten?", "Cem"),
        "Frag zwei Gläser Wasser/Dana/take 2": ("Frag: zwei Gläser Wasser", "Dana"),
    }
    for name in expected:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / f"{name}.wav").touch()
    course = Course.load(examples / "cafe.yaml")
    assert {a.id: (a.prompt, a.speaker) for a in Submissions.read(tmp_path, course).answers} == expected
    assert {a.prompt for a in Submissions.read(tmp_path, course, prompt=COFFEE.lower()).answers} == {COFFEE}
    assert {a.prompt for a in Submissions.read(tmp_path, Course([course.find(TABLE)])).answers} == {TABLE}


@pytest.mark.parametrize(
    ("name", "prompt", "learner"),
    [
        ("Anna Meier - Frag zwei Gläser", "Frag: zwei Gläser", "Anna Meier"),
        ("03_frag_zwei_glaeser_ben", "Frag: zwei Gläser", "ben"),
        ("Schüler 1 - Frag zwei Gläser (2)", "Frag: zwei Gläser", "Schüler 1"),
        ("Frag zwei Gläser - Schüler 2", "Frag: zwei Gläser", "Schüler 2"),
        ("s1043_frag_zwei_gläser_2", "Frag: zwei Gläser", "s1043"),
        ("frag_zwei_gläser_1043", "Frag: zwei Gläser", "1043"),
        ("Anne-Marie O'Neill, Frag zwei Gläser 2027-01-02 14.05", "Frag: zwei Gläser", "Anne-Marie O'Neill"),
        ("Anna M. - Frag zwei Gläser", "Frag: zwei Gläser", "Anna M."),
        ("Frag zwei Gläser (van der Berg)", "Frag: zwei Gläser", "van der Berg"),
        ("प्रिया शर्मा - Frag zwei Gläser", "Frag: zwei Gläser", "प्रिया शर्मा"),
        ("FragZweiGlaser", "Frag: zwei Gläser", None),
        ("Frag zwei Gläser Wasser - Kopie (2)", "Frag: zwei Gläser Wasser", None),
        ("Zahl 1 (2)", "Zahl 1", None),
        ("schon", "schon", None),
        ("schoen", "schön", None),
        ("7", "7", None),
        ("Recording 7", "", None),
        ("Sag ja", "", None),
    ],
)
def test_a_name_may_hold_more_than_the_prompt(tmp_path, name, prompt, learner):
    prompts = ["Frag: zwei Gläser", "Frag: zwei Gläser Wasser", "Zahl 1", "Zahl 12", "schon", "schön", "7"]
    course = Course(Exercise(prompt, ("yes",)) for prompt in [*prompts, "Sag: Ja!", "Sag: Ja?"])
    (tmp_path / f"{name}.m4a").touch()
    assert [(a.prompt, a.speaker) for a in Submissions.read(tmp_path, course).answers] == [(prompt, learner)]


@pytest.mark.parametrize(
    "learners",
    [
        {"17 - Zahl 1": "17", "17 - Zahl 2": "17", "18 - Zahl 1": "18"},
        {"01 Anna Zahl 1": "Anna", "02 Anna Zahl 2": "Anna", "01 Ben Zahl 1": "Ben"},
    ],
)
def test_a_leading_number_may_count_learners_or_exercises(tmp_path, learners):
    for name in learners:
        (tmp_path / f"{name}.wav").touch()
    course = Course(Exercise(f"Zahl {number}", ("yes",)) for number in (1, 2))
    assert {answer.id: answer.speaker for answer in Submissions.read(tmp_path, course).answers} == learners


def test_the_input_s_own_folder_may_name_the_prompt(examples, tmp_path):
    (folder := tmp_path / "Frag die Rechnung").mkdir()
    (folder / "Anna.wav").touch()
    for path in (folder, folder / "Anna.wav"):
        [utterance] = read_prompted(path, Course.load(examples / "cafe.yaml"))
        assert (utterance.exercise.prompt, utterance.speaker) == ("Frag: die Rechnung", "Anna")


def test_exercises_that_share_a_prompt_are_named_by_their_ids(tmp_path):
    course = Course(Exercise("What is it?", (f"it is a {name}",), id=name) for name in ("cat", "dog"))
    rows = [[1, "What is it?", "cat", "it is a cat"], [2, "dog", "", "it is a cat"]]
    write_sheet(tmp_path / "in.tsv", ["Id", "Prompt", "ExerciseId", "RecResult"], rows)
    verdicts = assess_all(Submissions.read(tmp_path / "in.tsv", course), judge=Judge.train(course, method="lookup"))
    write_verdicts(tmp_path / "out.tsv", verdicts)
    assert [(v.answer.prompt, v.answer.exercise.id, v.accept) for v in read_verdicts(tmp_path / "out.tsv")] == [
        ("What is it?", "cat", True),
        ("What is it?", "dog", False),
    ]
    assert [answer.exercise.id for answer in Submissions.read(tmp_path / "out.tsv", course).answers] == ["cat", "dog"]
    (tmp_path / "dog.wav").touch()
    assert read_prompted(tmp_path, course)[0].exercise.id == "dog"


def test_each_row_is_judged_by_what_it_has(assess, spoken, tmp_path):
    rows = [[1, COFFEE, spoken[RIGHT], ""], [2, COFFEE, "", RIGHT], [3, COFFEE, "", ""], [4, COFFEE, "gone.wav", RIGHT]]
    write_sheet(tmp_path / "in.tsv", ["Id", "Prompt", "Wavfile", "RecResult"], rows)
    assert assess(tmp_path / "in.tsv", columns=["RecResult", "Kind"]) == (
        0,
        [(RIGHT, ""), (RIGHT, ""), ("", "no speech"), (RIGHT, "")],
    )


def test_another_recogniser_s_ids_are_checked_before_the_model_is_opened(assess, examples, tmp_path, capsys):
    (tmp_path / "other.txt").write_text("x the bill\n")
    options = "--transcripts", tmp_path / "other.txt", "--model", tmp_path / "missing"
    assert assess(examples / "recordings", *options) == (1, [])
    assert "none of the answers' ids" in capsys.readouterr().err


def test_a_data_dir_gives_its_prompts(examples, tmp_path):
    (tmp_path / "wav.scp").write_text("b b.wav\na a.wav\n")
    (tmp_path / "utt2prompt").write_text(f"a {COFFEE}\n")
    answers = Submissions.read(tmp_path, Course.load(examples / "cafe.yaml"), prompt=TABLE).answers
    assert [(answer.id, answer.prompt) for answer in answers] == [("b", TABLE), ("a", COFFEE)]


def test_an_unreadable_recording_is_named_and_the_others_are_judged(assess, spoken, tmp_path, capsys):
    (tmp_path / "broken.wav").write_text("not a sound")
    rows = [["c", TABLE, spoken[WRONG]], ["b", COFFEE, "broken.wav"], ["a", COFFEE, spoken[RIGHT]]]
    write_sheet(tmp_path / "in.tsv", ["Id", "Prompt", "Wavfile"], rows)
    assert assess(tmp_path / "in.tsv", columns=["Id", "RecResult", "Accept", "Kind"]) == (
        1,
        [("c", WRONG, "reject", "meaning"), ("b", "", "reject", "unreadable"), ("a", RIGHT, "accept", "")],
    )
    assert "broken.wav: this is not a recording" in capsys.readouterr().err
    assert "\tNot judged: this is not a recording" in (tmp_path / "out" / "verdicts.tsv").read_text()


def test_a_prompt_is_guessed_only_on_request(assess, spoken, tmp_path, capsys):
    for learner, text in [("Anna", RIGHT), ("Ben", WRONG)]:
        (tmp_path / "class" / learner).mkdir(parents=True)
        shutil.copy(spoken[text], tmp_path / "class" / learner / "1.wav")
    assert assess(tmp_path / "class") == (1, [])
    assert "--guess-prompts.\n  Anna/1\n  Ben/1\n" in capsys.readouterr().err
    status, rows = assess(tmp_path / "class", "--guess-prompts", columns=["Speaker", "Prompt", "Accept", "Feedback"])
    assert (status, [row[:3] for row in rows]) == (0, [("Anna", COFFEE, "accept"), ("Ben", TABLE, "reject")])
    assert all(row[3].startswith("The prompt was guessed") for row in rows)
    assert read_recordings(tmp_path / "out" / "verdicts.tsv")["Ben/1"].audio.samefile(tmp_path / "class/Ben/1.wav")


def test_an_assessor_takes_a_recording_or_text_but_not_both(examples, spoken):
    with Assessor(str(examples / "cafe.yaml")) as assessor:
        assert assessor.assess(COFFEE, str(spoken[RIGHT])).accept
        with spoken[WRONG].open("rb") as file:
            assert assessor.assess(TABLE, file).selected.text == WRONG
        assert not assessor.assess(TABLE, text=WRONG).accept
        with pytest.raises(CallasrError, match="either audio or text"):
            assessor.assess(COFFEE, spoken[RIGHT], text=RIGHT)


def test_python_takes_every_path_as_a_string(examples, tmp_path):
    write_sheet(tmp_path / "in.tsv", ["Id", "Prompt", "Wavfile"], [["1", COFFEE, "Anna/frag_die_rechnung"]])
    course, answers = str(examples / "cafe.yaml"), str(examples / "answers.tsv")
    spoken = Submissions.read(str(tmp_path / "in.tsv"), course, audio_dir=str(examples / "recordings"))
    assert spoken.recordings["1"].audio == examples / "recordings/Anna/frag_die_rechnung.opus"
    verdicts = assess_all(Submissions.read(answers, course), transcripts=[answers])
    assert verdicts[0].answer.others == (verdicts[0].answer.nbest,)
