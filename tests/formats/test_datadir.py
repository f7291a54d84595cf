from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.errors import InputError
from callasr.formats.datadir import read_data_dir, write_data_dir
from callasr.formats.keyed import from_kaldi_key, kaldi_key
from callasr.records import Utterance


def data_dir(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name.replace("_", ".")).write_text(content)
    return folder


def test_tabs_unsorted_ids_empty_transcripts_and_no_speakers(tmp_path):
    folder = data_dir(tmp_path, wav_scp="\ufeffb\t/x/b 1.wav\r\n\r\na   /x/a.wav \n", text="a\nb\tTWO  Rooms\n")
    assert read_data_dir(folder) == [
        Utterance("b", Path("/x/b 1.wav"), text="two rooms"),
        Utterance("a", Path("/x/a.wav"), text=""),
    ]


def test_segments_and_speakers(tmp_path):
    folder = data_dir(tmp_path, wav_scp="r /r.wav", segments="a r 0 1.5\nb r 2 -1", spk2utt="ann a b")
    assert read_data_dir(folder) == [
        Utterance("a", Path("/r.wav"), 0, 1.5, "ann"),
        Utterance("b", Path("/r.wav"), 2, None, "ann"),
    ]


def test_relative_paths_start_from_the_folder_its_parent_or_the_working_one(tmp_path, monkeypatch):
    folder = data_dir(tmp_path / "test", wav_scp="a a.wav\nb b.wav\nc c.wav", a_wav="")
    data_dir(tmp_path, a_wav="", b_wav="")
    monkeypatch.chdir(data_dir(tmp_path / "here", b_wav="", c_wav=""))
    assert [u.audio for u in read_data_dir(folder)] == [folder / "a.wav", tmp_path / "b.wav", tmp_path / "here/c.wav"]


def test_a_command_needs_consent(tmp_path):
    folder = data_dir(tmp_path, wav_scp="a flac -dc a.flac |")
    with pytest.raises(InputError, match=r"wav\.scp, line 1: .*--allow-commands"):
        read_data_dir(folder)
    assert read_data_dir(folder, allow_commands=True)[0].audio == "flac -dc a.flac"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"wav_scp": "a x\na y"}, "line 2: .*on line 1 too"),
        ({"wav_scp": "a"}, "line 1: .*no recording"),
        ({"wav_scp": ""}, "no recordings"),
        ({"text": "a x"}, r'wav\.scp, line 2: "b" is not in text'),
        ({"text": "a\nb\nc"}, r'text, line 3: "c" is not in wav\.scp'),
        ({"utt2spk": "a s\nb s", "spk2utt": "s a\nt b"}, "spk2utt, line 2: .*another speaker"),
        ({"segments": "u a 2 1"}, "line 1: .*end after its start"),
        ({"segments": "u a 0 nan"}, "line 1: .*end after its start"),
        ({"segments": "u a 0,5 1"}, "line 1: a segment is written"),
        ({"segments": "u c 0 1"}, 'line 1: the recording "c"'),
    ],
)
def test_faults_are_named(files, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_data_dir(data_dir(tmp_path, **{"wav_scp": "a a.wav\nb b.wav"} | files))


def test_a_folder_that_holds_its_recordings_can_be_moved(tmp_path):
    write_data_dir(tmp_path / "old", [Utterance("a", tmp_path / "old/a.wav")])
    assert read_data_dir((tmp_path / "old").rename(tmp_path / "new"))[0].audio == tmp_path / "new/a.wav"


NAMES = st.text("ab %20F/é\u00a0\t", min_size=1, max_size=6)
UTTERANCES = st.builds(
    Utterance,
    NAMES,
    st.sampled_from([Path("/a b.wav"), Path("/é.flac"), "cat a.wav"]),
    st.sampled_from([0.0, 0.1]),
    st.sampled_from([None, 2.25]),
    st.none() | NAMES,
    st.sampled_from(["", "a room"]),
    st.sampled_from([None, "Frag: Tee"]),
)


@given(NAMES)
def test_any_id_can_be_a_kaldi_key(name):
    assert kaldi_key(name).split() == [kaldi_key(name)]
    assert from_kaldi_key(kaldi_key(name)) == name


@given(st.lists(UTTERANCES, min_size=1, max_size=4, unique_by=lambda u: u.id))
def test_round_trip(tmp_path_factory, utterances):
    write_data_dir(folder := tmp_path_factory.mktemp("data"), utterances)
    assert set(read_data_dir(folder, allow_commands=True)) == {
        replace(u, speaker=u.speaker or u.id) for u in utterances
    }


def test_speechocean762(real_data):
    utterances = read_data_dir(real_data / "speechocean762/test")
    assert (len(utterances), len({u.speaker for u in utterances})) == (1260, 63)
    assert all(u.audio.is_file() for u in utterances)
