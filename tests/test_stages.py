import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import callasr
from callasr.errors import InputError
from callasr.stages import Stamp, fingerprint


@pytest.fixture
def step(tmp_path):
    """Run a step that joins its inputs, and say whether it had to."""

    def run(stage, output, *inputs, setting=""):
        paths = [tmp_path / name for name in inputs]
        stamp = Stamp(tmp_path, stage, tmp_path / output, {"inputs": paths, "setting": setting})
        if stamp.is_current():
            return False
        (tmp_path / output).write_text(setting + "".join(path.read_text() for path in paths))
        stamp.record()
        return True

    run(3, "hmm", setting="few leaves")
    run(4, "graph", "hmm")
    run(5, "dnn", "hmm")
    run(6, "model", "dnn", "graph")
    return run


def test_inputs_from_two_versions_of_a_source_are_refused_until_the_named_stage_has_run(step, tmp_path):
    before = (tmp_path / "model").read_text()
    assert step(3, "hmm", setting="many leaves") and step(4, "graph", "hmm")
    with pytest.raises(InputError, match=r"dnn: this goes back to an earlier .*hmm.* from stage 5"):
        step(6, "model", "dnn", "graph")
    assert (tmp_path / "model").read_text() == before
    assert step(5, "dnn", "hmm") and step(6, "model", "dnn", "graph")


def test_a_mismatch_is_found_through_several_steps(step):
    step(3, "hmm", setting="many leaves")
    with pytest.raises(InputError, match=r"model: .* from stage 4"):
        step(7, "aligned", "model", "hmm")


def test_inputs_that_are_old_together_still_fit(step):
    step(3, "hmm", setting="many leaves")
    assert not step(6, "model", "dnn", "graph")


def test_a_missing_input_names_its_stage(step, tmp_path):
    (tmp_path / "graph").unlink()
    with pytest.raises(InputError, match=r"graph: this is missing.* from stage 4"):
        step(6, "model", "dnn", "graph")


def test_a_stamp_of_an_earlier_callasr_runs_the_step_again(step, tmp_path):
    (tmp_path / ".stamps/graph").write_text("0123456789abcdef 0123456789abcdef\n")
    assert step(4, "graph", "hmm")


def test_a_data_dir_changes_with_its_recordings_but_not_by_being_copied(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/wav.scp").write_text(f"a a.wav\nb {tmp_path}/b.wav\n")
    for name in ("data/a.wav", "b.wav"):
        (tmp_path / name).write_text("sound")
    before = fingerprint(tmp_path / "data")
    assert fingerprint(shutil.copytree(tmp_path / "data", tmp_path / "copy", copy_function=shutil.copy)) == before
    (tmp_path / "b.wav").write_text("another sound")
    assert fingerprint(tmp_path / "data") != before


def test_a_step_runs_again_when_code_that_it_uses_has_changed(tmp_path):
    package = shutil.copytree(
        Path(callasr.__file__).parent,
        tmp_path / "callasr",
        ignore=shutil.ignore_patterns("bundled", "*.onnx", "*.safetensors"),
    )
    (tmp_path / "course.yaml").write_text("exercises: [{prompt: Greet, responses: [hello]}]")
    command = [sys.executable, "-m", "callasr", "step", "--log-dir", "exp/log", "train-judge", "--method", "lookup"]
    command += ["--course", "course.yaml", "-o", "exp/judge"]

    def is_skipped_after_changing(module):
        with (package / module).open("a") as file:
            file.write("UPGRADED = True\n")
        return "up to date" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr

    changes = ["augment.py", "augment.py", "judge/lookup.py"]
    assert list(map(is_skipped_after_changing, changes)) == [False, True, False]
