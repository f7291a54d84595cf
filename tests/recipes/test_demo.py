"""Cuts of the demo and of the corpus recipe, run whole, and training's faults tried on what they leave."""

import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from safetensors.numpy import load_file

from callasr.asr.language.folder import language_folder
from callasr.asr.model import Model
from callasr.cli.main import main
from callasr.course import Course
from callasr.formats.datadir import read_data_dir, write_data_dir
from callasr.formats.verdicts import read_verdicts
from callasr.metrics.wer import score_files
from callasr.stages import fingerprint

ROOT, TINY = Path(__file__).parents[2], Path(__file__).parent / "tiny_demo"
CALLASR = [sys.executable, "-m", "callasr"]


def recipe(exp, *options, name="demo", data=TINY, config=TINY / "settings.yaml", status=0):
    command = [ROOT / "run.sh", name, "--data", data, "--exp", exp, "--config", config, "--nj", "1", *options]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result


def redone(result, exp):
    return [os.path.relpath(path, exp) for path in re.findall(r"^Wrote (.*) in \d+ s$", result.stderr, re.MULTILINE)]


def train_dnn(exp, output):
    features, config = exp / "features/encoder/train", TINY / "settings.yaml"
    return list(map(str, ["train-dnn", "--train", features, exp / "hmm", "--config", config, "-o", output]))


def wer(exp, model, output):
    arguments = ["decode", exp / "data/test", "--model", model, "--course", TINY / "course.yaml", "-o", output]
    assert main([*map(str, arguments), "--fast"]) == 0
    return score_files(exp / "data/test", output).total.wer


@pytest.fixture(scope="module")
def exp(tmp_path_factory):
    exp = tmp_path_factory.mktemp("demo") / "my exp"
    assert "Synthetic speech" in recipe(exp).stdout
    return exp


def test_an_unseen_voice_is_recognised_and_judged(exp):
    assert score_files(exp / "data/test", exp / "decode/encoder").total.wer == 0
    verdicts = {verdict.answer.id: verdict.accept for verdict in read_verdicts(exp / "verdicts.tsv")}
    assert verdicts == {"key": True, "bag": False, "station": True, "airport": False}
    assert re.search(r"(?s)GMM, SAT.*jointly \| 0\.0 ", (exp / "RESULTS.md").read_text())
    assert "on held-out speakers" in (exp / "log/dnn.encoder.log").read_text()


def test_a_model_uses_its_own_graph_only_for_its_own_course(exp):
    model, course = Model.load(exp / "model"), Course.load(TINY / "course.yaml")
    assert language_folder(model, course) == model.folder / "language"
    assert language_folder(model, Course(list(course)[:1])) != model.folder / "language"


def test_without_held_out_speakers_tune_takes_the_settings_as_they_are(exp, tmp_path):
    (tmp_path / "fixed.yaml").write_text("decoding: {lm_weight: 3.5}")
    arguments = ["tune", exp / "dnn/encoder", "--config", tmp_path / "fixed.yaml", "-o", tmp_path / "model"]
    assert main([*map(str, arguments)]) == 0
    assert Model.load(tmp_path / "model").decoding.lm_weight == 3.5


def test_a_rerun_redoes_only_what_has_changed(exp, tmp_path):
    assert redone(recipe(exp, "--stop-stage", "7", "--nj", "2"), exp) == []
    (tmp_path / "changed.yaml").write_text((TINY / "settings.yaml").read_text() + "decoding: {beam: 11}\n")
    shutil.rmtree(exp / "mfcc/dev")
    result = recipe(exp, "--stage", "1", "--stop-stage", "6", config=tmp_path / "changed.yaml")
    assert redone(result, exp) == ["mfcc/dev", "model", "decode/encoder", "model_joint", "decode/joint"]


