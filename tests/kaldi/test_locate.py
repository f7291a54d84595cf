import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from callasr.errors import KaldiError
from callasr.kaldi.locate import find_program

USE_KALDI = [sys.executable, "-c", "from callasr.kaldi.programs import run; run('compute-wer', '--help')"]


def without_kaldi(cache):
    return os.environ | {"CALLASR_CACHE": str(cache), "KALDI_ROOT": "", "PATH": os.defpath}


def test_the_users_own_kaldi_comes_first(tmp_path, monkeypatch):
    (tmp_path / "src/bin").mkdir(parents=True)
    (tmp_path / "src/bin/latgen-faster-mapped").symlink_to(find_program("latgen-faster-mapped"))
    monkeypatch.setenv("KALDI_ROOT", str(tmp_path))
    assert Path(find_program("latgen-faster-mapped")).parent == tmp_path / "src/bin"
    monkeypatch.setenv("KALDI_ROOT", str(tmp_path / "unbuilt"))
    with pytest.raises(KaldiError, match="KALDI_ROOT is"):
        find_program("latgen-faster-mapped")


def test_without_a_network_the_message_says_how_to_use_ones_own(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = {"HTTPS_PROXY": f"http://127.0.0.1:{deaf.getsockname()[1]}", "NO_PROXY": "", "no_proxy": ""}
        result = subprocess.run(USE_KALDI, env=without_kaldi(tmp_path) | proxy, capture_output=True, text=True)
    assert "set KALDI_ROOT to your own Kaldi" in result.stderr


def test_two_installs_at_once_succeed_after_a_killed_one(tmp_path):
    killed = subprocess.Popen(USE_KALDI, env=without_kaldi(tmp_path))
    while killed.poll() is None and not any(tmp_path.glob(".partial-*/kaldi-*/*/*")):
        time.sleep(0.005)
    killed.kill()
    assert killed.wait() != 0
    assert not any(tmp_path.glob("kaldi-*/bin"))
    both = [subprocess.Popen(USE_KALDI, env=without_kaldi(tmp_path)) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert not any(tmp_path.glob(".partial-*"))
