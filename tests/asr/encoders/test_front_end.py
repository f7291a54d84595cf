import numpy as np
import pytest
import torch
from transformers import WhisperModel

from callasr.asr.encoders.front_end import FrontEndSettings, log_mel, open_front_end, open_session
from callasr.asr.encoders.prepared import encoder_source
from callasr.asr.encoders.whisper import write_encoder
from callasr.errors import InputError


def test_the_int8_encoder_computes_what_whisper_does(say, tmp_path):
    source, mel = encoder_source(FrontEndSettings().encoder), log_mel(say("i would like a room for three nights"))
    window = np.pad(mel, ((0, 3000 - len(mel)), (0, 0)), constant_values=mel.min())[None]
    write_encoder(source, tmp_path / "encoder.onnx", layers=[2], merge_after=2, adapters=None)
    ours = open_session(tmp_path / "encoder.onnx").run(None, {"mel": window})[0].reshape(1500, -1)
    encoder = WhisperModel.from_pretrained(source).encoder
    encoder.layers, encoder.layer_norm = encoder.layers[:2], torch.nn.LayerNorm(ours.shape[1])
    with torch.no_grad():
        theirs = encoder(torch.from_numpy(window).transpose(1, 2)).last_hidden_state[0].numpy()
    assert (ours * theirs)[: len(mel) // 2].mean() > 0.99  # both are normalised, so this is the cosine


@pytest.mark.parametrize("kind", ["encoder", "fbank"])
@pytest.mark.parametrize("length", [1, 640, 641, 24 * 16000 + 1])
def test_there_is_a_frame_for_every_40_ms(kind, length):
    samples = np.random.default_rng(0).standard_normal(length).astype(np.float32)
    assert len(open_front_end(FrontEndSettings(kind)).features(samples)) == -(-length // 640)


def test_gain_does_not_matter(say):
    assert np.allclose(log_mel(say("yes")), log_mel(say("yes") / 100), atol=1e-3)


def test_other_weights_than_the_models_are_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("CALLASR_ENCODER", str(encoder_source(FrontEndSettings().encoder)))
    monkeypatch.setenv("CALLASR_CACHE", str(tmp_path))
    with pytest.raises(InputError, match="trained on other weights"):
        open_front_end(FrontEndSettings(weights="0" * 16))
