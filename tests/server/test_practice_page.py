import json

import pytest
import soundfile
from playwright.sync_api import expect

WRONG = "i would like a table for two people"
MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"
TOKEN = "a-token-for-this-test"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(launch_chromium, spoken):
    """Its microphone plays one answer, and then stays silent."""
    microphone = f"--use-file-for-fake-audio-capture={spoken[WRONG]}%noloop"
    with launch_chromium("--use-fake-device-for-media-stream", microphone) as started:
        yield started


@pytest.fixture
def page(browser):
    """A phone's screen. The page must raise no error and load nothing from elsewhere."""
    with browser.new_context(viewport={"width": 360, "height": 720}) as context:
        opened, errors, urls = context.new_page(), [], []
        opened.on("pageerror", lambda error: errors.append(error))
        opened.on("request", lambda request: urls.append(request.url))
        yield opened
        assert opened.evaluate("document.documentElement.scrollWidth") <= 360
    assert not errors
    assert all(url.removeprefix("blob:").startswith("http://127.0.0.1:") for url in urls)


def test_a_learner_records_sees_the_wrong_word_and_listens_back(page, service, spoken):
    page.context.grant_permissions(["microphone"])
    page.goto(service.url)
    page.get_by_label("Choose a prompt").select_option(index=2)
    page.get_by_role("button", name="Record").click()
    expect(page.get_by_role("status")).to_have_text("Listening…")
    page.wait_for_timeout(1000 * soundfile.info(spoken[WRONG]).duration + 1000)
    page.get_by_role("button", name="Stop and check").click()
    expect(page.locator("#heard")).to_have_text(WRONG.capitalize())
    expect(page.locator("mark")).to_have_text(["two", "three"])
    assert page.locator("audio").evaluate("audio => audio.play().then(() => !audio.paused)")


def test_the_keyboard_is_enough(page, service):
    page.goto(service.url)
    expect(page.get_by_role("button", name="Record")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("I would like coffee with milk\n")
    expect(page.locator("#verdict")).to_be_focused()
    expect(page.locator("mark")).to_have_text(["a"])
    expect(page.get_by_role("listitem")).to_have_text(["missing article"])
    for key in ("Tab", "Enter", "Control+A"):
        page.keyboard.press(key)
    page.keyboard.type("I would like a coffee with milk\n")
    expect(page.locator("#tally")).to_have_text("1 of 6 correct")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#prompt")).to_have_text("Frag: zwei Gläser Wasser")
    expect(page.get_by_label("Type your answer")).to_be_focused()


def test_a_blocked_microphone_is_explained(page, service):
    page.context.grant_permissions([])
    page.goto(service.url)
    page.get_by_role("button", name="Record").click()
    expect(page.get_by_role("alert")).to_contain_text("The microphone is blocked")


def test_a_late_verdict_is_not_shown_under_the_next_prompt(page, service):
    held = []
    page.route("**/v1/assess", lambda route: held.append(route))
    page.goto(service.url)
    page.get_by_label("Type your answer").fill("a coffee with milk please")
    page.keyboard.press("Enter")
    page.get_by_label("Skip to the next prompt").click()
    with page.expect_request_finished():
        held[0].continue_()
    page.wait_for_timeout(200)
    assert page.locator("#verdict").is_hidden()


def test_the_token_is_asked_for_and_markup_stays_text(page, start_service, tmp_path):
    course = tmp_path / "course.yaml"
    course.write_text(json.dumps({"exercises": [{"prompt": MARKUP, "responses": ["good morning"]}]}))
    page.goto(start_service(course, "--text-only", CALLASR_TOKEN=TOKEN).url)
    for token, alerts in [("wrong", ["That access code is not right."]), (TOKEN, [])]:
        page.get_by_label("access code").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text(alerts)
    expect(page.locator("#prompt")).to_have_text(MARKUP)
    page.get_by_label("Type your answer").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("#expected")).to_have_text("good morning")
    assert page.locator("img, b").count() == 0
    assert page.locator("#record").is_hidden()
