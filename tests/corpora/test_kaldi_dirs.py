import numpy as np
import pytest
import soundfile

from callasr.audio import read_utterance
from callasr.cli.main import main
from callasr.formats.datadir import read_data_dir


@pytest.fixture
def data_dir(tmp_path):
    def write(name, speakers, each=2, entry="{}"):
        (folder := tmp_path / name).mkdir()
        ids = {f"u{n}": speaker for n, speaker in enumerate(list(speakers) * each)}
        for id_ in ids:
            soundfile.write(folder / f"{id_}.wav", np.sin(np.arange(4000) / 5), 16000)
        (folder / "wav.scp").write_text("".join(f"{id_} {entry.format(folder / f'{id_}.wav')}\n" for id_ in ids))
        (folder / "text").write_text("".join(f"{id_} HELLO THERE\n" for id_ in ids))
        (folder / "utt2spk").write_text("".join(f"{id_} {speaker}\n" for id_, speaker in ids.items()))
        return folder

    return write


def prepare(tmp_path, *arguments):
    assert main(["prepare-corpus", *map(str, arguments), "-o", str(tmp_path / "out")]) == 0
    return [read_data_dir(tmp_path / "out" / name) for name in ("train", "dev", "test")]


def test_whole_speakers_are_held_out_for_the_sets_that_are_missing(data_dir, tmp_path):
    speakers = [{one.speaker for one in part} for part in prepare(tmp_path, data_dir("all", "abcdefghijkl"))]
    assert speakers == [set("acdefghij"), {"k"}, {"b", "l"}]


def test_of_one_speaker_utterances_are_held_out_and_the_table_will_say_so(data_dir, tmp_path):
    assert list(map(len, prepare(tmp_path, data_dir("all", "a", each=10)))) == [8, 1, 1]
    assert "1 of the test speakers" in (tmp_path / "out/test/description").read_text()


def test_dev_never_shares_an_id_with_train(data_dir, tmp_path):
    train, dev, _ = prepare(tmp_path, data_dir("a", "a"), "--dev", data_dir("b", "b"), "--test", data_dir("c", "c"))
    assert ([one.id for one in train], [one.id for one in dev]) == (["u0", "u1"], ["dev-u0", "dev-u1"])


def test_piped_recordings_are_stored_once_their_commands_are_allowed(data_dir, tmp_path):
    piped = data_dir("all", "abcd", entry="cat {} |")
    assert main(["prepare-corpus", str(piped), "-o", str(tmp_path / "out")]) == 1
    sets = prepare(tmp_path, piped, "--allow-commands")
    assert [len(read_utterance(one)) for part in sets for one in part] == [4000] * 8


def test_the_faults_of_all_sets_are_reported_together(data_dir, tmp_path, capsys):
    train, test = data_dir("train", "abc"), data_dir("test", "d")
    (train / "u3.wav").unlink()
    (test / "text").unlink()
    arguments = ["prepare-corpus", train, "--test", test, "--dev", tmp_path / "nowhere", "-o", tmp_path / "out"]
    assert main(list(map(str, arguments))) == 1
    shown = capsys.readouterr().err
    assert all(fault in shown for fault in ("u3.wav", "no transcripts", "nowhere"))
    assert not (tmp_path / "out").exists()