def test_gmms_do_not_depend_on_the_number_of_jobs(exp, tmp_path):
    arguments = ["train-gmm", "sat", exp / "mfcc/train", exp / "gmm/lda", "--config", TINY / "settings.yaml"]
    assert main([*map(str, arguments), "--nj", "3", "-o", str(tmp_path / "sat")]) == 0
    assert (tmp_path / "sat/final.mdl").read_bytes() == (exp / "gmm/sat/final.mdl").read_bytes()


def test_killed_training_resumes_to_the_same_model(exp, tmp_path):
    command = [*CALLASR, *train_dnn(exp, tmp_path / "dnn")]
    killed = subprocess.Popen(command)
    while killed.poll() is None and not any(tmp_path.glob(".checkpoint-dnn/[!.]*")):
        time.sleep(0.01)
    killed.kill()
    assert killed.wait() == -signal.SIGKILL
    assert "Resuming after epoch" in subprocess.run(command, capture_output=True, text=True).stderr
    assert Model.load(tmp_path / "dnn").digest == Model.load(exp / "dnn/encoder").digest
    assert [path.name for path in tmp_path.iterdir()] == ["dnn"]


@pytest.mark.parametrize(
    ("output", "inputs"),
    [
        ("mfcc/train", "make-mfcc data/train"),
        ("gmm/tri", "train-gmm tri mfcc/train gmm/mono --config"),
        ("features/encoder/dev", "extract-features data/dev --copies 0"),
        ("decode/encoder", "decode data/test --model model"),
    ],
)
def test_after_a_full_disk_a_rerun_gives_the_same_output(exp, tmp_path, output, inputs):
    settings = [TINY / "settings.yaml"] * inputs.endswith("--config")
    command = [*CALLASR, *inputs.split(), *settings, "-o", tmp_path / "out"]
    full = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (500, 500))
    stopped = subprocess.run(command, cwd=exp, preexec_fn=full, capture_output=True, text=True)
    assert (stopped.returncode, "Traceback" in stopped.stderr, list(tmp_path.iterdir())) == (1, False, [])
    subprocess.run(command, cwd=exp, check=True)
    assert fingerprint(tmp_path / "out") == fingerprint(exp / output)


def test_ctrl_c_leaves_nothing_half_written(exp, tmp_path):
    command = [*CALLASR, "extract-features", exp / "data/train", "--nj", "2", "-o", tmp_path / "out"]
    default_handler = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    running = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=default_handler)
    while running.poll() is None and not any(tmp_path.glob(".partial*/out")):
        time.sleep(0.01)
    running.send_signal(signal.SIGINT)
    assert running.communicate()[1] == "callasr: interrupted\n"
    assert (running.returncode, list(tmp_path.iterdir())) == (130, [])


def test_training_runs_in_two_processes_under_torchrun(exp, tmp_path):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    launcher += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1", "-m", "callasr"]
    subprocess.run(
        [*launcher, *train_dnn(exp, tmp_path / "dnn")], check=True, env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"}
    )
    assert wer(exp, tmp_path / "dnn", tmp_path / "decode") <= 25


def test_ones_own_corpus_lexicon_and_lm_train_on_the_front_end_of_the_settings(exp, tmp_path):
    training = read_data_dir(exp / "data/train")
    write_data_dir(tmp_path / "corpus/train", [replace(one, speaker=f"s{n % 9}") for n, one in enumerate(training)])
    shutil.copytree(exp / "data/test", tmp_path / "corpus/test")
    (tmp_path / "lexicon.txt").write_text("BAHNHOF B AA N HH OW F\n")
    (tmp_path / "lm.txt").write_text("I lost my key.\nI lost my bag.\nWhere is the station?\n")
    config, own = tmp_path / "settings.yaml", tmp_path / "exp"
    config.write_text((TINY / "settings.yaml").read_text() + "features: {front_end: {kind: fbank}}\n")
    options = ["--lexicon", tmp_path / "lexicon.txt", "--lm", tmp_path / "lm.txt", "--joint", "false"]
    shown = recipe(own, *options, name="corpus", data=tmp_path / "corpus", config=config).stdout
    assert shown.startswith("Unknown words (OOV): 6.2% of the test set's, 1 of 16")
    assert re.search(r"(?s)1 of 16.*GMM, SAT.*DNN on filterbanks", (own / "RESULTS.md").read_text())
    assert {one.speaker for one in read_data_dir(own / "data/dev")} == {"s8"}
    assert Model.load(own / "model").front_end.kind == "fbank"
    assert "bahnhof" in (own / "model/language/words.txt").read_text().split()
    assert score_files(own / "data/test", own / "decode/fbank").total.wer <= 50


