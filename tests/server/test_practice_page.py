"""The practice page in Chromium, on a screen of 320 pixels."""

import base64
import json
from contextlib import contextmanager

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

WRONG = "i would like a table for two people"
TABLE = "#prompt=Frag: einen Tisch für drei Personen"
MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"
TOKEN = "a-token-for-this-test"
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")

expect.set_options(timeout=30_000)


@contextmanager
def phone(browser):
    """The page must fit, raise no error and load nothing from elsewhere."""
    with browser.new_context(viewport={"width": 320, "height": 568}, permissions=["microphone"]) as context:
        opened, errors, urls = context.new_page(), [], []
        opened.on("pageerror", lambda error: errors.append(error))
        opened.on("request", lambda request: urls.append(request.url))
        yield opened
        assert opened.evaluate("document.documentElement.scrollWidth") <= 320
    assert not errors
    assert all(url.removeprefix("blob:").startswith("http://127.0.0.1:") for url in urls)


def microphone(recording):
    """It plays the recording, and then stays silent."""
    return "--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={recording}%noloop"


@pytest.fixture(scope="module")
def browser(launch_chromium, spoken):
    with launch_chromium(*microphone(spoken[WRONG])) as started:
        yield started


@pytest.fixture
def page(browser):
    with phone(browser) as opened:
        yield opened


def button(page, name):
    return page.get_by_role("button", name=name)


def type_answer(page, text):
    page.get_by_label("Type your answer").fill(text)
    page.keyboard.press("Enter")


def record_briefly(page):
    button(page, "Record").click()
    page.wait_for_function("() => document.getElementById('level').value > 0.3")
    page.wait_for_timeout(700)
    button(page, "Stop and check").dblclick()


def with_changes(page, **changes):
    """Let the service's replies have these fields in place of their own."""
    page.route("**/v1/assess", lambda route: route.fulfill(json=route.fetch().json() | changes))


def test_a_recording_stops_by_itself_and_shows_the_wrong_word(page, service):
    page.goto(service.url + TABLE)
    button(page, "Record").dblclick()
    expect(page.get_by_label("Microphone level")).to_be_visible()
    expect(page.locator("#heard")).to_have_text(WRONG.capitalize())
    expect(page.locator("mark")).to_have_text(["two", "three"])
    assert page.locator("audio").evaluate("audio => audio.play().then(() => !audio.paused)")


@pytest.mark.parametrize(
    ("parts", "stops_at"),
    [
        ([(-70, 1), (-20, 2), (-70, 9)], 5),
        ([(-20, 2), (-70, 1.5), (-25, 1), (-70, 9)], 6.5),  # speech from the start, and a hesitation
        ([(-40, 1), (-27, 2), (-40, 9)], 5),  # a noisy room
        ([(-80, 1), (-50, 2), (-80, 9)], 5),  # a weak microphone
        ([(-70, 1), (-5, 0.1), (-70, 4), (-25, 2), (-70, 9)], 9.1),  # a click, and a long think
        ([(-70, 1), (-20, 0.3), (-70, 2.5), (-20, 2), (-70, 9)], 7.8),  # "um"
        ([(-45, 20)], 8),
    ],
)
def test_it_stops_two_seconds_after_the_last_word(page, service, parts, stops_at):
    levels = [level for level, seconds in parts for _ in range(round(20 * seconds))]
    page.goto(f"{service.url}docs")
    script = """async (levels) => {
        const speech = new (await import("./static/speech-end.js")).SpeechEnd();
        return levels.findIndex((level) => (speech.add(level, 50), speech.isOver)) / 20;
    }"""
    assert page.evaluate(script, levels) == pytest.approx(stops_at, abs=0.2)


def test_a_muted_microphone_gets_advice_and_no_solution(launch_chromium, service, tmp_path):
    soundfile.write(tmp_path / "muted.wav", np.zeros(16000), 16000)
    with launch_chromium(*microphone(tmp_path / "muted.wav")) as browser, phone(browser) as page:
        page.goto(service.url)
        button(page, "Record").click()
        expect(page.get_by_role("status")).to_have_text("Listening…")
        page.wait_for_timeout(1000)
        button(page, "Stop and check").click()
        expect(page.locator("#verdict")).to_contain_text("Check that the microphone is on")
        assert "coffee" not in page.content()


def test_a_recording_is_sent_again_after_any_failure(page, service):
    uploads, failures = (
        [],
        [lambda route: route.abort(), lambda route: route.fulfill(status=500, json={"detail": "log"})],
    )

    def serve(route):
        uploads.append(route.request.post_data_buffer)
        if len(uploads) > 1:  # the first one hangs
            failures.pop(0)(route) if failures else route.continue_()

    page.clock.install()
    page.route("**/v1/assess", serve)
    page.goto(service.url + TABLE)
    record_briefly(page)
    expect(page.get_by_role("status")).to_have_text("Checking…")
    page.clock.fast_forward(21_000)
    for message in ("did not answer in time.", "Check your connection.", "tell your teacher."):
        expect(page.get_by_role("alert")).to_contain_text(message)
        button(page, "Send the recording again").click()
    expect(page.locator("#verdict")).to_be_visible()
    recordings = {upload.replace(upload.split(b"\r\n")[0], b"") for upload in uploads}  # without the form's boundary
    assert (len(uploads), len(recordings)) == (4, 1)


def test_an_unclear_answer_is_asked_for_again_without_a_correction(page, service):
    with_changes(
        page, feedback={"kind": "unclear", "message": "", "heard": "two", "expected": "three", "differences": []}
    )
    page.goto(service.url + TABLE)
    record_briefly(page)
    expect(page.locator("#headline")).to_have_text("Please say it again")
    assert "three" not in page.content()
    expect(button(page, "Start again")).to_be_hidden()  # nothing was counted


