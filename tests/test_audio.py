import gc
import io

import av
import numpy as np
import pytest
import soundfile

from callasr.audio import SAMPLE_RATE, read_audio, read_utterance, samples_of
from callasr.errors import AudioError
from callasr.records import Utterance


def sound(rate=SAMPLE_RATE, seconds=1.0):
    """A rising tone that comes and goes like syllables, the same at any rate."""
    time = np.arange(round(rate * seconds)) / rate
    return (0.5 * np.sin(2 * np.pi * (200 + 40 * time) * time) * np.sin(2 * np.pi * time) ** 4).astype(np.float32)


def wav(samples, rate=SAMPLE_RATE, subtype="PCM_16", format="WAV"):
    soundfile.write(buffer := io.BytesIO(), samples, rate, subtype, format=format)
    return buffer.getvalue()


def encoded(container, codec, seconds=1.0, **options):
    with av.open(buffer := io.BytesIO(), "w", format=container, options=options) as output:
        stream = output.add_stream(codec, rate=48000, layout="mono")
        frame = av.AudioFrame.from_ndarray(sound(48000, seconds)[None], format="flt", layout="mono")
        frame.sample_rate, frame.pts = 48000, 0
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return buffer.getvalue()


def assert_same(samples, clean, tolerance=0.03):
    assert samples.dtype == np.float32
    assert 0 <= len(samples) - len(clean) <= 400
    assert np.std(samples[: len(clean)] - clean) < tolerance * np.std(clean)


@pytest.mark.parametrize("rate", [8000, 11025, 16000, 22050, 44100, 48000, 96000])
def test_any_rate(rate):
    assert_same(read_audio(wav(sound(rate), rate)), sound())


@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW", "ALAW"])
@pytest.mark.parametrize("format", ["WAV", "WAVEX"])
def test_any_sample_format(subtype, format):
    assert_same(read_audio(wav(sound(), subtype=subtype, format=format)), sound())


@pytest.mark.parametrize("gains", [(1, 1), (1, 0), (0, 1), (1, -1), (0, 0, 1, 0, 0, 0)])
def test_speech_in_any_channel(gains):
    assert_same(read_audio(wav(np.outer(sound(), gains))), sound())


COMPRESSED = [("flac", "flac"), ("mp3", "libmp3lame"), ("ogg", "libopus"), ("ipod", "aac"), ("webm", "libopus")]


@pytest.mark.parametrize(("container", "codec"), COMPRESSED)
def test_the_content_tells_the_format(container, codec, tmp_path):
    path = tmp_path / "a: b.WAV"
    path.write_bytes(encoded(container, codec))
    assert_same(read_audio(path), sound(), 0.15)


@pytest.mark.parametrize("format", ["AIFF", "CAF", "NIST", "AU", "W64", "RF64"])
def test_rarer_formats(format):
    assert_same(read_audio(wav(sound(), format=format)), sound())


def test_a_browser_s_webm_has_no_length():
    assert_same(read_audio(encoded("webm", "libopus", live="1")), sound(), 0.15)


def test_safari_s_mp4_comes_in_fragments():
    fragmented = encoded("mp4", "aac", movflags="empty_moov+default_base_moof", frag_duration="200000")
    assert len(read_audio(fragmented)) == pytest.approx(SAMPLE_RATE, abs=800)


@pytest.mark.parametrize("padding", [b"\0", b"\xff"])
def test_a_voice_recorder_s_mp3_is_padded(padding):
    plain = encoded("mp3", "libmp3lame", write_xing="0")
    assert np.array_equal(read_audio(plain + 4000 * padding), read_audio(plain))


@pytest.mark.parametrize("placeholder", [0, 0x7FFFF024, 0x7FFFFFFF, 0xFFFFFFFF])
def test_a_streamed_wav(placeholder):
    content = bytearray(wav(sound()))
    content[4:8] = content[40:44] = placeholder.to_bytes(4, "little")
    assert_same(read_audio(bytes(content)), sound())


def test_quiet_speech_is_lifted_but_steady_noise_is_not():
    assert_same(read_audio(wav(sound() / 500, subtype="FLOAT")), sound() / 5)
    noise = np.random.default_rng(0).normal(0, 0.001, SAMPLE_RATE).astype(np.float32)
    assert_same(read_audio(wav(noise, subtype="FLOAT")), noise)
    assert not read_audio(wav(np.zeros(SAMPLE_RATE))).any()


def test_clipped_and_overloud_recordings():
    clipped = np.clip(8 * sound(), -1, 1)
    assert_same(read_audio(wav(clipped)), clipped)
    assert_same(read_audio(wav(sound() * 32768, subtype="FLOAT")), 2 * sound())


