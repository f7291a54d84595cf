"""The corpus and the papers' tables, on an invented task in the real one's layout."""

import re

import pytest

from callasr.cli.main import main
from callasr.corpora.spokencall import TRAINING_SETS, SpokenCall
from callasr.corpora.spokencall_speech import SplitSettings, write_splits
from callasr.errors import InputError
from callasr.formats.answers import read_answers
from callasr.formats.datadir import read_data_dir
from callasr.formats.inputs import read_utterances
from callasr.formats.nbest import write_nbest
from callasr.judge.folds import speaker_folds
from callasr.papers.published import published_systems
from callasr.records import Hypothesis, Utterance

GRAMMAR = """<grammar><prompt_unit><prompt>Frag: Karte</prompt><translated_prompt>Ask for: a map</translated_prompt>
<response>a map please</response><response>i want a map</response></prompt_unit></grammar>"""
SAID = [
    "a map please\ta map please\tcorrect\tcorrect",
    "i want map\ti want*x map\tincorrect\tcorrect",
    "i want a map\ti want a map\tcorrect\tcorrect",
    "no idea\t*silence\tincorrect\tincorrect",
]
SHEETS = (
    "scst1_trainingData_textTask scst1_testData_annotated textProcessing_testKaldi scst2_testDataText "
    "scst2_training_data_A_text scst2_training_data_B_text scst2_training_data_C_text"
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("callasr.judge.ensemble.training._DROPPED_PER_STEP", 40)  # a table takes three ensembles
    folder = tmp_path / "spokencall"
    folder.mkdir()
    (folder / "referenceGrammar_v1.xml").write_text(GRAMMAR)
    rows = "".join(f"{row}\tFrag: Karte\t{row}.wav\t{cells}\n" for row, cells in enumerate(SAID * 6))
    for name in SHEETS.split():
        (folder / f"{name}.csv").write_text("Id\tPrompt\tWavfile\tRecResult\tTranscription\tlanguage\tmeaning\n" + rows)
    (folder / "testDataWithJudgements.csv").write_text(
        "Id\tPrompt\tWavfile\tRecResult\tTranscription\tFullyAcceptable\tMeaningAcceptable\n" + rows
    )
    return folder


def test_prepared_ids_are_unique_across_the_years(folder, tmp_path):
    assert main(["prepare-spokencall", str(tmp_path), "-o", str(tmp_path / "out")]) == 0
    answers = [answer for name in TRAINING_SETS for answer in read_answers(tmp_path / f"out/{name}.tsv")]
    assert len({answer.id for answer in answers}) == 4 * 24
    assert [answer.label for answer in answers[:24]] == [one.label for one in SpokenCall(folder).answers("2017_train")]


def test_a_missing_file_is_named(folder):
    (folder / "scst2_training_data_B_text.csv").unlink()
    with pytest.raises(InputError, match=r"scst2_training_data_B_text\.csv is missing"):
        SpokenCall(folder).answers("2018_B")


def test_the_labelled_2018_test_set_adds_its_tables(folder, tmp_path):
    (tmp_path / "conf.yaml").write_text("judge: {rules: {generations: 5}}")
    page = tmp_path / "tables.md"
    assert main(["reproduce-papers", str(folder), "--config", str(tmp_path / "conf.yaml"), "-o", str(page)]) == 0
    text = page.read_text(encoding="utf-8")
    assert "| 2018 test | 12 / 12 (6) | 750 / 250 (139) |" in text
    assert "| 0.35 | 1.000 | 0.755 | inf (inf–inf) | 19.088 | 1.000 | 0.305 |" in text
    assert "Table 2: the 2018 test set" in text
    assert "Table 7" not in text  # it needs Liulishuo's output


def test_the_default_judge_is_evaluated_on_both_test_sets_without_learning_from_them(folder, tmp_path):
    for sheet in folder.glob("scst2_training*"):  # these name their speakers
        sheet.write_text(re.sub(r"(\d+)\.wav", lambda row: f"user-{int(row[1]) // 4}_{row[0]}", sheet.read_text()))
    labels = folder / "testDataWithJudgements.csv"
    swapped = {"correct": "incorrect", "incorrect": "correct"}
    labels.write_text(re.sub(r"\w*correct", lambda label: swapped[label[0]], labels.read_text()))
    assert main(["evaluate-judge", str(folder), "-o", str(tmp_path / "default.md")]) == 0
    tables = dict(part.split("\n", 1) for part in (tmp_path / "default.md").read_text("utf-8").split("### ")[1:])
    for title, auc in {"The 2017 test set": "1.000", "The 2018 test set": "0.000"}.items():
        for judge in ("with labels", "no labels"):
            assert re.search(rf"(?m)^\| baseline \| {judge} \|.* {auc} \|$", tables[title])
    assert any("folds by speaker" in title for title in tables)


def test_the_real_sets(real_data):
    task = SpokenCall(real_data)
    set_a = task.answers("2018_A", others=["liulishuo"])
    assert (len(set_a), len({answer.speaker for answer in set_a})) == (5526, 58)
    assert len(task.answers("2018_A", "liulishuo")) == 4992
    test = task.answers("2017_test", "liulishuo")
    irej, crej = published_systems([answer.label for answer in test])["Liulishuo, text, 0.35"]
    assert round(irej / crej, 3) == 6.818
    assert sum(bool(answer.nbest[0].text) for answer in task.answers("2018_test", "liulishuo")) > 950


def test_the_recordings_are_split_for_table_2(folder, tmp_path, capsys):
    def ids(name):
        return {one.id for one in read_data_dir(tmp_path / "out" / name)}

    split = ["split-spokencall", str(folder), "-o", str(tmp_path / "out")]
    assert main(split) == 1
    assert "line 2: 0.wav is not below" in capsys.readouterr().err
    (folder / "audio").mkdir()
    for row in range(24):
        (folder / f"audio/{row}.wav").touch()
    assert main(split) == 0
    folds = [ids(f"fold_{number}") for number in range(5)]
    assert (set().union(*folds), sum(map(len, folds))) == (ids("all"), len(ids("all")))
    assert ids("all") == ids("2017") | ids("2018")
    assert ids("dev").isdisjoint(ids("all"))
    assert ids("clear") == {id_ for id_ in ids("all") if int(id_.rpartition("-")[2]) % 4 in (0, 2)}
    assert ids("without_0") == ids("clear") - folds[0]
    assert {one.id for one in read_utterances(tmp_path / "out/without_0.tsv")} == ids("without_0")


def test_the_speech_tables_use_the_two_best_and_fuse_the_peers(folder, tmp_path):
    (folder / "testDataWithJudgements.csv").unlink()
    task, decoded = SpokenCall(folder), tmp_path / "decode"
    answers = [answer for name in (*TRAINING_SETS, "2017_test") for answer in task.answers(name)]
    recordings = {answer.id: Utterance("", tmp_path / "unread.wav") for answer in answers}
    write_splits(task, recordings, speaker_folds, SplitSettings(), tmp_path / "data")
    (tmp_path / "data/synthetic").touch()
    parts = "trained_on/2017 trained_on/all trained_on/clear callasr/2017_test joint peer_0/2017_test"
    for part in parts.split():
        (decoded / part).mkdir(parents=True)
        # The first model drops every "please". The last does so too, but has the right words second.
        lists = {one.id: [one.transcription.removesuffix(" please"), one.transcription] for one in answers}
        if part == "joint":  # it supplies a missing article
            lists = {id_: [text.replace("want map", "want a map") for text in texts] for id_, texts in lists.items()}
        start = 0 if part in ("trained_on/2017", "callasr/2017_test") else 1
        write_nbest(
            decoded / part / "nbest.tsv", ((id_, tuple(map(Hypothesis, texts[start:]))) for id_, texts in lists.items())
        )
    (tmp_path / "conf.yaml").write_text("judge: {rules: {generations: 5}}")
    command = ["reproduce-speech", folder, tmp_path / "data", decoded, "--peers", "whisper:tiny"]
    assert main([*map(str, [*command, "--config", tmp_path / "conf.yaml", "-o", tmp_path / "speech.md"])]) == 0
    text = (tmp_path / "speech.md").read_text(encoding="utf-8")
    rows = {cells[0]: cells[1:] for line in text.splitlines() if (cells := line.strip("| ").split(" | "))}
    assert rows["Baseline: 2017 data"] == ["15.7", "10.0", "–", "0.0", "–", "50.0", "–"]
    assert rows["+ 2018 data"][2].startswith("-10.0 (")
    assert rows["Joint decoder with the course, in place of the prompt LM"][3] == "50.0"
    assert "2-best has a WER of 0.0" in text
    assert "| System 3 | 2 |" in text
    assert all(line.endswith("synthetic speech") for line in text.splitlines() if line.startswith("#"))
