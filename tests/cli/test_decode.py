"""The bundled model, on synthetic speech."""

import gzip

import numpy as np
import pytest
import soundfile

from callasr.cli.main import main
from callasr.formats.keyed import kaldi_key
from callasr.formats.recognitions import read_recognitions
from callasr.kaldi.programs import run

SPOKEN = {"anna/01": "when is the next train", "ben/01": "i lost my key", "b ä $x": "the shoes is too small"}


@pytest.fixture(scope="module")
def recordings(tmp_path_factory, say):
    folder, rng = tmp_path_factory.mktemp("recordings"), np.random.default_rng(0)
    for name, text in SPOKEN.items():
        (folder / name).parent.mkdir(exist_ok=True)
        soundfile.write(folder / f"{name}.wav", say(text), 16000)
    noisy = say("we are coming back on sunday")
    soundfile.write(folder / "noisy.flac", noisy + 0.06 * rng.standard_normal(len(noisy)), 16000)
    return folder


@pytest.fixture(scope="module")
def decode(demo_course, tmp_path_factory):
    def decode(source, *options, status=0):
        output = tmp_path_factory.mktemp("decode") / "out"
        assert main(["decode", str(source), "-o", str(output), "--course", str(demo_course), *options]) == status
        return output

    return decode


def test_a_folder_gives_text_nbest_and_ctm(recordings, decode):
    output = decode(recordings)
    nbest, ctm = read_recognitions(output / "nbest.tsv"), read_recognitions(output / "ctm")
    for name, text in SPOKEN.items():
        assert f"{kaldi_key(name)} {text}\n" in (output / "text").read_text()
        assert nbest[name][0].text == " ".join(word.text for word in ctm[name][0].words) == text


def test_the_nbest_is_that_of_kaldis_lattice_to_nbest(recordings, decode):
    output = decode(recordings, "--prompt", "Sag: Wir kommen am Sonntag zurück", "--lattice-beam", "12")
    paths = run(
        "lattice-to-nbest", "--n=10", "ark:-", "ark:-", stdin=gzip.decompress((output / "lat.1.gz").read_bytes())
    )
    lines = run("nbest-to-linear", "ark:-", "ark:/dev/null", "ark,t:-", stdin=paths).decode().splitlines()
    words = (output / "words.txt").read_text().split()[::2]
    theirs = {key: " ".join(words[int(id_)] for id_ in ids) for key, *ids in map(str.split, lines)}
    ours = {
        f"{kaldi_key(name)}-{rank}": hypothesis.text
        for name, nbest in read_recognitions(output / "nbest.tsv").items()
        for rank, hypothesis in enumerate(nbest, 1)
    }
    assert len(ours) > 15
    assert ours == theirs


def test_neighbours_order_and_jobs_change_nothing(recordings, decode, tmp_path):
    together = read_recognitions(decode(recordings) / "nbest.tsv")
    rows = [f"{name}\t{name}.{'flac' if name == 'noisy' else 'wav'}\n" for name in reversed(together)]
    (tmp_path / "reversed.tsv").write_text("Id\tWavfile\n" + "".join(rows))
    in_reverse = decode(tmp_path / "reversed.tsv", "--audio-dir", str(recordings), "--nj", "3")
    assert read_recognitions(in_reverse / "nbest.tsv") == together
    assert read_recognitions(decode(recordings / "noisy.flac") / "nbest.tsv") == {"noisy": together["noisy"]}


def test_an_unreadable_recording_is_named_and_the_others_are_decoded(say, decode, tmp_path, capsys):
    (tmp_path / "broken.wav").write_text("not sound")
    soundfile.write(tmp_path / "fine.wav", say("i lost my key"), 16000)
    assert (decode(tmp_path, status=1) / "text").read_text() == "fine i lost my key\n"
    assert "broken.wav" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text", ["the government built a new bridge last winter", "the government raised taxes last winter"]
)
def test_without_a_course_it_decodes_general_english(say, tmp_path, text):
    soundfile.write(tmp_path / "a.wav", say(text), 16000)
    assert main(["decode", str(tmp_path / "a.wav"), "-o", str(tmp_path / "out")]) == 0
    assert (tmp_path / "out/text").read_text() == f"a {text}\n"


def test_a_folders_prompts_are_used(examples, tmp_path):
    costs = []
    for weight in ("0.2", "0.6"):
        options = ["--course", str(examples / "cafe.yaml"), "--prompt-weight", weight, "-o", str(tmp_path / weight)]
        assert main(["decode", str(examples / "recordings"), *options]) == 0
        costs.append([nbest[0].lm_cost for nbest in read_recognitions(tmp_path / weight / "nbest.tsv").values()])
    assert all(heavy < light for light, heavy in zip(*costs, strict=True))


@pytest.mark.parametrize("options", [[], ["--fast"]])
def test_the_lattice_keeps_the_recordings_time(say, tmp_path, options):
    quiet = np.zeros(5 * 16000)
    soundfile.write(tmp_path / "a.wav", np.concatenate([quiet, say("i lost my key"), quiet, say("thank you")]), 16000)
    output = tmp_path / "out"
    assert main(["decode", str(tmp_path / "a.wav"), "-o", str(output), *options]) == 0
    best = run("lattice-1best", "ark:-", "ark:-", stdin=gzip.decompress((output / "lat.1.gz").read_bytes()))
    files = output / "word_boundary.int", output / "transitions.mdl"
    aligned = run("lattice-align-words", *files, "ark:-", "ark:-", stdin=best)
    theirs = run("nbest-to-ctm", "--frame-shift=0.04", "ark:-", "-", stdin=aligned).decode().splitlines()
    ours = read_recognitions(output / "nbest.tsv")["a"][0].words
    assert len(ours) == 6
    assert [float(line.split()[2]) for line in theirs] == pytest.approx([word.start for word in ours], abs=0.1)
