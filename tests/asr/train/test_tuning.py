from callasr.asr.model import DecodingSettings
from callasr.asr.train.tuning import tune
from callasr.records import Hypothesis


def test_the_lm_gains_weight_where_it_knows_better():
    nbest = (Hypothesis("a rum", 0, 5), Hypothesis("a room", 6, 0))
    assert tune([("a room", nbest)] * 20, DecodingSettings()).lm_weight > 1.2


def test_nothing_moves_without_errors():
    nbest = (Hypothesis("a room", 0, 0), Hypothesis("room", 9, 9))
    assert tune([("a room", nbest)] * 20, DecodingSettings()) == DecodingSettings()
