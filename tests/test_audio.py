import gc
import io
import struct
import tracemalloc

import av
import numpy as np
import pytest
import soundfile

from callasr.audio import SAMPLE_RATE, read_audio, read_utterance, samples_of, stream_of, stream_utterance
from callasr.audio.source import recording_digest
from callasr.audio.truncation import MP3_LENGTH_FRAME
from callasr.errors import AudioError
from callasr.formats.datadir import read_data_dir
from callasr.records import Utterance


def sound(rate=SAMPLE_RATE, seconds=1.0):
    """A rising tone that comes and goes like syllables, the same at any rate."""
    time = np.arange(round(rate * seconds)) / rate
    return (0.5 * np.sin(2 * np.pi * (200 + 40 * time) * time) * np.sin(2 * np.pi * time) ** 4).astype(np.float32)


def wav(samples, rate=SAMPLE_RATE, subtype="PCM_16", format="WAV"):
    soundfile.write(buffer := io.BytesIO(), samples, rate, subtype, format=format)
    return buffer.getvalue()


def frame_of(samples, rate=48000):
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate, frame.pts = rate, 0
    return frame


def encoded(container, codec, seconds=1.0, rate=48000, layout="mono", **options):
    with av.open(buffer := io.BytesIO(), "w", format=container, options=options) as output:
        stream = output.add_stream(codec, rate=rate, layout=layout)
        output.mux([*stream.encode(frame_of(sound(rate, seconds), rate)), *stream.encode(None)])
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
@pytest.mark.parametrize("states_length", ["0", "1"])
def test_a_voice_recorder_s_mp3_is_padded(padding, states_length):
    plain = encoded("mp3", "libmp3lame", write_xing=states_length)
    padded, whole = read_audio(plain + 4000 * padding), read_audio(plain)
    assert np.array_equal(padded[: len(whole) - 100], whole[:-100])
    assert len(padded) == pytest.approx(len(whole), abs=400 * int(states_length))


