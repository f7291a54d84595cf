import json
import random

import pytest
from scipy.stats import binomtest

from callasr.cli.main import main
from callasr.formats.sheet import write_sheet
from callasr.metrics.wer import word_errors


def systems(better, worse, alike):
    """Two results on one-word utterances, of which the first wins some and loses some."""
    heard = [("yes", "no")] * better + [("no", "yes")] * worse + [("no", "no")] * alike
    references = dict.fromkeys(map(str, range(len(heard))), "yes")
    return [word_errors(references, dict(zip(references, side, strict=True))) for side in zip(*heard, strict=True)]


@pytest.mark.parametrize(("better", "worse", "alike"), [(2, 0, 0), (9, 2, 30), (40, 25, 900), (5, 5, 5)])
def test_the_p_value_is_the_sign_test_s_where_that_applies(better, worse, alike):
    first, second = systems(better, worse, alike)
    paired = first.against(second)
    assert paired.difference == pytest.approx(100 * (worse - better) / (better + worse + alike))
    assert paired.p_value == pytest.approx(binomtest(better, better + worse).pvalue, abs=0.025)
    assert paired.interval[0] <= paired.difference <= paired.interval[1]


def test_pairing_finds_what_two_separate_intervals_hide():
    draw = random.Random(0)
    references = {str(n): "a b c d e f" for n in range(60)}
    kept = {name: draw.randrange(1, 7) for name in references}
    first = word_errors(references, {name: "a b c d e f"[: 2 * kept[name]] for name in references})
    second = word_errors(references, {n: "a b c d e f"[: 2 * (kept[n] - (int(n) < 15))] for n in reversed(references)})
    assert first.interval[1] > second.interval[0]
    assert first.against(second).interval[1] < 0
    assert first.against(first).p_value == 1


def test_wer_against_another_system(tmp_path, capsys):
    for name, text in {"ref": "a yes sir\n", "one": "a yes sir\n", "two": "a no sir\n"}.items():
        (tmp_path / name).write_text(text)
    command = ["wer", str(tmp_path / "ref"), str(tmp_path / "one"), "--against", str(tmp_path / "two")]
    assert main(command) == 0
    printed = capsys.readouterr().out
    assert printed.endswith("Against 50.00 [ 1 / 2, 0 ins, 0 del, 1 sub ]\nDifference -50.00\n")
    assert "interval" not in printed  # of one utterance
    for name in ("ref", "one", "two"):
        (tmp_path / name).write_text("".join(f"{n}{(tmp_path / name).read_text()}" for n in range(20)))
    assert main([*command, "--json"]) == 0
    against = json.loads(capsys.readouterr().out)["against"]
    assert (against["difference"], against["interval"], against["p_value"]) == (-50, [-50, -50], 0.0005)


def test_score_against_another_judge(tmp_path, capsys):
    rights = [n < 20 for n in range(40)]
    write_sheet(tmp_path / "gold", ["Id", "language", "meaning"], [(n, r, True) for n, r in enumerate(rights)])
    for name, rejected in {"one": 2, "two": 8}.items():
        rows = [(n, rejected <= n < 22) for n in reversed(range(40))]
        write_sheet(tmp_path / name, ["Id", "Accept"], rows)
    command = ["score", str(tmp_path / "one"), "--gold", str(tmp_path / "gold"), "--against", str(tmp_path / "two")]
    assert main([*command, "--json"]) == 0
    against = json.loads(capsys.readouterr().out)["against"]
    assert (against["CRej"]["value"], against["CRej"]["difference"]) == pytest.approx((0.4, -0.3))
    assert against["CRej"]["p_value"] == pytest.approx(binomtest(6, 6).pvalue, abs=0.01)
    assert against["AUC"]["difference"] == pytest.approx(0.15)
    assert (against["IRej"]["interval"], against["IRej"]["p_value"]) == ([0, 0], 1)
    assert main(command) == 0
    assert "D         2.250       6.750" in capsys.readouterr().out
