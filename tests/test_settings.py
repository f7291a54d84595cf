import pytest

from callasr.asr.train.dnn.feature_store import FeatureSettings
from callasr.corpora.voices import VoiceSettings
from callasr.errors import InputError
from callasr.settings import build, read_section


def test_nested_settings_override_only_what_they_name(tmp_path):
    (tmp_path / "conf.yaml").write_text("features:\n  augment: {noise: 1, snr: [0, 10], padding: 1e-1}\n")
    augment = build(FeatureSettings, read_section(tmp_path / "conf.yaml", "features")).augment
    assert (augment.noise, augment.snr, augment.padding) == (1.0, (0, 10), 0.1)
    assert augment.speed == FeatureSettings().augment.speed


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"copys": 1}, 'no setting "copys".*copies'),
        ({"copies": "two"}, "such as 2"),
        ({"augment": {"snr": [5]}}, r"such as \[5, 30\]"),
        ({"augment": {"noise": "half"}}, '"noise" is'),
        ({"front_end": {"layers": [4, 5.5]}}, '"layers" is'),
    ],
)
def test_a_wrong_setting_is_named(values, message):
    with pytest.raises(InputError, match=message):
        build(FeatureSettings, values)


def test_a_fraction_may_replace_a_default_that_is_whole():
    assert build(VoiceSettings, {"room": {"narrowband": 0.5}}).room.narrowband == 0.5
