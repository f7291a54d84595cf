import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder that holds spokencall/ and speechocean762/."""
    if not os.environ.get("CALLASR_DATA"):
        pytest.skip("set CALLASR_DATA to run the tests on real data")
    return Path(os.environ["CALLASR_DATA"]).resolve()


@pytest.fixture(scope="session")
def say():
    """Synthetic speech, at 16 kHz."""
    from callasr.corpora.voices import Speaker, VoiceSettings

    plain = VoiceSettings(pitch=(1, 1), slowness=(1.15, 1.15), accented=0, pauses=0)
    return cache(lambda text: Speaker("en_US-john-medium", plain).say(text))


@pytest.fixture(scope="session")
def demo_course():
    return Path(__file__).parent.parent / "recipes/demo/course.yaml"


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session")
def spoken(examples, tmp_path_factory):
    """Two of the example recordings as WAV files, by their words."""
    import soundfile

    folder, paths = tmp_path_factory.mktemp("spoken"), {}
    for text, name in [
        ("can i have a coffee with milk please", "Anna/*milch.opus"),
        ("i would like a table for two people", "Ben/*personen.opus"),
    ]:
        paths[text] = folder / f"{len(paths)}.wav"
        soundfile.write(paths[text], *soundfile.read(next((examples / "recordings").glob(name))))
    return paths


@pytest.fixture(scope="module")  # no wider: playwright holds the thread's event loop meanwhile
def launch_chromium():
    """Start headless Chromium with further flags."""
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("install chromium to run the browser tests")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=program, args=["--disable-gpu", *flags])
