from dataclasses import replace

import numpy as np

from callasr.judge.folds import speaker_folds


def test_a_speaker_stays_in_one_fold(shop_answers):
    mixed = shop_answers[::2] + shop_answers[1::2]
    folds = speaker_folds(mixed, 4)
    assert len({(answer.speaker, fold) for answer, fold in zip(mixed, folds, strict=True)}) == 8
    assert np.bincount(folds).tolist() == [40] * 4


def test_runs_of_rows_stand_in_for_a_single_speaker(shop_answers):
    folds = speaker_folds([replace(answer, speaker="kim") for answer in shop_answers], 4)
    assert np.bincount(folds).tolist() == [40] * 4
    assert len(set(folds[:10])) == 1
