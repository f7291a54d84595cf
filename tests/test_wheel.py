"""What a user gets from `pip install`: no checkout, no extras, no compiler, the newest libraries and an empty cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from callasr.formats.verdicts import read_verdicts

ROOT = Path(__file__).parent.parent
WITHOUT_NETWORK = ["unshare", "--net", "--map-root-user"]


def test_a_wheel_sets_up_a_cache_whose_copy_judges_the_examples_offline(tmp_path, examples):
    def run(*command, **environment):
        subprocess.run(command, cwd=tmp_path, env=os.environ | environment, check=True)

    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    run(os.environ.get("CALLASR_WHEEL_PYTHON", sys.executable), "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--quiet", "--no-compile", *tmp_path.glob("*.whl"), CC="false", CXX="false")
    installed = {folder.name for folder in tmp_path.glob("venv/lib/*/site-packages/*")}
    assert "kenlm" in " ".join(installed)
    assert not installed & {"torch", "spacy", "gensim", "xgboost"}

    run("venv/bin/callasr", "setup", CALLASR_CACHE=str(tmp_path / "cache"))
    copy = (tmp_path / "cache").rename(tmp_path / "at school")
    offline = {"CALLASR_CACHE": str(copy), "HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    can_unshare = shutil.which("unshare") and subprocess.run([*WITHOUT_NETWORK, "true"]).returncode == 0
    callasr = [*(WITHOUT_NETWORK if can_unshare else []), "venv/bin/callasr"]
    run(*callasr, "assess", examples / "recordings", "--course", examples / "cafe.yaml", "-o", "out.tsv", **offline)
    run(*callasr, "report", "out.tsv", "-o", "report.html", **offline)
    assert {verdict.selected.text: verdict.accept for verdict in read_verdicts(tmp_path / "out.tsv")} == {
        "can i have a coffee with milk please": True,
        "i would like the bill": True,
        "can i have bill please": False,
        "i would like a table for two people": False,
    }
    shutil.rmtree(copy)  # pytest keeps its last three runs' folders
