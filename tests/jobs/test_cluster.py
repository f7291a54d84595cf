import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

from callasr.cli.main import main
from callasr.errors import AudioError, CallasrError
from callasr.jobs import open_jobs

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """The address of a real scheduler with two workers."""
    folder = tmp_path_factory.mktemp("dask")
    card = folder / "scheduler.json"
    commands = [["scheduler", "--port", "0"], *[["worker", "--nthreads", "1", "--no-nanny"]] * 2]
    processes = [
        subprocess.Popen([*DASK, *command, *ON_LOOPBACK, "--scheduler-file", card], cwd=folder) for command in commands
    ]
    try:
        with Client(scheduler_file=str(card), timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield json.loads(card.read_text())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_relative_paths_and_errors_mean_what_they_do_locally(scheduler, tmp_path, monkeypatch):
    def read(name):
        if not Path(name).exists():
            raise AudioError("it is missing.", name)
        return Path(name).read_text()

    monkeypatch.chdir(tmp_path)
    Path("here.txt").write_text("found")
    with open_jobs(1, scheduler) as jobs:
        assert jobs.count == 2
        results = jobs.map(read, ["here.txt", "gone.wav"])
        assert next(results) == "found"
        with pytest.raises(AudioError, match=r"gone.wav: it is missing."):
            next(results)


def test_assess_writes_the_same_sheet_as_locally(scheduler, examples, tmp_path):
    command = ["assess", str(examples / "recordings"), "--course", str(examples / "cafe.yaml"), "-o"]
    assert main([*command, str(tmp_path / "local.tsv")]) == 0
    assert main([*command, str(tmp_path / "dask.tsv"), "--scheduler", scheduler]) == 0
    assert (tmp_path / "dask.tsv").read_text() == (tmp_path / "local.tsv").read_text()


def test_results_equal_the_local_run_when_a_worker_is_killed_half_way(scheduler):
    def work(number):
        time.sleep(0.03)
        return number * number, os.getpid()

    results = []
    with open_jobs(1, scheduler) as jobs:
        for result in jobs.map(work, range(40)):
            results.append(result)
            if len(results) == 20:
                os.kill(result[1], signal.SIGKILL)
    assert [square for square, _ in results] == [number * number for number in range(40)]
    assert len({pid for _, pid in results[:20]}) == 2
    assert results[19][1] not in {pid for _, pid in results[30:]}


def test_an_address_without_a_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("callasr.jobs.cluster._SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(CallasrError, match=f"no Dask scheduler answers at {address}"), open_jobs(1, address):
            pass


@pytest.fixture
def queue(tmp_path, monkeypatch):
    """Make stand-ins for a queue's two commands, and a YAML file for that queue."""
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("CALLASR_CACHE", str(tmp_path / "cache"))

    def make(kind, submit):
        submitter, canceller = {"slurm": ("sbatch", "scancel"), "sge": ("qsub", "qdel")}[kind]
        for name, body in [(submitter, submit), (canceller, f'touch {tmp_path}/cancelled; kill -9 -- "-$1"')]:
            (tmp_path / name).write_text(f"#!/bin/bash\n{body}\n")
            (tmp_path / name).chmod(0o755)
        settings = tmp_path / "cluster.yaml"
        settings.write_text(
            f"cluster: {kind}\nqueue: short\nnanny: false\nscheduler_options: {{host: 127.0.0.1}}\n"
            f"worker_extra_args: {json.dumps(ON_LOOPBACK)}\n"
        )
        return str(settings)

    return make


@pytest.mark.parametrize(("kind", "directive"), [("slurm", "#SBATCH -p short"), ("sge", "#$ -q short")])
def test_a_yaml_file_queues_workers_and_cancels_them_afterwards(queue, tmp_path, kind, directive):
    script = tmp_path / "job.sh"
    settings = queue(kind, f'cp "${{@: -1}}" {script}; setsid bash {script} &>{tmp_path}/log & echo $!')
    with open_jobs(1, settings) as jobs:
        assert list(jobs.map(abs, [-1, -2])) == [1, 2]
    assert directive in script.read_text()
    assert "tls://127.0.0.1" in script.read_text()
    assert (tmp_path / "cancelled").exists()


def test_a_refused_submission_is_reported(queue):
    settings = queue("slurm", "echo invalid partition >&2; exit 1")
    with pytest.raises(CallasrError, match="invalid partition"), open_jobs(1, settings):
        pass


@pytest.mark.parametrize(
    ("text", "message"), [("queue: short", "cluster: slurm"), ("[", "not valid YAML"), ("", "cluster: slurm")]
)
def test_a_faulty_yaml_file_is_named(tmp_path, text, message):
    (tmp_path / "cluster.yaml").write_text(text)
    with pytest.raises(CallasrError, match=f"cluster.yaml: .*{message}"), open_jobs(1, str(tmp_path / "cluster.yaml")):
        pass
