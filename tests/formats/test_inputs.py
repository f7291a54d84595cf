import os

import pytest

from callasr.errors import InputError
from callasr.formats.inputs import read_utterances, untranscribed_utterances
from callasr.formats.sheet import read_sheet
from callasr.records import Utterance


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


def test_a_folder_as_people_keep_it(tmp_path):
    touch(tmp_path, "ann/01.wav", "Zoe\u0308 B/01.WAV", "$(x); 'y'.v2.m4a", os.fsdecode(b"caf\xe9.mp3"))
    touch(tmp_path, ".DS_Store", "ann/._01.wav", "notes.txt", "__MACOSX/01.wav", ".trash/old.wav")
    (tmp_path / "ann/loop").symlink_to(tmp_path)
    before = sorted(tmp_path.iterdir())
    tmp_path.chmod(0o555)
    utterances = read_utterances(tmp_path)
    tmp_path.chmod(0o755)
    assert [(u.id, u.speaker) for u in utterances] == [
        ("$(x); 'y'.v2", None),
        ("Zoë B/01", "Zoë B"),
        ("ann/01", "ann"),
        ("caf\\xe9", None),
    ]
    assert all(u.audio.is_file() for u in utterances)
    assert sorted(tmp_path.iterdir()) == before


def test_folders_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_utterances(tmp_path / "gone")
    with pytest.raises(InputError, match="no recordings"):
        read_utterances(touch(tmp_path, "notes.txt"))
    with pytest.raises(InputError, match=r'a\.wav: a\.mp3 beside it has the same id, "a"'):
        read_utterances(touch(tmp_path, "a.wav", "a.mp3"))


def test_one_recording_with_or_without_an_extension(tmp_path):
    for name in ["take.WAV", "take"]:
        (tmp_path / name).write_bytes(b"RIFF")
        assert read_utterances(tmp_path / name) == [Utterance("take", tmp_path / name)]


def test_a_sheet_finds_recordings_that_were_typed_elsewhere(tmp_path):
    audio = touch(tmp_path / "audio", "ann/1.wav", "Zoe\u0308/2.WAV", "ann/3.mp3")
    sheet = tmp_path / "a.csv"
    sheet.write_text("Id,Prompt,Wavfile\nb,p,ann\\1.wav\na,p,Zoë/2.wav\nc,p,ann/3\nd,p,gone.wav\n")
    utterances = read_utterances(sheet, audio_dir=audio)
    assert [u.audio for u in utterances] == [
        audio / name for name in ["ann/1.wav", "Zoe\u0308/2.WAV", "ann/3.mp3", "gone.wav"]
    ]
    assert utterances[0] == Utterance("b", audio / "ann/1.wav", speaker="ann", prompt="p")
    assert read_utterances(sheet)[3].audio == tmp_path / "gone.wav"


@pytest.mark.parametrize(
    ("rows", "decoded"),
    [
        ("1,a.wav,yes", []),
        ("1,a.wav,", ["1"]),
        ("1,,", []),
        ("1,a.wav,yes\n2,a.wav,\n3,gone.wav,", ["2", "3"]),
        ("1,,yes\n2,gone.wav,", ["2"]),
        ("1,gone.wav,yes\n2,lost.wav,", []),  # a recogniser's output, away from its recordings
    ],
)
def test_only_rows_without_text_are_decoded(rows, decoded, tmp_path):
    (path := touch(tmp_path, "a.wav") / "a.csv").write_text(f"Id,Wavfile,RecResult\n{rows}\n")
    assert [utterance.id for utterance in untranscribed_utterances(read_sheet(path), None)] == decoded


def test_what_phones_and_laptops_save_is_found(tmp_path):
    for name in ("iphone.MOV", "memo.qta", "android.3gpp", "screen.mkv", "notes.docx"):
        (tmp_path / name).touch()
    assert [utterance.id for utterance in read_utterances(tmp_path)] == ["android", "iphone", "memo", "screen"]
