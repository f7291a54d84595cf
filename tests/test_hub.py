import os
import re
from pathlib import Path

import callasr
from callasr import hub

MODEL = "openai/whisper-tiny"


def test_every_model_that_the_code_names_is_pinned():
    sources = [*Path(callasr.__file__).parent.rglob("*.py"), *Path(callasr.__file__).parent.rglob("model.json")]
    publishers = "openai|nvidia|facebook|cross-encoder|rhasspy"
    named = {name for file in sources for name in re.findall(rf'"((?:{publishers})/[\w.-]+)"', file.read_text())}
    assert named and named <= set(hub.PINS)
    assert all(re.fullmatch("[0-9a-f]{40}", pin.revision) for pin in hub.PINS.values())


def test_weights_that_were_cut_short_are_downloaded_again(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    path = hub.download(MODEL, "config.json")
    assert path.is_relative_to(tmp_path) and path.parent.name == hub.revision(MODEL)
    whole = path.read_bytes()
    monkeypatch.setattr(hub, "WEIGHTS", "config.json")  # a small file stands in for them
    monkeypatch.setitem(hub.PINS, MODEL, hub.Pin(hub.revision(MODEL), len(whole)))
    os.truncate(path, 10)
    assert hub.download(MODEL, "config.json").read_bytes() == whole
