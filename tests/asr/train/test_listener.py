"""Training the real second listener, on synthetic speech."""

import numpy as np
import pytest
import soundfile

from callasr.asr.encoders.parakeet import converted
from callasr.asr.listening.ctc import CtcModel
from callasr.asr.listening.trellis import Trellis
from callasr.asr.model import BUNDLED, Model
from callasr.asr.train.listener.examples import epoch_batches
from callasr.asr.train.listener.settings import ListenerSettings
from callasr.audio import SAMPLE_RATE
from callasr.cli.main import main
from callasr.records import Utterance


def recorded(folder, name, samples, text):
    soundfile.write(folder / f"{name}.wav", samples, SAMPLE_RATE)
    return Utterance(name, folder / f"{name}.wav", text=text)


def test_an_epoch_has_each_recording_once_but_for_the_silent_and_the_overlong(say, tmp_path):
    sound = say("when is the next train")
    sounds = {f"times {count}": np.tile(sound, count) for count in (1, 2, 3, 4, 30)} | {"silent": np.zeros(16000)}
    utterances = [recorded(tmp_path, name, samples, name) for name, samples in sounds.items()]
    done, batches = zip(*epoch_batches(utterances, ListenerSettings(batch_seconds=10), 0), strict=True)
    assert sorted(example.text for batch in batches for example in batch) == [f"times {n}" for n in (1, 2, 3, 4)]
    assert 0 < done[0] < done[-1] < 1


def test_what_it_learns_reaches_the_graph_that_decodes(say, tmp_path, monkeypatch):
    sound, taught = say("when is the next train"), "when is the next drain"
    recorded(tmp_path, "one", sound, taught)
    (tmp_path / "sheet.tsv").write_text(f"Id\tWavfile\tTranscription\none\tone.wav\t{taught}\n")
    (tmp_path / "short.yaml").write_text("listener: {epochs: 14, learning_rate: 0.003, share: 1}")
    arguments = [BUNDLED, tmp_path / "sheet.tsv", "--config", tmp_path / "short.yaml", "-o", tmp_path / "model"]
    assert main(["train-listener", *map(str, arguments)]) == 0
    model = Model.load(tmp_path / "model")
    assert model.second_listener.adapters not in ("", Model.load().second_listener.adapters)
    assert not list(tmp_path.glob(".checkpoint*"))

    monkeypatch.setenv("CALLASR_CACHE", str(tmp_path / "cache"))
    listener = CtcModel(converted(model.second_listener.name, model.listener_adapters))
    trellis = Trellis(listener.listen(sound)[0], listener)
    assert trellis.cost(tuple(taught.split())) + 10 < trellis.cost(("when", "is", "the", "next", "train"))


@pytest.mark.parametrize("setting", ["epochs: 0", "adapter_rank: 0", "share: 0", "batch_seconds: -1"])
def test_a_setting_that_would_train_nothing_is_refused(setting, tmp_path, capsys):
    (tmp_path / "bad.yaml").write_text(f"listener: {{{setting}}}")
    arguments = [BUNDLED, tmp_path, "--config", tmp_path / "bad.yaml", "-o", tmp_path / "model"]
    assert main(["train-listener", *map(str, arguments)]) == 1
    assert "above 0" in capsys.readouterr().err
