from pathlib import Path

import pytest

from callasr.asr.train.dnn.feature_store import FeatureSettings
from callasr.cli.main import main, parse
from callasr.cli.steps.check_settings import section_defaults
from callasr.corpora.voices import VoiceSettings
from callasr.errors import InputError
from callasr.settings import SECTIONS, build, read_section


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


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("decodng: {beam: 5}", "", 'Did you mean "decoding"'),
        ("decoding: {beam: 5}\nLanguage: {order: 2}", "", 'Did you mean "language"'),
        ("search: {beam: 5}", "", 'nothing reads the section "search"'),
        ("decoding:\nbeam: 5", "", 'line 2: "beam" must be a section'),
        ("decoding: {beam: 5}\ndecoding: {max_active: 5}", "", "line 2: .* given twice"),
        ("wide: {beam: 5}", "#wild", 'no section "wild"'),
    ],
)
def test_a_section_that_would_be_ignored_is_an_error(tmp_path, text, name, message):
    (tmp_path / "conf.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        parse(["tune", "model", "-o", "tuned", "--config", f"{tmp_path}/conf.yaml{name}"])


@pytest.mark.parametrize(("name", "beam"), [("", 5), ("#wide", 20), ("#decoding2", 9), ("#my_decoding", 7)])
def test_a_file_may_hold_sections_of_ones_own(tmp_path, name, beam):
    path = tmp_path / "conf.yaml"
    path.write_text("decoding: {beam: 5}\nwide: {beam: 20}\ndecoding2: {beam: 9}\nmy_decoding: {beam: 7}")
    assert parse(["tune", "model", "-o", "tuned", "--config", f"{path}{name}"]).config == {"beam": beam}


def test_the_recipes_settings_pass_their_check(capsys):
    assert {*section_defaults(), "judge"} == set(SECTIONS)
    for path in (Path(__file__).parents[1] / "conf").glob("*.yaml"):
        assert main(["check-settings", str(path)]) == 0
        assert capsys.readouterr().out == "encoder\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("decoding: {beam: 5}\nwide: {beam: 20}", 'nothing reads the section "wide"'),
        ("training: {epoch: 3}", 'under "training", there is no setting "epoch"'),
        ("judge: {rule: {system: 1}}", '"rule" is no method'),
        ("features: {front_end: {kind: mfcc}}", "Choose encoder or fbank"),
    ],
)
def test_a_recipe_checks_the_settings_of_its_last_stages_first(tmp_path, capsys, text, message):
    (tmp_path / "conf.yaml").write_text(text)
    assert main(["check-settings", str(tmp_path / "conf.yaml")]) == 1
    assert message in capsys.readouterr().err
