"""A teacher with the report in a browser."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from callasr.cli.main import main
from callasr.formats.corrections import read_corrections
from callasr.formats.verdicts import read_verdicts, write_verdicts
from callasr.records import Answer, Feedback, Hypothesis, Label, Utterance, Verdict

MARKUP = "=\"'></script></template><img src=x onerror=alert(1)><!--"
ADVICE = Feedback("language", 'Language: missing article. Try: "the bill"', "bill", "the bill")

expect.set_options(timeout=30_000)


def run(*arguments):
    assert main(list(map(str, arguments))) == 0


def rejected(name, learner, probability=0.2, prompt="Frag: die Rechnung"):
    answer = Answer(name, prompt, (Hypothesis("bill"),), speaker=learner)
    return Verdict(answer, False, probability, answer.nbest[0], ADVICE)


def report_of(sheet, verdicts=None, recordings=None, *options):
    if verdicts:
        write_verdicts(sheet, verdicts, recordings)
    run("report", sheet, "-o", sheet.with_suffix(".html"), *options)
    return sheet.with_suffix(".html").as_uri()


def verdict_on(page, name):
    return page.get_by_label(f"Your verdict on {name}", exact=True)


def row_of(page, name):
    return page.locator("#list article").filter(has=verdict_on(page, name))


def export(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export corrections").click()
    download.value.save_as(path)
    return path


@pytest.fixture(scope="module")
def browser(launch_chromium):
    with launch_chromium() as started:
        yield started


@pytest.fixture
def visit(browser):
    """Open a tab. No page may raise an error or load anything from elsewhere."""
    errors, urls = [], []
    with browser.new_context() as context:
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", lambda request: urls.append(request.url))

        def visit(url):
            page = context.new_page()
            page.goto(url)
            return page

        yield visit
    assert not errors
    assert all(url.startswith(("data:", "file:")) for url in urls)


def test_a_teacher_listens_corrects_and_exports(visit, examples, tmp_path):
    odd = replace(rejected(MARKUP, MARKUP, 0.5), feedback=Feedback(MARKUP, MARKUP, MARKUP, MARKUP))
    soundfile.write(tone := tmp_path / "<b>.wav", 0.3 * np.sin(np.arange(160_000) / 5), 16000)
    recordings = {
        MARKUP: Utterance("", tone, 0.5, 9.5),
        "ben": Utterance("", tone),
        "x": Utterance("", tmp_path / "lost.wav"),
    }
    verdicts = [rejected("ben", "Ben"), rejected("x", None, prompt=MARKUP), odd]
    page = visit(report_of(tmp_path / "<img src=y>.tsv", verdicts, recordings))
    assert page.locator("img").count() == 0
    expect(page.locator("h1")).to_have_text("<img src=y>.tsv")
    first = page.locator("article").first
    expect(first).to_contain_text(f"{MARKUP} · Frag: die Rechnung · {MARKUP}")
    assert 9 <= first.locator("audio").evaluate("audio => audio.play().then(() => audio.duration)") < 9.3
    row_of(page, "ben").locator("audio").evaluate("audio => audio.play()")
    expect(first.locator("audio")).to_have_js_property("paused", True)

    verdict_on(page, MARKUP).select_option("Right")
    expect(page.locator("#share")).to_have_text("33%")
    first.get_by_role("button", name="Just what is written").click()
    expect(first.get_by_role("textbox")).to_have_value("bill")
    first.get_by_role("textbox").fill("=The bill")  # the field keeps the focus
    page.reload()
    expect(first.get_by_role("textbox")).to_have_value("=The bill")
    page.get_by_label("All learners").select_option("Ben")
    expect(page.locator("article:visible")).to_have_count(1)
    verdict_on(page, "ben").select_option("Wrong meaning")
    row_of(page, "ben").get_by_role("textbox").fill("  ")
    corrections = export(page, tmp_path / "corrections.tsv")

    assert "\n\"'=" in corrections.read_text()
    assert "\t\"'=The bill" in corrections.read_text()
    assert [(one.id, one.speaker, one.said, one.label) for one in read_corrections(corrections)] == [
        (MARKUP, MARKUP, "=The bill", Label(True, True)),
        ("ben", "Ben", "", Label(False, False)),
    ]
    run("train-judge", corrections, "--course", examples / "cafe.yaml", "-o", tmp_path / "judge")


def test_tabs_share_their_marks_and_classes_do_not(visit, tmp_path):
    verdicts = [rejected("1", "Anna"), rejected("2", "Ben")]
    ours, theirs = (report_of(tmp_path / name, verdicts) for name in ("7a.tsv", "7b.tsv"))
    first, second = visit(ours), visit(ours)
    verdict_on(first, "1").select_option("Right")
    verdict_on(second, "2").select_option("Right")
    expect(verdict_on(first, "2")).to_have_value("right")
    assert len(read_corrections(export(second, tmp_path / "7a.corrections.tsv"))) == 2
    assert report_of(tmp_path / "7b.tsv") == theirs
    expect(visit(theirs).get_by_role("button", name="Export corrections", exact=True)).to_be_disabled()


def test_a_mark_can_be_withdrawn_after_it_has_reached_the_sheet(visit, examples, tmp_path):
    assess = ["assess", examples / "answers.tsv", "--course", examples / "cafe.yaml", "-o", sheet := tmp_path / "v.tsv"]
    run(*assess)
    before = sheet.read_text()
    for choice in ("Wrong meaning", "Not checked"):
        page = visit(report_of(sheet))
        verdict_on(page, "anna-1").select_option(choice)
        run(*assess, "--corrections", export(page, tmp_path / "export.tsv"))
        assert read_verdicts(sheet)[0].accept == (choice == "Not checked")
    assert sheet.read_text() == before


def test_a_learners_answers_are_all_listed_and_printed_alone(visit, tmp_path):
    long_name = "Maximiliane" * 12
    verdicts = [rejected(f"b{n}", long_name, 0.4) for n in range(3100)] + [rejected(f"a{n}", "Anna") for n in range(30)]
    page = visit(report_of(tmp_path / "v.tsv", verdicts))
    page.set_viewport_size({"width": 320, "height": 640})
    score = page.locator("#class ~ .columns .score").first.bounding_box()
    assert score["x"] + score["width"] < 320 == page.evaluate("document.documentElement.scrollWidth")
    page.get_by_label("All learners").select_option("Anna")
    expect(page.locator("article:visible")).to_have_count(30)
    verdict_on(page, "a7").select_option("Right")
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert (printed.count("Frag: die Rechnung"), printed.count("→ The bill")) == (30, 29)
    assert "1 of 30 accepted" in printed
    assert "Maximiliane" not in printed


def test_two_rounds_of_marking_misheard_real_speech_lose_no_mark(browser, visit, real_data, tmp_path):
    """Learners read scripts aloud. The teacher marks those readings right whose words the recogniser got wrong."""
    corpus, handed_in, sheet = real_data / "speechocean762", tmp_path / "class", tmp_path / "7b.tsv"
    files, scripts = (
        dict(line.split(maxsplit=1) for line in (corpus / "test" / name).read_text().splitlines())
        for name in ("wav.scp", "text")
    )
    scores = json.loads((corpus / "resource/scores.json").read_text())
    strong_accents = [name for name in sorted(files) if scores[name]["accuracy"] <= 5]
    *punctual, late = names = strong_accents[:80:8]
    exercises = [
        {"prompt": f"Lies Satz {name}", "responses": [scripts[name].lower()], "exact": "yes"} for name in names
    ]
    (tmp_path / "course.yaml").write_text(json.dumps({"exercises": exercises}))
    handed_in.mkdir()

    def hand_in(name):
        shutil.copy(corpus / files[name], handed_in / f"Schüler {names.index(name) + 1} - Lies Satz {name}.opus")

    def assess(*options):
        run("assess", handed_in, "--course", tmp_path / "course.yaml", "-o", sheet, *options)
        return {verdict.answer.prompt.split()[-1]: verdict for verdict in read_verdicts(sheet)}

    def mark_right(page, name):
        verdict_on(page, judged[name].answer.id).select_option("Right")
        row_of(page, judged[name].answer.id).get_by_role("textbox").fill(scripts[name])

    for name in punctual:
        hand_in(name)
    judged = assess()
    misheard = [name for name, v in judged.items() if not v.accept and v.selected.text != scripts[name].lower()]
    exported, unexported, second_round = misheard[:3]
    page = visit(report_of(sheet))
    mark_right(page, exported)
    first_export = export(page, tmp_path / "first.tsv")
    mark_right(page, unexported)

    hand_in(late)
    (handed_in / f"{judged[exported].answer.id}.opus").rename(handed_in / f"Lies Satz {exported} - Zoë.opus")
    judged = assess("--corrections", first_export)
    assert (judged[exported].accept, judged[exported].answer.speaker) == (True, "Zoë")
    page = visit(report_of(sheet))
    for name in (exported, unexported):
        expect(verdict_on(page, judged[name].answer.id)).to_have_value("right")
    mark_right(page, second_round)
    verdict_on(page, judged[late].answer.id).select_option("Wrong English")

    with browser.new_context() as another_computer:
        url = report_of(sheet, None, None, "--corrections", export(page, tmp_path / "second.tsv"))
        (page := another_computer.new_page()).goto(url)
        expect(page.get_by_role("button", name="Export corrections (4)")).to_be_visible()
        expect(page.locator(".groups tr", has_text="Zoë")).to_contain_text("1 of 1")
    checked = {name: (v.accept, v.feedback.heard) for name, v in assess().items() if v.teacher}
    assert checked.pop(late)[0] is False
    assert checked == {name: (True, scripts[name].lower()) for name in misheard[:3]}
