import json
from dataclasses import replace

import numpy as np
import pytest

from callasr.asr.pronunciation.scorer import BUNDLED
from callasr.cli.main import main
from callasr.errors import InputError
from callasr.formats.datadir import write_data_dir
from callasr.jobs import Jobs
from callasr.pronunciation.train.near_words import near_words
from callasr.pronunciation.train.ratings import RatedWord, read_rated
from callasr.pronunciation.train.results import result_rows
from callasr.records import Utterance


def test_scores_pass_to_another_pronunciation():
    word = RatedWord.model_validate({"text": "FOR", "phones": ["F", "AO0"], "phones-accuracy": [2, 1]})
    np.testing.assert_array_equal(word.scores_of(["F", "AO", "R"]), [2, 1, np.nan])
    np.testing.assert_array_equal(word.scores_of(["F", "ER"]), [2, 1])


def test_a_near_word_is_no_other_way_to_say_the_same_word():
    near = {(other.word, other.position) for other in near_words("read", ("R", "IY", "D"))}
    assert {("need", 0), ("road", 1), ("reach", 2)} <= near
    assert not {"red", "reed"} & {word for word, _ in near}


@pytest.mark.parametrize(
    ("phones", "name", "message"),
    [("N OW1 T", "a", "one score for each"), ("N 0W", "a", "not CMUdict's"), ("N OW1", "b", "a has no scores")],
)
def test_a_fault_in_the_scores_is_named(tmp_path, spoken, phones, name, message):
    write_data_dir(tmp_path / "train", [Utterance("a", next(iter(spoken.values())))])
    rating = dict.fromkeys(["accuracy", "fluency", "prosodic", "total"], 8)
    rating["words"] = [{"text": "NO", "phones": phones, "phones-accuracy": [2, 2]}]
    (tmp_path / "resource").mkdir()
    (tmp_path / "resource/scores.json").write_text(json.dumps({name: rating}))
    with pytest.raises(InputError, match=f"scores.json.*{message}"):
        read_rated(tmp_path, "train")


def test_the_bundled_scorer_agrees_with_the_experts(real_data):
    *_, gop, corpus, dictionary = result_rows(read_rated(real_data / "speechocean762", "test")[::32], BUNDLED, Jobs(1))
    for row in (corpus, dictionary):
        assert float(row[1]) > max(0.7, float(gop[1]))
        assert float(row[5]) > 0.75


def test_the_step_trains_a_scorer_that_has_learned_its_sentences(real_data, tmp_path):
    source, corpus = real_data / "speechocean762", tmp_path / "corpus"
    rated = sorted(read_rated(source, "train"), key=lambda pair: pair[1].total)[::100]
    for part, pairs in {"train": rated, "test": rated[::3]}.items():
        write_data_dir(corpus / part, [replace(u, speaker=f"s{n % 3}") for n, (u, _) in enumerate(pairs)])
    (corpus / "resource").symlink_to(source / "resource")
    assert main(["train-pronunciation", str(corpus), "-o", str(tmp_path / "scorer")]) == 0
    *_, row = (tmp_path / "scorer/RESULTS.md").read_text().splitlines()
    assert float(row.split("|")[2]) > 0.6
