import json
import random

import pytest

from callasr.cli.main import main
from callasr.kaldi.programs import run


@pytest.fixture
def wer(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def wer(files, *arguments, status=0):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(content)
        assert main(["wer", *arguments]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return wer


@pytest.mark.parametrize("missing", [0, 7])
def test_the_first_lines_are_those_of_compute_wer(missing, wer, tmp_path):
    rng = random.Random(missing)
    words = ["a", "w1", "forty-one", "forty", "one", "<unk>"]
    lines = [[f"u-{n} {' '.join(rng.choices(words, k=rng.randint(0, 14)))}\n" for n in range(1, 2001)] for _ in "rh"]
    ours = wer({"ref": "".join(lines[0]), "hyp": "".join(lines[1][missing:][::-1])}, "ref", "hyp")
    assert ours.startswith(run("compute-wer", "--text", "--mode=all", "ark:ref", "ark:hyp", cwd=tmp_path).decode())


def test_a_data_dir_against_a_decode_folder(wer):
    files = {
        "data/text": "a Forty-one T-shirts.\nb a red hat",
        "data/utt2spk": "a ann\nb bob",
        "out/nbest.tsv": "Id\tRank\tRecResult\na\t1\tforty one t-shirts\nb\t1\tred cat\nb\t2\tred hat\n",
    }
    assert wer(files, "data", "out", "--speakers", "--alignments").splitlines()[4:] == [
        "Oracle 16.67 [ 1 / 6, 0 ins, 1 del, 0 sub ]",
        "",
        "ann  0.00 [ 0 / 3, 0 ins, 0 del, 0 sub ]",
        "bob  66.67 [ 2 / 3, 0 ins, 1 del, 1 sub ]",
        "",
        "a ref  forty  one  t-shirts",
        "a hyp  forty  one  t-shirts",
        "a op   C      C    C",
        "b ref  a    red  hat",
        "b hyp  ***  red  cat",
        "b op   D    C    S",
    ]
    figures = json.loads(wer({}, "data", "out", "--json", "--alignments"))
    assert (figures["wer"], figures["oracle"]["errors"], figures["speakers"]["bob"]["words"]) == (33.3333, 1, 3)
    assert figures["utterances"]["b"]["alignment"] == [["a", None], ["red", "red"], ["hat", "cat"]]
    assert json.loads(wer({}, "data/text", "out/nbest.tsv", "--json"))["wer"] == 33.3333


@pytest.mark.parametrize(("spelling", "errors"), [("exact", 3), ("written", 2), ("spoken", 0)])
def test_how_far_spelling_is_forgiven(spelling, errors, wer):
    files = {"a.csv": "Id,Transcription,RecResult\n1,At seven PM,at seven p m"}
    assert json.loads(wer(files, "a.csv", "a.csv", "--json", "--spelling", spelling))["errors"] == errors


@pytest.mark.parametrize(
    ("reference", "hypothesis", "message"),
    [
        ("a x", "a.wav x", "Use the same ids"),
        ("a x", "a x\na y", "line 2"),
        ("", "a x", "no transcripts"),
        ("Id,RecResult\na,x", "a x", "no Transcription column"),
    ],
)
def test_faults_are_named(reference, hypothesis, message, wer):
    assert message in wer({"ref": reference, "hyp": hypothesis}, "ref", "hyp", status=1)
