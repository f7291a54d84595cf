import pytest

from callasr.cli.main import main
from callasr.course import Course
from callasr.judge.base import Judge

SHEET = """\
Id,Prompt,RecResult,language,meaning
1,Frag: Karte,a map please,correct,correct
2,Frag: Karte,a maps please,incorrect,correct
3,Frag: Karte,a map,,
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "course.yaml").write_text('exercises:\n- prompt: "Frag: Karte"\n  responses: [a map please]\n')
    (tmp_path / "class.csv").write_text(SHEET)
    (tmp_path / "typo.csv").write_text(SHEET.replace("2,Frag: Karte", "2,Frag: Karten"))
    (tmp_path / "unlabelled.csv").write_text("Id,Prompt,RecResult\n1,Frag: Karte,a map\n")
    (tmp_path / "whisper.txt").write_text("1 A map, please.\n2 A maps, please.\n")
    (tmp_path / "conf.yaml").write_text("judge:\n  rules: {system: 2, generations: 5}\n")
    (tmp_path / "flat.yaml").write_text("judge:\n  system: 2\n")


def train(*arguments):
    return main(["train-judge", *arguments, "--course", "course.yaml", "--method", "rules", "-o", "judge"])


def test_transcripts_and_settings_reach_the_method():
    assert train("class.csv", "--transcripts", "whisper.txt", "--config", "conf.yaml") == 0
    rules = Judge.load("judge", Course.load("course.yaml")).rules
    assert {count: found.bigrams for count, found in rules.items()} == {1: [], 2: []}


def test_the_verdicts_that_the_labels_change_are_named(tmp_path, capsys):
    (tmp_path / "more.csv").write_text(SHEET + "4,Frag: Karte,a chart please,correct,\n5,Frag: Karte,a chart,,\n")
    assert main(["train-judge", "more.csv", "--course", "course.yaml", "-o", "judge"]) == 0
    told = capsys.readouterr().err
    assert "change 2 of 5 verdicts, 1 of them on rows without a label" in told
    assert '4 is now accepted: "a chart please"' in told


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["typo.csv"], 'line 3: the course has no prompt "Frag: Karten". The nearest is "Frag: Karte"'),
        (["unlabelled.csv"], "no language or meaning column"),
        (["class.csv", "--config", "flat.yaml"], "below their method's name"),
        ([], "learns from labelled answers"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(arguments, message, capsys, tmp_path):
    assert train(*arguments) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "judge").exists()
