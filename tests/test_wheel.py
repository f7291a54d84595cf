"""What a user gets from `pip install`: no checkout, no extras and an empty cache."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import soundfile

from callasr.formats.verdicts import read_verdicts

ROOT = Path(__file__).parent.parent


def test_a_wheel_in_a_clean_venv_judges_a_folder_of_recordings(tmp_path, say, demo_course):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True, capture_output=True)
    venv.create(tmp_path / "venv")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--constraint", ROOT / "conf/constraints.txt", *tmp_path.glob("*.whl")], check=True)
    assert not list(tmp_path.glob("venv/lib/*/site-packages/torch"))

    (tmp_path / "answers").mkdir()
    for name, text in {"right": "i have lost my key", "wrong": "i have lost my phone"}.items():
        soundfile.write(tmp_path / f"answers/{name}.wav", say(text), 16000)
    command = ["venv/bin/callasr", "assess", "answers", "--course", demo_course, "-o", "verdicts.tsv"]
    command += ["--prompt", "Sag: Mein Schlüssel ist weg"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"CALLASR_CACHE": str(tmp_path / "cache")}, check=True)
    assert [(v.answer.id, v.accept) for v in read_verdicts(tmp_path / "verdicts.tsv")] == [
        ("right", True),
        ("wrong", False),
    ]
