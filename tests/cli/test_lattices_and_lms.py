"""What a researcher does with `decode`: an LM of their own, and Kaldi's programs on its lattices."""

import gzip
import re

import pytest
import soundfile

from callasr.asr.decode.stored_lattices import StoredLattices
from callasr.cli.main import main
from callasr.formats.recognitions import read_recognitions
from callasr.kaldi.programs import pipeline
from callasr.lm.interpolation import load_arpa
from callasr.lm.witten_bell import estimate
from callasr.metrics.wer import score_files

SPOKEN = {"a1": "when is the next train", "a2": "i lost my key"}
SENTENCES = ["when is the next train", "i lost my quay", "i lost a train"]


@pytest.fixture(scope="module")
def data(tmp_path_factory, say):
    folder = tmp_path_factory.mktemp("data")
    for name, text in SPOKEN.items():
        soundfile.write(folder / f"{name}.wav", say(text), 16000)
    (folder / "reference").write_text("".join(f"{name} {text}\n" for name, text in SPOKEN.items()))
    (folder / "plain").write_text("".join(f"{text.capitalize()}.\n" for text in SENTENCES))
    (folder / "kaldi").write_text("".join(f"u{n} {text.upper()}\n" for n, text in enumerate(SENTENCES)))
    estimate(map(str.split, SENTENCES)).write_arpa(folder / "arpa")
    return folder


def decode(data, output, *options):
    assert main(["decode", str(data), "-o", str(output), *map(str, options)]) == 0
    return output


@pytest.mark.parametrize("form", ["plain", "kaldi", "arpa"])
def test_ones_own_lm_gives_the_words_and_their_costs(data, tmp_path, form):
    best = read_recognitions(decode(data, tmp_path, "--lm", data / form, "--fast"))["a2"][0]
    assert best.text == "i lost my quay"
    assert best.lm_cost == pytest.approx(-2.302585 * load_arpa(data / "arpa").score(best.text), abs=0.01)


@pytest.mark.parametrize("options", [["--fast"], []])
def test_lattice_align_words_finds_the_times_of_the_ctm(data, tmp_path, options):
    out = decode(data, tmp_path, "--lm", data / "plain", *options)
    rows = pipeline(
        ["lattice-align-words", out / "word_boundary.int", out / "transitions.mdl", "ark:-", "ark:-"],
        ["lattice-1best", "ark:-", "ark:-"],
        ["nbest-to-ctm", "--frame-shift=0.04", "ark:-", "-"],
        stdin=gzip.decompress((out / "lat.1.gz").read_bytes()),
    )
    words = (out / "words.txt").read_text().split()[::2]
    ours = [word for nbest in read_recognitions(out / "ctm").values() for word in nbest[0].words]
    theirs = [row.split() for row in rows.decode().splitlines()]
    assert [words[int(row[4])] for row in theirs] == [word.text for word in ours]
    times = [time for row in theirs for time in (float(row[2]), float(row[2]) + float(row[3]))]
    assert times == pytest.approx([time for word in ours for time in (word.start, word.end)], abs=0.09)
    assert "SIL 1\n" in (out / "phones.txt").read_text()


def test_stored_lattices_score_as_decoding_at_those_weights_does(data, tmp_path, capsys):
    (tmp_path / "lm").write_text("when is the next train\ni lost my key\n" + "i lost my keys\n" * 50)
    options = ["--lm", tmp_path / "lm", "--fast"]
    stored = decode(data, tmp_path / "stored", *options, "--word-penalty", 1, "--beam", 40, "--lattice-beam", 30)
    command = ["score-lattices", data / "reference", stored, "--lm-weights", 1, 12, "--word-penalties", 0]
    assert main([*map(str, command)]) == 0
    rows = re.findall(r"^\| (\d+) \| ([\d.]+) \|$", capsys.readouterr().out, re.MULTILINE)
    assert rows == [("1", "0.00"), ("12", "11.11")]
    again = decode(data, tmp_path / "again", *options, "--lm-weight", 12, "--word-penalty", 0)
    assert score_files(data / "reference", again).total.errors == 1
    assert StoredLattices(stored).best_texts(1.4, 1000) != StoredLattices(stored).best_texts(1.4, 1)


def test_a_folder_without_lattices_gets_a_message(data, capsys):
    assert main(["score-lattices", str(data / "reference"), str(data)]) == 1
    assert "no lattices" in capsys.readouterr().err
