import numpy as np
import pytest

from callasr.asr.peers import open_peer
from callasr.errors import CallasrError


@pytest.mark.parametrize("name", ["whisper:tiny", "ctc:facebook/wav2vec2-base-960h"])
def test_a_real_recording_gives_normalised_words_and_silence_none(real_data, name):
    corpus = real_data / "speechocean762"
    recording, script = (
        (corpus / "test" / file).read_text().split("\n")[0].split()[1:] for file in ("wav.scp", "text")
    )
    with open_peer(name) as peer:
        (heard,) = peer.recognize(corpus / recording[0])
        assert peer.recognize(np.zeros(16000, np.float32))[0].text == ""
    assert 2 * len({word.text for word in heard.words} & {word.lower() for word in script}) > len(script)


def test_an_unknown_name_and_an_empty_folder_are_explained(tmp_path):
    with pytest.raises(CallasrError, match=r"like whisper:base\.en"):
        open_peer("whisper")
    with pytest.raises(CallasrError, match="could not be loaded"):
        open_peer(f"ctc:{tmp_path}")
