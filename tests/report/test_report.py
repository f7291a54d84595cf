import re
from dataclasses import replace

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from callasr.cli.main import main
from callasr.formats.answers import read_answers
from callasr.formats.nbest import write_nbest
from callasr.formats.verdicts import read_verdicts, write_verdicts
from callasr.metrics.task import score_verdicts
from callasr.records import Answer, Feedback, Hypothesis, Label, Utterance, Verdict
from callasr.report import researcher, teacher

MARKUP = "=\"'><img src=x onerror=alert(1)><!--"


def run(*arguments):
    return main(list(map(str, arguments)))


def verdict(name, probability, right=None):
    label = None if right is None else Label(right, right)
    answer = Answer(str(name), "Hallo", (Hypothesis("hello"),), label=label)
    return Verdict(answer, probability >= 0.5, probability, answer.nbest[0])


def text_of(path):
    return " ".join(re.sub(r"<[^>]+>", " ", path.read_text()).split())


@pytest.fixture(scope="module")
def class_verdicts(examples, tmp_path_factory):
    path = tmp_path_factory.mktemp("class") / "verdicts.tsv"
    assert run("assess", examples / "answers.tsv", "--course", examples / "cafe.yaml", "-o", path) == 0
    return read_verdicts(path)


def test_results_by_learner_prompt_and_mistake(class_verdicts):
    learners = [(group.name, group.accepted, group.answers) for group in teacher.by_learner(class_verdicts)]
    assert learners == [("Ben", 1, 6), ("Cem", 4, 6), ("Anna", 5, 6)]
    assert [group.accepted for group in teacher.by_prompt(class_verdicts)] == [1, 1, 2, 2, 2, 2]
    assert {mistake.name: mistake.count for mistake in teacher.commonest_mistakes(class_verdicts)}[
        "missing article"
    ] == 2


@given(st.lists(st.tuples(st.sampled_from([0.1, 0.3, 0.5, 0.9]), st.booleans()), max_size=20))
def test_the_curve_passes_through_the_scores_at_each_threshold(rows):
    verdicts = [verdict(n, *row) for n, row in enumerate([(0.1, True), (0.3, False), (0.5, True), (0.9, False), *rows])]
    thresholds = (0.1, 0.3, 0.5, 0.9, 1)
    scores = [score_verdicts([replace(v, accept=v.probability >= least) for v in verdicts]) for least in thresholds]
    assert researcher.trade_off(verdicts) == [(score["CRej"], score["IRej"]) for score in scores]


def test_calibration_compares_probabilities_with_shares():
    found = researcher.calibration([verdict(1, 1.0, True), verdict(2, 0.9, False), verdict(3, 0.0, False)])
    assert [(one.probability, one.right, one.count) for one in found.bins] == [(0, 0, 1), (0.95, 0.5, 2)]
    assert found.error == pytest.approx(0.3)


@pytest.mark.parametrize(("right", "wrong", "marked"), [(716, 279, True), (5, 5, False), (3, 0, False)])
def test_published_systems_are_marked_on_their_own_set_only(tmp_path, right, wrong, marked):
    write_verdicts(tmp_path / "v.tsv", [verdict(n, n % 7 / 7, n < right) for n in range(right + wrong)])
    assert run("report", tmp_path / "v.tsv", "-o", tmp_path / "r.html") == 0
    assert "Calibration of v" in text_of(tmp_path / "r.html")
    assert ("(published)" in text_of(tmp_path / "r.html")) == marked