def test_a_missing_input_of_the_lm_stops_a_recipe_before_any_training(exp, tmp_path):
    shutil.copytree(exp / "data", tmp_path / "data")
    assert "data/lm" in recipe(tmp_path, "--stage", "1", name="speechocean762", status=1).stderr
    assert not (tmp_path / "mfcc").exists()


def test_the_graph_of_another_tree_is_refused_and_the_model_stays(exp, tmp_path, capsys):
    copy = shutil.copytree(exp, tmp_path / "copy", ignore=shutil.ignore_patterns("features"))
    config = tmp_path / "settings.yaml"
    config.write_text((TINY / "settings.yaml").read_text().replace("tree: {leaves: 100}", "tree: {leaves: 82}"))
    recipe(copy, "--stage", "3", "--stop-stage", "4", config=config)
    assert "from stage 5" in recipe(copy, "--stage", "6", config=config, status=1).stderr
    by_hand = [
        ["tune", copy / "dnn/encoder", "--graph", copy / "graph/dnn", "-o", copy / "model"],
        ["decode-gmm", copy / "gmm/lda", copy / "graph/sat", copy / "mfcc/test", "-o", tmp_path / "decode"],
    ]
    assert [main([*map(str, arguments)]) for arguments in by_hand] == [1, 1]
    assert capsys.readouterr().err.count("not a graph for the tree") == 2
    assert fingerprint(copy / "model") == fingerprint(exp / "model")


def test_the_encoders_adapters_train_and_decode(exp, tmp_path):
    (tmp_path / "short.yaml").write_text("training: {epochs: 1, learning_rate: 0.0002, adapter_rank: 2, excerpts: 1}")
    extract = ["extract-features", exp / "data/dev", "--front-end", "mel", "-o", tmp_path / "mel"]
    train = ["train-dnn", "--train", tmp_path / "mel", exp / "hmm", "--config", tmp_path / "short.yaml"]
    assert main([*map(str, extract)]) == 0
    assert main([*map(str, train), "-o", str(tmp_path / "dnn")]) == 1
    assert main([*map(str, train), "--start-from", str(exp / "dnn/encoder"), "-o", str(tmp_path / "dnn")]) == 0
    assert load_file(Model.load(tmp_path / "dnn").adapters)["layers.0.fc1.up"].any()
    assert wer(exp, tmp_path / "dnn", tmp_path / "decode") <= 10


def test_the_bundled_model_adapts_with_one_command(exp, tmp_path):
    assert main(["adapt", str(exp / "data/dev"), "-o", str(tmp_path / "adapted")]) == 0
    assert Model.load(tmp_path / "adapted").second_listener == Model.load().second_listener
    assert (tmp_path / "adapted/network.onnx").read_bytes() != (Model.load().folder / "network.onnx").read_bytes()
    assert wer(exp, tmp_path / "adapted", tmp_path / "decode") == 0


@pytest.mark.parametrize("name", [path.name for path in (ROOT / "recipes").iterdir()])
def test_help_lists_the_stages(name):
    shown = subprocess.run([ROOT / "run.sh", name, "--help"], capture_output=True, text=True, check=True).stdout
    assert re.search(r"(?s)--stop-stage.*Stages:.*\n  1  \w", shown)
