import json
import os
import shlex
import signal
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from distributed import Client

from callasr.asr.model import BUNDLED
from callasr.cli.main import main
from callasr.errors import AudioError, CallasrError
from callasr.formats.datadir import write_data_dir
from callasr.formats.inputs import read_utterances
from callasr.formats.recognitions import read_transcripts
from callasr.formats.sheet import read_sheet, write_sheet
from callasr.jobs import open_jobs
from callasr.stages import fingerprint

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def staffed_scheduler(tmp_path_factory):
    """A function that brings a real scheduler up to two workers, and gives its address."""
    folder = tmp_path_factory.mktemp("dask")
    card = folder / "scheduler.json"

    def start(*command):
        processes.append(subprocess.Popen([*DASK, *command, *ON_LOOPBACK, "--scheduler-file", card], cwd=folder))

    def staffed():
        while sum(worker.poll() is None for worker in processes[1:]) < 2:
            start("worker", "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file=str(card), timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        return json.loads(card.read_text())["address"]

    processes = []
    start("scheduler", "--port", "0")
    yield staffed
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def scheduler(staffed_scheduler):
    return staffed_scheduler()


@pytest.fixture
def data(examples, tmp_path, monkeypatch):
    """Work beside a data dir of two speakers, with jobs so small that each command has several."""
    monkeypatch.chdir(tmp_path)
    for size in ("gmm.features._SHARD_SIZE", "dnn.feature_store._SHARD_SIZE", "dnn.aligning._PARCEL"):
        monkeypatch.setattr(f"callasr.asr.train.{size}", 2)
    texts, _ = read_transcripts(examples / "transcripts.txt")
    utterances = [replace(u, text=texts[u.id]) for u in read_utterances(examples / "recordings")]
    write_data_dir(Path("data"), utterances)
    return utterances


def callasr(command, *more):
    assert main([*command.split(), *map(str, more)]) == 0


def same_on(scheduler, output, command, *more):
    callasr(command, *more, "-o", output)
    callasr(command, *more, "-o", f"dask-{output}", "--scheduler", scheduler)
    return fingerprint(Path(output)) == fingerprint(Path(f"dask-{output}"))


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


def test_gmms_train_and_decode_as_they_do_locally(scheduler, data):
    Path("tiny.yaml").write_text(
        "gmm: {mono: {every: 1, gaussians: 130, iterations: 3}}\nlanguage: {general_words: 0, general_weight: 0}"
    )
    assert same_on(scheduler, "mfcc", "make-mfcc data")
    assert same_on(scheduler, "mono", "train-gmm mono mfcc --config tiny.yaml")
    # The workers outlive a command, and must not go on using the graph that they loaded for it.
    for utterances in (data[:1], data):
        write_data_dir(Path("lm"), utterances)
        callasr("make-graph mono lm -o graph --config tiny.yaml")
        assert same_on(scheduler, "decoded", "decode-gmm mono graph mfcc")
    assert "coffee" in Path("decoded/text").read_text()


def test_features_and_alignments_are_those_of_a_local_run(scheduler, data):
    assert same_on(scheduler, "features", "extract-features data --copies 1 --model", BUNDLED)
    assert same_on(scheduler, "aligned", "align features", BUNDLED)


def test_judging_gives_the_local_verdicts(scheduler, data, examples):
    answers = [(row["Prompt"], row["RecResult"]) for row in read_sheet(examples / "answers.tsv").rows] * 120
    write_sheet(Path("many.tsv"), ["Id", "Prompt", "RecResult"], [(n, *answer) for n, answer in enumerate(answers)])
    assert same_on(scheduler, "written.tsv", "assess many.tsv --course", examples / "cafe.yaml")
    assert same_on(scheduler, "spoken.tsv", "assess", examples / "recordings", "--course", examples / "cafe.yaml")


@pytest.mark.parametrize("command", ["decode", "make-mfcc"])
def test_the_output_is_the_local_one_when_a_worker_is_killed_half_way(scheduler, data, examples, command):
    """The first worker to read the third recording is killed by its command, in the middle of that job."""
    pipe = f"if rm armed; then kill -9 $PPID; fi; cat {shlex.quote(str(data[2].audio))}"
    write_data_dir(Path("data"), [*data[:2], replace(data[2], audio=pipe), *data[3:]])
    options = ["data", "--allow-commands", *(["--course", examples / "cafe.yaml"] if command == "decode" else [])]
    callasr(command, *options, "-o", "local")
    Path("armed").touch()
    callasr(command, *options, "-o", "dask", "--scheduler", scheduler)
    assert fingerprint(Path("dask")) == fingerprint(Path("local"))
    with open_jobs(1, scheduler) as jobs:
        assert jobs.count == 1


def test_more_jobs_than_speakers_is_no_error(data):
    callasr("make-mfcc data -o one")
    callasr("make-mfcc data -o many --nj 50")
    assert fingerprint(Path("many")) == fingerprint(Path("one"))


def test_a_cluster_with_another_version_is_refused(scheduler, monkeypatch):
    here = os.getpid()
    monkeypatch.setattr("importlib.metadata.version", lambda _: "2.0" if os.getpid() == here else "1.0")
    with pytest.raises(CallasrError, match=r"every worker need callasr 2\.0"), open_jobs(1, scheduler):
        pass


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


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("callasr.jobs.cluster._SECONDS_BETWEEN_LOOKS", 0.1)
    monkeypatch.setattr("callasr.jobs.queue._SECONDS_BETWEEN_CHECKS", 0.1)


def test_a_job_whose_time_is_up_is_replaced(queue, tmp_path, impatient):
    script = f"{tmp_path}/job$$.sh"
    settings = queue("slurm", f'cp "${{@: -1}}" {script}; setsid bash {script} &>{tmp_path}/log & echo $!')
    with open_jobs(1, settings) as jobs:
        [first] = jobs.map(os.getpgid, [0])
        os.killpg(first, signal.SIGKILL)
        assert list(jobs.map(os.getpgid, [0])) != [first]
    assert len(list(tmp_path.glob("job*.sh"))) == 2


def test_jobs_that_end_without_joining_stop_the_run(queue, tmp_path, impatient):
    settings = queue("slurm", "setsid true & echo $!")
    (tmp_path / "scancel").write_text("#!/bin/bash\n")
    (tmp_path / "squeue").write_text("#!/bin/bash\necho 'error: Invalid job id specified' >&2; exit 1\n")
    (tmp_path / "squeue").chmod(0o755)
    with pytest.raises(CallasrError, match="end without reaching this machine"), open_jobs(1, settings) as jobs:
        list(jobs.map(abs, [-1]))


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
