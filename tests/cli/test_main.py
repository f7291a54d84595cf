import re
import subprocess
import sys

import pytest

from callasr.cli.main import main
from callasr.files import atomic_folder


def test_help_lists_the_everyday_commands_first_and_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "callasr", "--help"]
    shown = subprocess.run(command, capture_output=True, text=True, check=True)
    names = re.findall(r"^    ([a-z]\S+)", shown.stdout, re.MULTILINE)
    assert names[0] == "assess"
    assert "wer" in names and "align" not in names
    assert "numpy" not in shown.stderr


@pytest.mark.parametrize(
    "command",
    [
        "make-mfcc other data -o data",
        "train-gmm tri mfcc data -o ./data/",
        "decode data/audio -o data",
        "step --log-dir log make-mfcc data -o data",
    ],
)
def test_no_command_replaces_an_input(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    with atomic_folder(tmp_path / "data") as folder:
        (folder / "audio").mkdir()
        (folder / "audio/a.wav").write_text("a recording")
    assert main(command.split()) == 1
    assert "Choose another output" in capsys.readouterr().err
    assert (tmp_path / "data/audio/a.wav").exists()
