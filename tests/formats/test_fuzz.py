"""Damaged files are read or refused with a message. CALLASR_FUZZ sets the number of rounds for each reader."""

import io
import os
import random
from contextlib import suppress

import numpy as np
import pytest
import soundfile

from callasr.audio import read_audio
from callasr.course import Course
from callasr.errors import InputError
from callasr.formats.answers import read_answers
from callasr.formats.datadir import read_data_dir
from callasr.formats.inputs import read_utterances
from callasr.formats.lexicon import read_lexicon
from callasr.formats.recognitions import read_recognitions
from callasr.formats.verdicts import read_verdicts

ROUNDS = int(os.environ.get("CALLASR_FUZZ", "200"))
PIECES = [
    *(bytes([sign]) for sign in b"\0\t\n\r \"'(),-.:;<>?[]{}|&*!%#=/\\0\xff"),
    *(
        text.encode()
        for text in ["nan", "inf", "1e999", "-1", "9" * 30, "x" * 300, "²", "\u2028", "£", "Id", "- ", ": "]
    ),
]
SHEET = (
    b"Id,Prompt,RecResult,Confidence,Rank,Wavfile,SegmentEnd,language,meaning,Accept,Probability,Kind,Differences\n"
    b'1,"p, q",7:30pm $5.50,1 0.5,1,a/b.wav,2,correct,correct,accept,0.5,language,x [0:1 > 0:1]\n'
    b"2,p,21st,,1,c.wav,,no,no,reject,0,,\n"
)


def recording(format):
    soundfile.write(buffer := io.BytesIO(), np.sin(np.arange(800) / 5), 8000, format=format)
    return buffer.getvalue()


def segments(path):
    (path.parent / "wav.scp").write_text("r r.wav")
    return read_data_dir(path.parent)


CASES = {
    "answers.csv": (SHEET, read_answers),
    "answers.tsv": (SHEET.replace(b",", b"\t"), read_answers),
    "verdicts.csv": (SHEET, read_verdicts),
    "recordings.csv": (SHEET, read_utterances),
    "text": (b"Id,RecResult\na-1 two rooms\na-2 2 rooms\nb-1 no way\n", read_recognitions),
    "ctm": (b"a 1 0.0 0.5 tee 0.9\na 1 0.5 0.5 shirt\n", read_recognitions),
    "wav.scp": (b"a a.wav\nb b%20c.wav\n", lambda path: read_data_dir(path.parent)),
    "segments": (b"a r 0 1.5\nb r 2 -1\n", segments),
    "lexicon.txt": (b"thun T UW1 N\nthun(2) T AH N\n", read_lexicon),
    "course.yaml": (
        b"version: 1\nexercises:\n- prompt: p\n  responses: &r\n  - (a | ?b) [c] 7\n  mistakes: [d]\n"
        b"- {prompt: q, responses: *r}\npronunciations:\n  thun: T UW N\n",
        Course.load,
    ),
    "course.xml": (
        b'<?xml version="1.0" encoding="utf-8"?><g><prompt_unit><prompt>p</prompt><response>(a | b)</response>'
        b"<translated_prompt>Say: ?a b?</translated_prompt></prompt_unit></g>",
        Course.load,
    ),
    "a.wav": (recording("WAV")[:4] + bytes(4) + recording("WAV")[8:200], read_audio),
    "a.flac": (recording("FLAC"), read_audio),
}


@pytest.mark.parametrize("name", CASES)
def test_damage_never_gives_a_traceback(name, tmp_path):
    (clean, read), path, rng = CASES[name], tmp_path / name, random.Random(0)
    path.write_bytes(clean)
    assert len(read(path))
    for _ in range(ROUNDS):
        content = bytearray(clean)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(content) + 1)
            piece = rng.choice([b"", *PIECES])
            content[start : start + rng.choice([0, 1, len(piece), 8])] = piece
        path.write_bytes(content)
        with suppress(InputError):
            read(path)
