import json
import shutil
from pathlib import Path

import pytest

from callasr import Recognizer
from callasr.asr.model import BUNDLED, FORMAT, Model
from callasr.errors import InputError


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED, tmp_path / "moved model")


def test_a_moved_model_is_the_same_model(folder):
    assert Model.load(folder).digest == Model.load().digest


def test_the_bundled_model_is_within_25_mb():
    assert sum(file.stat().st_size for file in BUNDLED.rglob("*")) < 25e6


@pytest.mark.parametrize("name", sorted(file.name for file in BUNDLED.glob("[!.]*")))
def test_a_file_cut_short_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(InputError, match=f"damaged: {name}"):
        Model.load(folder)


def test_a_manifest_need_not_mention_adapters(folder):
    manifest = json.loads((folder / "model.json").read_text())
    del manifest["front_end"]["adapters"], manifest["files"]["adapters.safetensors"]
    (folder / "adapters.safetensors").unlink()
    (folder / "model.json").write_text(json.dumps(manifest))
    assert Model.load(folder).adapters is None


def test_a_newer_format_is_refused(folder):
    (folder / "model.json").write_text(json.dumps({"format": FORMAT + 1}))
    with pytest.raises(InputError, match="Upgrade callasr"):
        Model.load(folder)


def test_a_model_of_format_1_opens_and_has_no_second_listener(folder, say):
    """The bundled files are those of the first release: its manifest has their digests."""
    shutil.copyfile(Path(__file__).parent / "stored_v1/model.json", folder / "model.json")
    assert Model.load(folder) == Model.load(folder, fast=True)
    assert Model.load().second_listener.name and not Model.load(folder).second_listener.name
    with Recognizer(folder) as recognizer:
        best = recognizer.recognize(say("when is the next train"))[0]
    assert (best.text, best.ctc_cost) == ("when is the next train", None)


def test_a_model_of_format_2_keeps_the_published_second_listener_and_its_pronunciation_scores(folder, say):
    shutil.copyfile(Path(__file__).parent / "stored_v2/model.json", folder / "model.json")
    assert Model.load().listener_adapters and not Model.load(folder).listener_adapters
    with Recognizer(folder) as recognizer:
        best = recognizer.recognize(say("when is the next train"))[0]
    assert best.text == "when is the next train"
    assert best.pronunciation.accuracy > 7 and not any(word.marked for word in best.pronunciation.words)