def test_a_recipes_folder(tmp_path):
    (tmp_path / "data" / "test").mkdir(parents=True)
    (tmp_path / "data" / "test" / "text").write_text("a a green scarf\nb red\n")
    for system, heard in [("gmm", "the grey scar"), ("dnn", "a grey scarf")]:
        (folder := tmp_path / "decode" / system).mkdir(parents=True)
        (folder / "text").write_text(f"a {heard}\nb red\n")
        write_nbest(folder / "nbest.tsv", [("a", (Hypothesis(heard),)), ("b", (Hypothesis("red"),))])
    (tmp_path / "RESULTS.md").write_text("|Voice|\n|-|\n|<script>x</script>|\n\n![chart](chart.png)\n")
    write_verdicts(tmp_path / "verdicts.tsv", [verdict("a", 0.9), verdict("b", 0.9)])
    (tmp_path / "gold.tsv").write_text("Id\tlanguage\tmeaning\na\tcorrect\tcorrect\nb\tincorrect\tincorrect\n")
    for _ in range(2):  # the first report is no input of the second
        assert run("report", tmp_path, "--gold", tmp_path / "gold.tsv", "-o", tmp_path / "report.html") == 0
    text = text_of(tmp_path / "report.html")
    for shown in ("dnn 25.00", "gmm 75.00", "confusions of dnn", "green → grey 1", "IRej below 0.25 1 0 0 0 1"):
        assert shown in text
    assert "<td>&lt;script&gt;x&lt;/script&gt;</td>" in (tmp_path / "report.html").read_text()
    assert "<img" not in (tmp_path / "report.html").read_text()

    assert run("report", folder, "-o", tmp_path / "alone.html") == 0
    assert "a a grey scarf" in text_of(tmp_path / "alone.html")


def test_an_input_is_not_overwritten_and_an_empty_folder_is_refused(tmp_path, capsys):
    assert run("report", tmp_path, "-o", tmp_path / "r.html") == 1
    assert "nothing to report" in capsys.readouterr().err
    write_verdicts(tmp_path / "verdicts.tsv", [verdict(1, 0.9)])
    assert run("report", tmp_path, "-o", tmp_path / "verdicts.tsv") == 1
    assert len(read_verdicts(tmp_path / "verdicts.tsv")) == 1


def test_a_teacher_listens_corrects_and_exports_in_a_browser(launch_chromium, class_verdicts, examples, tmp_path):
    doubtful = replace(class_verdicts[0], probability=0.5, feedback=Feedback(MARKUP, MARKUP, MARKUP, MARKUP))
    doubtful = replace(doubtful, accept=False, answer=replace(doubtful.answer, id=MARKUP, speaker=MARKUP))
    hostile_prompt = replace(verdict("x", 1.0), answer=replace(verdict("x", 1.0).answer, prompt=MARKUP))
    soundfile.write(tmp_path / "<b>.wav", 0.3 * np.sin(np.arange(32000) / 5), 16000)
    recordings = {MARKUP: Utterance(MARKUP, tmp_path / "<b>.wav", 0.5, 1.5), "x": Utterance("x", tmp_path / "lost.wav")}
    write_verdicts(tmp_path / "<img src=y>.tsv", [*class_verdicts, hostile_prompt, doubtful], recordings)
    assert run("report", tmp_path / "<img src=y>.tsv", "-o", tmp_path / "report.html") == 0

    with launch_chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        assert page.locator("img").count() == 0
        expect(page.locator("h1")).to_have_text("<img src=y>.tsv")
        first = page.locator("article").first
        expect(first).to_contain_text(f"{MARKUP} · Frag: einen Kaffee mit Milch · {MARKUP}")
        assert 1 <= first.locator("audio").evaluate("audio => audio.play().then(() => audio.duration)") < 1.3
        first.get_by_role("combobox").select_option("Right")
        page.get_by_label("All learners").select_option("Ben")
        expect(page.locator("article:visible")).to_have_count(6)
        page.get_by_label("Your verdict on ben-3").select_option("Wrong meaning")
        page.get_by_role("button", name="Export corrections (2)").click()
        expect(first.get_by_role("textbox")).to_be_focused()  # a recording's verdict is overruled only with its words
        first.get_by_role("button", name="Just what is written").click()
        expect(first.get_by_role("textbox")).to_have_value(doubtful.selected.text)
        first.get_by_role("textbox").fill("=A coffee with milk")
        page.keyboard.press("Tab")
        page.reload()
        with page.expect_download() as download:
            page.get_by_role("button", name="Export corrections (2)").click()
        download.value.save_as(corrections := tmp_path / "corrections.tsv")
    assert all(url.startswith(("data:", (tmp_path / "report.html").as_uri())) for url in requests)

    assert "\n\"'=" in corrections.read_text()
    assert "\t\"'=A coffee" in corrections.read_text()
    assert [(one.id, one.speaker, one.transcription, one.label) for one in read_answers(corrections)] == [
        (MARKUP, MARKUP, "a coffee with milk", Label(True, True)),
        ("ben-3", "Ben", None, Label(False, False)),
    ]
    assert run("train-judge", corrections, "--course", examples / "cafe.yaml", "-o", tmp_path / "judge") == 0
