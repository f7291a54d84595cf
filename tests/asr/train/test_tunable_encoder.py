from dataclasses import replace

import numpy as np
import pytest
import torch

from callasr.asr.encoders.front_end import EncoderInput, FrontEndSettings, open_front_end
from callasr.asr.train.dnn.tunable_encoder import TunableEncoder
from callasr.errors import InputError
from callasr.files import file_digest
from callasr.training.low_rank import write_adapters

SMALL = FrontEndSettings(layers=(1, 2), merge_after=1)


def encode(encoder, *recordings):
    clips = [torch.from_numpy(EncoderInput().features(samples)) for samples in recordings]
    mask = torch.nn.utils.rnn.pad_sequence([torch.ones(len(clip), 1) for clip in clips], batch_first=True)
    with torch.no_grad():
        return encoder.eval()(torch.nn.utils.rnn.pad_sequence(clips, batch_first=True), mask)[
            0, : len(clips[0])
        ].numpy()


@pytest.fixture(scope="module")
def changed():
    torch.manual_seed(0)
    encoder = TunableEncoder(SMALL, rank=4)
    for tensor in encoder.parameters():
        if tensor.requires_grad:
            tensor.data.normal_(std=0.1)
    return encoder


def test_decoding_hears_what_training_did(changed, say, tmp_path, monkeypatch):
    monkeypatch.setenv("CALLASR_CACHE", str(tmp_path))
    samples, adapters = say("a room for three nights"), tmp_path / "adapters"
    write_adapters(changed.whisper, adapters)
    decoded = open_front_end(replace(SMALL, adapters=file_digest(adapters)), adapters).features(samples)
    assert (decoded * encode(changed, samples)).mean() > 0.99  # both are normalised, so this is the cosine
    assert (decoded * encode(TunableEncoder(SMALL, 1, adapters), samples)).mean() > 0.99
    assert (decoded * encode(TunableEncoder(SMALL, 4), samples)).mean() < 0.9


def test_a_longer_neighbour_in_the_batch_changes_nothing(changed, say):
    short = say("yes")
    assert np.allclose(encode(changed, short), encode(changed, short, say("a room for three nights")), atol=1e-3)


def test_adapters_without_their_file_are_refused():
    with pytest.raises(InputError, match="come with a model"):
        open_front_end(replace(SMALL, adapters="0" * 16))
