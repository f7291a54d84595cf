import json

import numpy as np
import pytest
import soundfile

from callasr.asr.train.dnn.feature_store import FeatureStore
from callasr.cli.main import main


@pytest.fixture
def extract(tmp_path):
    """Extract one second's features with a small Whisper of random weights."""
    from transformers import WhisperConfig, WhisperForConditionalGeneration

    soundfile.write(tmp_path / "a.wav", np.sin(np.arange(16000) / 5), 16000)
    (tmp_path / "data.tsv").write_text("Id\tWavfile\tTranscription\na\ta.wav\thello\n")

    def run(depth=4, bands=80, settings=None, spoil=lambda folder: None):
        shape = {"d_model": 12, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8, "decoder_layers": 1}
        model = WhisperForConditionalGeneration(WhisperConfig(encoder_layers=depth, num_mel_bins=bands, **shape))
        model.save_pretrained(tmp_path / "whisper")
        spoil(tmp_path / "whisper")
        front_end = {"encoder": str(tmp_path / "whisper"), **(settings or {})}
        (tmp_path / "conf.yaml").write_text(json.dumps({"features": {"front_end": front_end, "copies": 0}}))
        arguments = [tmp_path / "data.tsv", "--config", tmp_path / "conf.yaml", "-o", tmp_path / "out"]
        return main(["extract-features", *map(str, arguments)])

    return run


@pytest.mark.parametrize(("depth", "bands", "layers"), [(4, 80, (3, 4)), (6, 80, (4, 6)), (32, 128, (21, 32))])
def test_any_whisper_size_works_with_its_default_layers(extract, tmp_path, depth, bands, layers):
    assert extract(depth, bands) == 0
    store = FeatureStore(tmp_path / "out")
    assert (store.front_end.layers, store.read(store.clips[0]).shape) == (layers, (25, 24))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"settings": {"layers": [4, 6]}}, "has 4 layers"),
        ({"spoil": lambda folder: (folder / "config.json").write_text('{"model_type": "wav2vec2"}')}, '"wav2vec2"'),
        ({"spoil": lambda folder: (folder / "config.json").write_text("{")}, "config.json cannot be read"),
        ({"spoil": lambda folder: (folder / "model.safetensors").write_text("cut")}, "damaged"),
    ],
)
def test_an_encoder_that_cannot_be_used_gets_a_message(extract, capsys, fault, message):
    assert extract(**fault) == 1
    assert message in capsys.readouterr().err
