"""Recordings as small MP3 clips that can stand inside a page."""

import base64
import io
from collections.abc import Sequence

from callasr.errors import AudioError
from callasr.progress import log, track
from callasr.records import Utterance

_LONGEST_SECONDS = 60


def clips(recordings: Sequence[Utterance]) -> dict[str, str]:
    """A data URL for each recording that can be read, by id."""
    if not recordings:
        return {}
    import soundfile

    from callasr.audio import SAMPLE_RATE, read_utterance

    urls, errors = {}, []
    for recording in track(recordings, "Adding audio"):
        try:
            samples = read_utterance(recording)[: _LONGEST_SECONDS * SAMPLE_RATE]
        except AudioError as error:
            errors.append(error)
            continue
        mp3 = io.BytesIO()
        soundfile.write(mp3, samples, SAMPLE_RATE, format="MP3", bitrate_mode="CONSTANT", compression_level=0.85)
        urls[recording.id] = f"data:audio/mpeg;base64,{base64.b64encode(mp3.getvalue()).decode()}"
    if errors:
        log.warning(f"The report lacks the audio of {len(errors)} answers. The first is {errors[0]}")
    return urls
