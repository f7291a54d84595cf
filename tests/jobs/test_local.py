import itertools
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from callasr.errors import AudioError, CallasrError
from callasr.jobs import open_jobs


@pytest.mark.parametrize("nj", [1, 2, 50])
def test_results_come_in_order_however_many_jobs(nj):
    with open_jobs(nj) as jobs:
        assert jobs.count == nj
        assert list(jobs.map(lambda delay: time.sleep(delay) or delay, [0.2, 0, 0.1])) == [0.2, 0, 0.1]
    assert not [child for child in psutil.Process().children() if "callasr.jobs.worker" in child.cmdline()]


def test_workers_are_reused_and_keep_to_one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    with open_jobs(2) as jobs:
        seen = set(jobs.map(lambda _: (os.getpid(), os.environ["OMP_NUM_THREADS"]), range(40)))
    assert len(seen) <= 2
    assert all(pid != os.getpid() and threads == "1" for pid, threads in seen)


def test_items_are_read_only_a_little_ahead():
    endless = itertools.count()
    with open_jobs(2) as jobs:
        assert next(jobs.map(abs, endless)) == 0
    assert next(endless) < 20


def test_an_error_arrives_intact_in_its_place():
    def work(item):
        if item == 1:
            raise AudioError("it is empty.", "a.wav")
        return item

    with open_jobs(2) as jobs:
        results = jobs.map(work, range(3))
        assert next(results) == 0
        with pytest.raises(AudioError) as raised:
            next(results)
    assert str(raised.value) == "a.wav: it is empty."


def test_a_dead_worker_is_replaced(tmp_path):
    def work(item):
        if item == 2 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return item

    with open_jobs(2) as jobs:
        assert list(jobs.map(work, range(6))) == list(range(6))


def test_a_job_that_kills_two_workers_is_reported():
    with pytest.raises(CallasrError, match=r"died \(signal 9\)"), open_jobs(2) as jobs:
        list(jobs.map(lambda _: os.kill(os.getpid(), signal.SIGKILL), range(4)))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_unguarded_script_leaves_no_workers_or_grandchildren(tmp_path, ending):
    script = tmp_path / "script.py"
    script.write_text(
        "import signal, subprocess\n"
        "from callasr.jobs import open_jobs\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "with open_jobs(2) as jobs:\n"
        "    list(jobs.map(subprocess.run, [['sh', '-c', 'echo busy; exec sleep 60']] * 4))\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert [parent.stdout.readline() for _ in range(2)] == [b"busy\n"] * 2
        assert len(psutil.Process(parent.pid).children(recursive=True)) == 4
        parent.send_signal(ending)
        # All four hold the pipe, so it closes only when the last has gone.
        assert parent.communicate(timeout=20)[0] == b""
