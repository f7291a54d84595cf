import json

import pytest

from callasr.cli.main import main

GOLD = """\
Id\tFullyAcceptable\tMeaningAcceptable
1\tcorrect\tcorrect
2\tcorrect\tcorrect
3\tincorrect\tcorrect
4\tincorrect\tincorrect
"""


@pytest.fixture
def score(tmp_path, capsys):
    def run(verdicts, *options, gold=GOLD):
        (tmp_path / "gold.csv").write_text(gold)
        (tmp_path / "verdicts.tsv").write_text("Id\tAccept\n" + verdicts.replace(" ", "\t").replace(",", "\n"))
        status = main(["score", str(tmp_path / "verdicts.tsv"), "--gold", str(tmp_path / "gold.csv"), *options])
        return status, *capsys.readouterr()

    return run


def test_rows_pair_by_id(score):
    status, out, err = score("4 accept,3 reject,2 reject,1 accept", "--json")
    found = json.loads(out)
    assert (status, err) == (0, "")
    assert [found[name] for name in ("CA", "FR", "CR", "PFA", "GFA", "IRej", "D")] == [1, 1, 1, 0, 1, 0.25, 0.5]


def test_a_judge_that_accepts_everything_is_flagged(score):
    _, out, err = score("1 accept,2 accept,3 accept,4 accept", "--json")
    assert (json.loads(out)["D"], json.loads(out)["IRej_below_floor"]) == (None, True)
    assert "below 0.25" in err
    assert "no false rejects" in err


def test_an_id_without_gold_is_named_and_left_out(score):
    status, out, err = score("1 accept,2 accept,3 reject,4 reject,9 reject")
    assert status == 0
    assert out.splitlines()[3].split()[:2] == ["CR", "2"]
    assert '"9"' in err


def test_the_same_ids_of_another_set_are_refused(tmp_path, capsys):
    (tmp_path / "gold.csv").write_text("Id,Prompt,language,meaning\n1,Frag: Karte,correct,correct\n")
    for prompt, status in (("frag:  karte", 0), ("Frag: Zimmer", 1)):
        (tmp_path / "verdicts.csv").write_text(f"Id,Prompt,Accept\n1,{prompt},accept\n")
        assert main(["score", str(tmp_path / "verdicts.csv"), "--gold", str(tmp_path / "gold.csv")]) == status
    assert "most prompts differ" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("verdicts", "gold", "message"),
    [
        ("1 accept,2 accept,4 reject", GOLD, 'line 4: id "3" has no verdict'),
        ("1 accept,2 accept,3 reject,4 reject,4 accept", GOLD, "verdicts.tsv, line 6"),
        ("1 accept,2 accept,3 reject,4 reject", GOLD + "4\tcorrect\tcorrect\n", "gold.csv, line 6"),
        ("1 accept,2 accept,3 reject,4 reject,5 accept", GOLD + "5\t\t\n", "has no label"),
    ],
)
def test_missing_and_repeated_ids_are_errors(score, verdicts, gold, message):
    status, out, err = score(verdicts, gold=gold)
    assert (status, out) == (1, "")
    assert message in err


def test_a_teacher_s_corrections_are_not_credited_to_the_judge(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("Id,Accept,Teacher,language,meaning\n1,accept,overruled,correct,correct\n")
    assert main(["score", str(path), "--gold", str(path), "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert (scores["CA"], scores["FR"], scores["intervals"]) == (0, 1, {})