@pytest.mark.parametrize("rate", [8000, 48000])
def test_an_mp3_that_states_its_length_is_cut_short_even_between_frames(rate):
    content = encoded("mp3", "libmp3lame", 3, rate)
    assert len(read_audio(content)) == pytest.approx(3 * SAMPLE_RATE, abs=400)
    with pytest.raises(AudioError, match="cut short"):
        read_audio(content[: content.index(MP3_LENGTH_FRAME.search(content)[0][:2], len(content) // 2)])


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


@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW", "ALAW"])
def test_a_big_endian_wav(subtype):
    soundfile.write(buffer := io.BytesIO(), np.outer(sound(22050), (0, 1)), 22050, subtype, "BIG", "WAV")
    assert buffer.getvalue().startswith(b"RIFX")
    assert_same(read_audio(buffer.getvalue()), sound())
    with pytest.raises(AudioError, match="cut short"):
        read_audio(buffer.getvalue()[:20000])


@pytest.mark.parametrize("counted", [2, 5000, 16000, 30000])
@pytest.mark.parametrize("riff_size_too", [False, True])
def test_a_wav_whose_header_counts_only_a_part(counted, riff_size_too):
    content = bytearray(wav(sound()))
    content[40:44] = counted.to_bytes(4, "little")
    if riff_size_too:
        content[4:8] = (counted + 36).to_bytes(4, "little")
    assert_same(read_audio(bytes(content)), sound())


@pytest.mark.parametrize(
    "trailer", [b"LIST\xe8\x03\0\0" + 1000 * b"x", b"ID3\3\0\0\0\0\7\x68" + 1000 * b"x", bytes(999)]
)
def test_what_follows_a_wav_s_samples_is_not_sound(trailer):
    assert np.array_equal(read_audio(wav(sound()) + trailer), read_audio(wav(sound())))


def test_tags_need_not_be_utf_8():
    content = wav(sound())
    assert_same(read_audio(content[:36] + b"LIST\x10\0\0\0INFOINAM\4\0\0\0f\xfcr\0" + content[36:]), sound())


@pytest.mark.parametrize(("container", "codec"), [("mp4", "aac"), ("matroska", "libopus")])
def test_the_default_sound_track_is_read(container, codec):
    with av.open(buffer := io.BytesIO(), "w", format=container) as output:
        streams = [output.add_stream(codec, rate=48000, layout="mono") for _ in range(2)]
        streams[1].disposition = av.stream.Disposition.default.value
        for gain, stream in enumerate(streams):
            output.mux([*stream.encode(frame_of(gain * sound(48000))), *stream.encode(None)])
    assert np.std(read_audio(buffer.getvalue())) == pytest.approx(np.std(sound()), rel=0.1)


PICTURE = b"ID3\3\0\0\0\1\0\0" + np.random.default_rng(0).bytes(1 << 14)
APE = b"".join(
    b"APETAGEX" + struct.pack("<IIII8x", 2000, len(PICTURE) + 32, 1, flags) + content
    for flags, content in [(0xA0000000, PICTURE), (0x80000000, b"")]
)
BARE = {"write_xing": "0", "id3v2_version": "0"}


@pytest.mark.parametrize("between", [b"", PICTURE, APE, b"TAG".ljust(128), b"TAG".ljust(128) + PICTURE], ids=len)
@pytest.mark.parametrize("options", [{}, {"id3v2_version": "0"}, BARE], ids=["tagged", "with length", "bare"])
@pytest.mark.parametrize(("rate", "layout"), [(48000, "mono"), (48000, "stereo"), (22050, "mono")])
def test_joined_mp3s_whose_rate_or_channels_may_change(between, options, rate, layout):
    first, second = encoded("mp3", "libmp3lame", **options), encoded("mp3", "libmp3lame", 2, rate, layout, **options)
    joined, apart = (
        read_audio(first + between + second + between),
        np.concatenate([read_audio(first), read_audio(second)]),
    )
    assert len(joined) == pytest.approx(len(apart), abs=0.06 * SAMPLE_RATE)
    assert np.square(joined).sum() == pytest.approx(np.square(apart).sum(), rel=0.02)


@pytest.mark.parametrize(("subtype", "format"), [("PCM_16", "WAV"), ("OPUS", "OGG"), ("VORBIS", "OGG")])
def test_other_joined_files(subtype, format):
    joined = wav(sound(), SAMPLE_RATE, subtype, format) + wav(np.outer(sound(48000), (1, 1)), 48000, subtype, format)
    assert len(read_audio(joined)) == pytest.approx(2 * SAMPLE_RATE, abs=400)


@pytest.mark.parametrize(
    ("format", "chunk", "offset", "form"),
    [("RF64", b"ds64", 16, "<Q"), ("W64", b"data", 16, "<Q"), ("CAF", b"data", 4, ">Q"), ("AIFF", b"SSND", 4, ">I")],
)
def test_a_rarer_format_whose_header_counts_only_a_part(format, chunk, offset, form):
    content = bytearray(wav(sound(), format=format))
    struct.pack_into(form, content, content.index(chunk) + offset, 9000)
    with pytest.raises(AudioError, match="more sound than its header says"):
        read_audio(bytes(content))


@pytest.mark.parametrize(
    "content",
    [
        encoded("ogg", "libopus", 3),
        encoded("webm", "libopus", 3),
        encoded("webm", "libopus", 3, live="1"),
        encoded("mp3", "libmp3lame", 3, **BARE),
        encoded("mp3", "libmp3lame", 3, 16000, **BARE),
        encoded("mp4", "aac", 3, movflags="empty_moov+default_base_moof", frag_duration="200000"),
        encoded("ipod", "aac", 3),
        wav(sound(seconds=3), subtype="VORBIS", format="OGG"),
        wav(sound(seconds=3), format="CAF"),
        wav(sound(seconds=3), format="FLAC"),
        encoded("adts", "aac", 3),
    ],
    ids=["opus", "webm", "live webm", "mp3", "narrow mp3", "fragmented mp4", "m4a", "vorbis", "caf", "flac", "aac"],
)
def test_a_broken_upload_is_not_judged_as_far_as_it_goes(content):
    assert len(read_audio(content)) >= 3 * SAMPLE_RATE - 400
    for share in (0.31, 0.57, 0.83):
        with pytest.raises(AudioError, match="cut short"):
            read_audio(content[: round(share * len(content))])


def test_an_ogg_without_its_last_page_is_cut_short_unless_it_ends_in_silence():
    def without_last_page(samples):
        content = wav(samples, subtype="OPUS", format="OGG")
        return content[: content.rfind(b"OggS")]

    with pytest.raises(AudioError, match="cut short"):
        read_audio(without_last_page(sound(seconds=3)))
    assert len(read_audio(without_last_page(np.pad(sound(), (0, 2 * SAMPLE_RATE))))) > SAMPLE_RATE


@pytest.mark.parametrize("written_by", [None, "soundfile"])
def test_recordings_in_a_kaldi_archive(written_by, tmp_path, monkeypatch):
    import kaldiio

    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    entries = {f"u{n}": (SAMPLE_RATE, (sound(seconds=n) * 32767).astype(np.int16)) for n in (1, 2, 3)}
    kaldiio.save_ark("data/wav.ark", entries, "data/wav.scp", write_function=written_by)
    monkeypatch.chdir("/")
    utterances = read_data_dir(tmp_path / "data")
    for seconds, utterance in enumerate(utterances, 1):
        assert_same(read_utterance(utterance), sound(seconds=seconds))
    assert len(set(map(recording_digest, utterances))) == 3
    with pytest.raises(AudioError, match=r"wav\.ark:9: no recording starts"):
        read_audio(tmp_path / "data/wav.ark:9")


def test_a_long_recording_streams_in_flat_memory_with_one_channel_and_gain(tmp_path):
    quiet = np.tile(sound(seconds=10), 70) / 50
    quiet[: 100 * SAMPLE_RATE] /= 4
    soundfile.write(path := tmp_path / "long.wav", np.outer(quiet, (1, -1)).astype(np.float32), SAMPLE_RATE)
    tracemalloc.start()
    try:
        peaks = [(len(block), block.max()) for block in stream_utterance(Utterance("u", path))]
        assert tracemalloc.get_traced_memory()[1] < quiet.nbytes / 3
    finally:
        tracemalloc.stop()
    assert sum(length for length, _ in peaks) == len(quiet)
    assert (peaks[0][1], peaks[-2][1]) == pytest.approx((0.025, 0.1), rel=0.05)


def test_a_stream_s_fault_is_raised_before_its_first_block():
    with pytest.raises(AudioError, match="cut short"):
        stream_of(encoded("mp3", "libmp3lame", 9)[:60000])