def test_twenty_milliseconds_and_more_than_thirty_seconds():
    assert len(read_audio(wav(sound(44100, 0.02), 44100))) == 320
    assert_same(read_audio(wav(sound(8000, 35), 8000)), sound(seconds=35))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (wav(np.zeros(0)), "no sound"),
        (b"Notes on the lesson\n" * 20, "not a recording"),
        (b"ffconcat version 1.0\nfile other.wav\n", "not a recording"),
        *((wav(sound(), format=kind)[:20000], "cut short") for kind in ("WAV", "RF64", "W64", "AIFF", "AU", "NIST")),
        (encoded("mp3", "libmp3lame")[:4000] + bytes(2000) + encoded("mp3", "libmp3lame")[4000:], "damaged"),
        (wav(sound(), format="FLAC")[:3000], "cut short|damaged"),
        (encoded("ipod", "aac")[:3000], "cut short|damaged"),
        (encoded("mp3", "libmp3lame", 3)[:9000], "cut short"),
        (wav(np.full(800, np.nan), subtype="FLOAT"), "not numbers"),
        (wav(sound(), 1), "4 to 384 kHz"),
        (wav(sound(), 5_000_000), "4 to 384 kHz"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_recording_is_named(content, cause, tmp_path):
    (tmp_path / "other.wav").write_bytes(wav(sound()))
    (path := tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(AudioError, match=rf"bad\.wav: .*({cause})"):
        read_audio(path)


def test_a_missing_recording_is_named(tmp_path):
    with pytest.raises(AudioError, match=r"gone\.wav: cannot read"):
        read_audio(tmp_path / "gone.wav")


def test_the_length_limit_holds_for_a_small_file_of_long_silence():
    with pytest.raises(AudioError, match="longer than 600 seconds"):
        read_audio(wav(np.zeros(8000 * 700, np.int16), 8000, format="FLAC"))
    with pytest.raises(AudioError, match="longer than 2 seconds"):
        read_audio(wav(sound(seconds=3)), max_seconds=2)


@pytest.mark.parametrize(("container", "codec"), [("wav", "pcm_s16le"), *COMPRESSED])
def test_a_segment_is_that_part_of_the_whole(container, codec, tmp_path):
    (path := tmp_path / "long").write_bytes(encoded(container, codec, 6))
    whole = read_audio(path)
    for start, end in [(0.25, 1.5), (3.25, 4.75), (5.0, None)]:
        part = whole[round(start * SAMPLE_RATE) : end and round(end * SAMPLE_RATE)]
        segment = read_utterance(Utterance("u", path, start, end))
        assert abs(len(segment) - len(part)) <= 16  # WebM keeps times to the millisecond
        assert np.abs(segment).cumsum()[:15000] == pytest.approx(np.abs(part).cumsum()[:15000], rel=0.02, abs=8)
    with pytest.raises(AudioError, match="ends at 9 s"):
        read_utterance(Utterance("u", path, 5, 9))


def test_a_command_gives_a_recording_or_its_complaint(tmp_path):
    (path := tmp_path / "a.wav").write_bytes(wav(sound()))
    assert_same(read_utterance(Utterance("u", f"cat '{path}'")), sound())
    with pytest.raises(AudioError, match=r"status 3\. no such tape"):
        read_utterance(Utterance("u", "echo no such tape >&2; exit 3"))


def test_a_program_may_pass_a_recording_in_any_form(tmp_path):
    (path := tmp_path / "quiet.wav").write_bytes(content := wav(sound() / 500, subtype="FLOAT"))
    for audio in (
        path,
        str(path),
        content,
        bytearray(content),
        io.BytesIO(content),
        sound() / 500,
        list(sound() / 500),
    ):
        assert_same(samples_of(audio), sound() / 5)
    assert_same(samples_of((sound() * 32767).astype(np.int16)), 2 * sound())
    assert len(samples_of([])) == 0


@pytest.mark.parametrize("audio", [np.zeros((100, 2)), [0.0, np.nan], None, ["words"]])
def test_other_things_are_no_samples(audio):
    with pytest.raises(AudioError, match="one row of finite numbers"):
        samples_of(audio)


def test_reading_leaves_no_filter_graph_behind():
    recording = encoded("webm", "libopus", 5)
    gc.collect()
    gc.disable()
    try:
        read_audio(recording)
        with pytest.raises(AudioError, match="longer than"):
            read_audio(recording, max_seconds=1)
        assert not [thing for thing in gc.get_objects() if type(thing) is av.filter.Graph]
    finally:
        gc.enable()
