"""The corpus and the papers' tables, on an invented task in the real one's layout."""

import pytest

from callasr.cli.main import main
from callasr.corpora.spokencall import TRAINING_SETS, SpokenCall, published_systems
from callasr.errors import InputError
from callasr.formats.answers import read_answers

GRAMMAR = """<grammar><prompt_unit><prompt>Frag: Karte</prompt><translated_prompt>Ask for: a map</translated_prompt>
<response>a map please</response><response>i want a map</response></prompt_unit></grammar>"""
SAID = [
    ("a map please", "correct\tcorrect"),
    ("i want map", "incorrect\tcorrect"),
    ("i want a map", "correct\tcorrect"),
    ("no idea", "incorrect\tincorrect"),
]
SHEETS = (
    "scst1_trainingData_textTask scst1_testData_annotated textProcessing_testKaldi scst2_testDataText "
    "scst2_training_data_A_text scst2_training_data_B_text scst2_training_data_C_text"
)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "spokencall"
    folder.mkdir()
    (folder / "referenceGrammar_v1.xml").write_text(GRAMMAR)
    rows = "".join(f"{row}\tFrag: Karte\t{text}\t{labels}\n" for row, (text, labels) in enumerate(SAID * 6))
    for name in SHEETS.split():
        (folder / f"{name}.csv").write_text("Id\tPrompt\tRecResult\tlanguage\tmeaning\n" + rows)
    (folder / "testDataWithJudgements.csv").write_text(
        "Id\tPrompt\tRecResult\tFullyAcceptable\tMeaningAcceptable\n" + rows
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


def test_the_real_sets(real_data):
    task = SpokenCall(real_data)
    set_a = task.answers("2018_A", others=["liulishuo"])
    assert (len(set_a), len({answer.speaker for answer in set_a})) == (5526, 58)
    assert len(task.answers("2018_A", "liulishuo")) == 4992
    test = task.answers("2017_test", "liulishuo")
    irej, crej = published_systems([answer.label for answer in test])["Liulishuo, text, 0.35"]
    assert round(irej / crej, 3) == 6.818
    assert sum(bool(answer.nbest[0].text) for answer in task.answers("2018_test", "liulishuo")) > 950
