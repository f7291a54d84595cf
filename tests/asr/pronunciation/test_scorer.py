import json
import shutil
from dataclasses import replace

import pytest

from callasr import Recognizer
from callasr.asr.listening.listeners import Listeners
from callasr.asr.model import Model
from callasr.asr.pronunciation.scorer import BUNDLED, MANIFEST, NETWORK, ScoredPiece, combine, open_scorer
from callasr.errors import InputError
from callasr.records import WordScore


def test_the_scorer_is_at_most_5_mb():
    assert sum(file.stat().st_size for file in BUNDLED.iterdir()) < 5e6


def test_pieces_count_by_their_words_and_a_skipped_word_lowers_the_total():
    first = ScoredPiece((WordScore("a", 1, 2, 9), WordScore("b", 2.2, 3, 9), WordScore("c", 3, 4, 9)), (8, 8, 8, 8))
    second = ScoredPiece((WordScore("d", 5, 6, 9), WordScore("um", 6, 7, 0, status="added")), (4, 8, 8, 6))
    scores = combine([first, ScoredPiece((WordScore("x", 4, 4, 0, status="skipped"),)), second])
    assert (scores.accuracy, scores.fluency, scores.total) == (7, 8, 7.5 * 4 / 5)
    assert (scores.words_per_minute, scores.pauses) == (50, ((4, 5),))
    assert combine([ScoredPiece(())]) is None


def test_decoding_scores_the_best_hypothesis_unless_it_is_fast(spoken):
    text = "i would like a table for two people"
    with Recognizer() as both, Recognizer(fast=True) as fast:
        best, *others = both.recognize(spoken[text])
        assert fast.recognize(spoken[text])[0].pronunciation is None
    assert [(w.text, w.start, w.end) for w in best.pronunciation.words] == [
        (w.text, w.start, w.end) for w in best.words
    ]
    assert best.pronunciation.total > 8
    assert not any(other.pronunciation for other in others)


def test_other_encoders_get_no_scorer_and_a_damaged_one_is_named(tmp_path):
    model = Model.load()
    listeners, folder = Listeners(model), shutil.copytree(BUNDLED, tmp_path / "scorer")
    assert open_scorer(model, listeners, folder)
    assert open_scorer(replace(model, front_end=replace(model.front_end, adapters="")), listeners) is None
    (folder / NETWORK).write_bytes(b"cut")
    for manifest, message in [
        ((folder / MANIFEST).read_text(), "scorer.onnx"),
        (json.dumps({"format": 2}), "newer"),
        ("{", "scorer.json"),
    ]:
        (folder / MANIFEST).write_text(manifest)
        with pytest.raises(InputError, match=message):
            open_scorer(model, listeners, folder)
