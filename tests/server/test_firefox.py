"""Both pages in Firefox. Playwright cannot drive a released Firefox, so this speaks WebDriver BiDi itself."""

import json
import re
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

from callasr.cli.main import main

PREFERENCES = {"media.navigator.streams.fake": True, "media.navigator.permission.disabled": True}
HELPERS = """
    const $ = (selector) => document.querySelector(selector);
    const until = async (done) => { while (!done()) await new Promise((resume) => setTimeout(resume, 50)); };
"""


@pytest.fixture(scope="module")
def in_firefox(tmp_path_factory):
    """Open an address, and give what a script returns there."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("install firefox to run this test")
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text("".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in PREFERENCES.items()))
    command = [program, "--headless", "--remote-debugging-port=0", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(found[0] for line in firefox.stderr if (found := re.search(r"ws://127\S+", line)))
            with connect(f"{address}/session", proxy=None, open_timeout=60) as socket:
                numbers = count()

                def call(method, **params):
                    socket.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                    reply = json.loads(socket.recv(timeout=60))
                    assert reply["type"] == "success", reply
                    return reply["result"]

                def run(url, script):
                    tab = call("browsingContext.create", type="tab")
                    call("browsingContext.navigate", url=url, wait="complete", **tab)
                    expression = f"(async () => {{ {HELPERS} {script} }})().then(JSON.stringify)"
                    ended = call(
                        "script.evaluate", expression=expression, target=tab, awaitPromise=True, userActivation=True
                    )
                    assert ended["type"] == "success", ended
                    return json.loads(ended["result"]["value"])

                call("session.new", capabilities={})
                yield run
        finally:
            firefox.terminate()


def test_its_recordings_are_read_and_the_score_is_kept(in_firefox, service):
    """Its fake microphone gives a tone, in which the service hears no speech."""
    script = """
        await until(() => $("#prompt").textContent);
        $("#record").click();
        await until(() => $("#record.recording"));
        await new Promise((resume) => setTimeout(resume, 1000));
        $("#record").click();
        await until(() => !$("#verdict").hidden || !$("#trouble").hidden);
        const shown = [$("#headline").textContent, $("#playback").hidden];
        $("#answer").value = "The bill, please";
        $("#typed").requestSubmit();
        await until(() => $("#verdict").dataset.outcome === "right");
        return shown;
    """
    assert in_firefox(f"{service.url}#prompt=Frag: die Rechnung", script) == ["Nothing was heard", False]
    script = 'await until(() => $("#prompt").textContent); return [$("#prompt").textContent, $("#tally").textContent]'
    assert in_firefox(service.url, script) == ["Frag: die Rechnung", "1 of 6 correct"]


def test_a_mark_outlives_its_report(in_firefox, examples, tmp_path):
    sheet, report = str(tmp_path / "v.tsv"), tmp_path / "report.html"
    main(["assess", str(examples / "answers.tsv"), "--course", str(examples / "cafe.yaml"), "-o", sheet])
    marking = '$("#list select").value = "meaning"; $("#list select").onchange();'
    for script in (marking, ""):
        main(["report", sheet, "-o", str(report)])
        assert in_firefox(report.as_uri(), f'{script} return $("#export").textContent') == "Export corrections (1)"