def test_a_weak_word_is_marked_named_and_replayed(page, service):
    word = {"word": "three", "start": 0.2, "end": 0.5, "phone": "TH", "ipa": "θ", "letters": "th", "example": "think"}
    scores = {"practise": [word], "words": [{"text": "three", "start": start} for start in (0, 0.2)]}
    with_changes(page, accept=True, feedback=None, transcript="three three", pronunciation=scores)
    page.goto(service.url + TABLE)
    record_briefly(page)
    expect(page.locator("#heard u")).to_have_text("three")
    expect(page.locator("#practise")).to_contain_text("/θ/, the “th” in “think”")
    page.evaluate("() => { AudioBufferSourceNode.prototype.start = (...times) => (window.played = times) }")
    button(page, "Hear how you said “three”").click()
    assert page.wait_for_function("() => window.played").json_value() == pytest.approx([0, 0.12, 0.46])


def test_the_keyboard_is_enough_and_the_correction_stays(page, service):
    page.goto(service.url)
    expect(button(page, "Record")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("Can I have a coffee with milks\n")
    expect(button(page, "Try again")).to_be_focused()
    for key in ("Enter", "Control+A"):
        page.keyboard.press(key)
    expect(page.locator("#expected")).to_be_in_viewport()
    page.keyboard.type("I would like a coffee with milk\n")
    expect(page.locator("#tally")).to_have_text("1 of 6 correct")
    expect(button(page, "Next prompt").first).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("Frag: zwei Gläser Wasser")
    expect(page.get_by_label("Type your answer")).to_be_focused()


def test_the_place_and_score_are_kept_and_the_course_ends(page, service):
    page.goto(f"{service.url}#prompt=Frag: Wo sind die Toiletten?")
    type_answer(page, "Where are the toilets?")
    page.locator("#move-on").click()
    page.goto(service.url)
    expect(page.locator("#position")).to_contain_text("Prompt 6 of 6")
    expect(page.locator("#tally")).to_have_text("1 of 6 correct")
    page.get_by_label("Skip to the next prompt").click()
    expect(page.locator("#end")).to_contain_text("You have 1 of 6 correct")
    page.get_by_text("All prompts: 1 done, 5 left").click()
    expect(page.get_by_role("link", name="done")).to_contain_text("Toiletten")
    button(page, "Do the 5 that are left").click()
    expect(page.locator("#position")).to_contain_text("Prompt 1 of 6")
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Start again").click()
    page.reload()
    expect(page.locator("#tally")).to_have_text("0 of 6 correct")


def test_a_prompt_is_found_by_any_word_and_has_a_link(page, service):
    page.goto(service.url)
    page.get_by_label("Search the prompts").fill("wasser GLASER")
    expect(page.get_by_role("link")).to_have_text(["2Frag: zwei Gläser Wasser"])
    link = page.get_by_role("link").evaluate("link => link.href")
    page.keyboard.press("Enter")
    expect(page.locator("#prompt")).to_have_text("Frag: zwei Gläser Wasser")
    assert page.url == link


def test_a_blocked_microphone_is_explained(page, service):
    page.context.clear_permissions()
    page.context.grant_permissions([])
    page.goto(service.url)
    button(page, "Record").click()
    expect(page.get_by_role("alert")).to_contain_text("The microphone is blocked")


def test_a_late_verdict_is_not_shown_under_the_next_prompt(page, service):
    held = []
    page.route("**/v1/assess", lambda route: held.append(route))
    page.goto(service.url)
    type_answer(page, "a coffee with milk please")
    page.get_by_label("Skip to the next prompt").click()
    with page.expect_request_finished():
        held[0].continue_()
    page.wait_for_timeout(200)
    assert page.locator("#verdict").is_hidden()


def test_a_token_two_courses_a_picture_and_an_edit(page, start_service, write_course, tmp_path):
    (tmp_path / "me.gif").write_bytes(PIXEL)
    about_me = {"responses": ["My name is {a name}"], "hint": MARKUP, "image": "me.gif"}
    first, second = (
        write_course("a.yaml", {MARKUP: "good morning"}, title=MARKUP),
        write_course("b.yaml", {"Wer?": about_me}),
    )
    service = start_service(first, "--course", second, "--text-only", CALLASR_TOKEN=TOKEN)
    page.goto(service.url)
    for token, alerts in [("wrong", ["That access code is not right."]), (TOKEN, [])]:
        page.get_by_label("access code").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text(alerts)
    expect(page.locator("h1, #prompt")).to_have_text([MARKUP, MARKUP])
    type_answer(page, MARKUP)
    expect(page.locator("#expected")).to_contain_text("good morning", ignore_case=True)
    assert page.locator("#record").is_hidden()

    page.get_by_label("Choose a course").select_option("b")
    expect(page.locator(".note")).to_have_text([f"Hint: {MARKUP}", "Use your own words for: a name"])
    expect(page.locator("#picture")).to_have_js_property("naturalWidth", 1)
    assert page.locator("img:not(#picture), b").count() == 0

    second.write_text(json.dumps([{"prompt": "Wo?", "responses": ["here"]}]))
    assert any("new version is in use" in line for line in service.process.stdout)
    type_answer(page, "My name is Anna")
    expect(page.get_by_role("alert")).to_have_text("Your teacher has just changed this prompt.")
    expect(page.locator("#prompt")).to_have_text("Wo?")
