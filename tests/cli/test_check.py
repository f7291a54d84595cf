import numpy as np
import pytest
import soundfile

from callasr.cli.main import main

COURSE = """\
exercises:
  - prompt: "Frag: Ticket"
    responses: [a ticket to Grindelwald, a ticket to Thunersee]
pronunciations:
  Thunersee: T UW N ER Z EY
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "course.yaml").write_text(COURSE)
    soundfile.write("good.wav", np.sin(np.arange(8000) / 5), 8000)


def test_a_guessed_pronunciation_is_shown_but_is_no_problem(tmp_path, capsys):
    assert main(["check", "course.yaml", "."]) == 0
    printed = capsys.readouterr().out
    assert "1 prompt, 2 responses" in printed and "1 readable recording" in printed
    assert "  grindelwald: G R " in printed and "thunersee" not in printed
    (tmp_path / "lexicon.txt").write_text("grindelwald G R IH N D AH L V AA L T")
    assert main(["check", "course.yaml", "--lexicon", "lexicon.txt"]) == 0
    assert "Guessed" not in capsys.readouterr().out


def test_every_problem_is_listed_once(tmp_path, capsys):
    broken = COURSE.replace("pronunciations:", "  - prompt: a\n  - prompt: b\n    responses: (b\npronunciations:")
    (tmp_path / "course.yaml").write_text(broken)
    (tmp_path / "empty.wav").touch()
    (tmp_path / "a.csv").write_text(
        "Id,Prompt,Wavfile,language\n1,Frag: Ticket,good.wav,maybe\n2,Frag: Tiket,empty.wav,\n"
        "2,Frag: Ticket,good.wav,\n3,Frag: Ticket,gone.wav,\n"
    )
    assert main(["check", "a.csv", "missing", "--course", "course.yaml"]) == 1
    *_, problems, count = capsys.readouterr().out.strip().split("\n\n")
    places = sorted(problem.partition(": ")[0] for problem in problems.splitlines())
    assert places == [
        *(f"a.csv, line {n}" for n in (2, 3, 3, 4, 5)),
        "course.yaml, line 4",
        "course.yaml, line 6",
        "missing",
    ]
    assert count == "8 problems found."


def test_a_command_is_reported_and_not_run(tmp_path, capsys):
    (tmp_path / "wav.scp").write_text("a touch ran; cat good.wav |\nb gone.wav\n")
    assert main(["check", "."]) == 1
    printed = capsys.readouterr().out
    assert "--allow-commands" in printed and "gone.wav" in printed
    assert not (tmp_path / "ran").exists()


def test_recordings_whose_names_give_no_prompt_are_named(examples, capsys):
    assert main(["check", ".", str(examples / "recordings"), "--course", str(examples / "cafe.yaml")]) == 1
    assert "--guess-prompts.\n  good\n\n1 problem found" in capsys.readouterr().out


@pytest.mark.parametrize(
    "header",
    ["Id,Prompt,Text,Meaning", "Id,Task,RecResult,Notes", "Id,Prompt,RecResult,Meaning", "Id,Prompt,RecResult"],
)
def test_a_wrong_header_is_the_only_problem_of_its_sheet(header, examples, tmp_path, capsys):
    (tmp_path / "a.csv").write_text(f"{header}\n" + "".join(f"{n},Frag: Ticket,a ticket,correct\n" for n in range(3)))
    assert main(["check", "a.csv", "--course", str(examples / "cafe.yaml")]) == 1
    printed = capsys.readouterr().out
    assert "a.csv, line 1: " in printed and "1 problem found" in printed


def test_a_sheet_is_checked_as_a_course_and_its_numbers_are_shown(tmp_path, capsys):
    (tmp_path / "course.csv").write_text("Prompt,Responses,Mistakes\nWann?,At 7:15,at quarter after seven\n")
    (tmp_path / "answers.csv").write_text("Id,Prompt,RecResult\n1,Wann?,at seven\n")
    assert main(["check", "answers.csv", "course.csv"]) == 0
    printed = capsys.readouterr().out
    assert "course.csv: 1 prompt" in printed and "answers.csv: 1 answer" in printed
    assert "  At 7:15\n    seven fifteen | quarter past seven | " in printed and "| quarter after" not in printed


@pytest.mark.parametrize(
    ("responses", "question"),
    [
        ("[No, thank you]", 'Did you mean one? Then put it in quotes: ["No, thank you"]'),
        ("[a tea, please]", "Did you mean one?"),
        ("[If it rains, I will read]", "Did you mean one?"),
        ("My name is [your name]", "Did you mean a slot"),
        ('["No, thank you", Nope]', None),
        ("[yes, no]", None),
        ("[Hello, Hi]", None),
        ("[the bill, the check]", None),
    ],
)
def test_a_likely_slip_is_asked_about(responses, question, tmp_path, capsys):
    (tmp_path / "course.yaml").write_text(f"- prompt: p\n  responses: {responses}")
    assert main(["check", "course.yaml"]) == 0
    printed = capsys.readouterr().out
    assert question in printed if question else "Questions" not in printed
