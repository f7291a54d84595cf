import random
from itertools import chain, product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from callasr.metrics.wer import Counts, score_files, word_errors
from callasr.metrics.wer_alignment import align, count_edits, nearest_wording

WORDS = st.lists(st.sampled_from(["a", "be", "sea"]), max_size=9)


@settings(max_examples=300)
@given(WORDS, WORDS)
def test_an_alignment_is_cheapest_keeps_every_word_and_agrees_with_the_counts(reference, hypothesis):
    pairs = align(reference, hypothesis)
    assert [said for said, _ in pairs if said] == reference
    assert [heard for _, heard in pairs if heard] == hypothesis
    wrong = [(said, heard) for said, heard in pairs if said != heard]
    assert len(wrong) == Levenshtein.distance(reference, hypothesis)
    edits = sum(not said for said, _ in wrong), sum(not heard for _, heard in wrong), sum(map(all, wrong))
    assert count_edits(reference, hypothesis) == edits


def test_speakers_oracle_and_a_missing_hypothesis():
    references = {"1": "a red hat", "2": "two rooms", "3": ""}
    result = word_errors(references, {"1": ["a bed", "a red cat"], "3": "oh"}, {"1": "ann", "2": "bob", "3": "ann"})
    assert result.total == Counts(5, 1, 3, 1)
    assert result.by_speaker == {"ann": Counts(3, 1, 1, 1), "bob": Counts(2, 0, 2, 0)}
    assert result.oracle == Counts(5, 1, 2, 1)
    assert result.missing == ["2"]
    assert word_errors(references, references).oracle is None


@pytest.mark.parametrize("count", [400, 10_000])
def test_the_interval_is_the_binomial_one_for_single_words(count):
    result = word_errors(dict.fromkeys(map(str, range(count)), "a"), {str(n): "a" for n in range(count) if n % 5})
    margin = 196 * (0.2 * 0.8 / count) ** 0.5
    assert result.interval == pytest.approx((20 - margin, 20 + margin), abs=margin / 8)


def test_the_interval_widens_when_errors_go_with_speakers():
    references = dict.fromkeys(map(str, range(200)), "a")
    hypotheses = {name: "a" for name in references if int(name) < 100}
    speakers = {name: str(int(name) // 20) for name in references}
    low, high = word_errors(references, hypotheses, speakers).interval
    assert low <= 30 and high >= 70
    assert word_errors(references, hypotheses).interval == pytest.approx((43, 57), abs=1)


def test_each_utterance_s_counts_are_kaldi_s(tmp_path):
    from callasr.kaldi.programs import run

    rng = random.Random(0)
    for _ in range(20):
        reference, hypothesis = (rng.choices("abc", k=rng.randint(4, 12)) for _ in range(2))
        (tmp_path / "ref").write_text(f"u {' '.join(reference)}\n")
        (tmp_path / "hyp").write_text(f"u {' '.join(hypothesis)}\n")
        printed = run("compute-wer", "--text", "ark:ref", "ark:hyp", cwd=tmp_path).decode()
        assert printed.splitlines()[0] == str(score_files(tmp_path / "ref", tmp_path / "hyp").total)


def test_the_task_s_set_a(real_data):
    sheet = real_data / "spokencall/scst2_training_data_A_text.csv"
    assert str(score_files(sheet, sheet).total) == "%WER 13.19 [ 3559 / 26984, 806 ins, 770 del, 1983 sub ]"


@given(*[st.lists(st.sampled_from("abc"), min_size=1, max_size=14)] * 2)
def test_long_transcripts_are_aligned_by_the_same_rule(reference, hypothesis):
    short = align(reference, hypothesis)
    with patch("callasr.metrics.wer_alignment._LONG", 1):
        assert align(reference, hypothesis) == short


@given(
    st.lists(st.lists(st.lists(st.sampled_from("abc"), max_size=2), min_size=1, max_size=3), max_size=4),
    st.lists(st.sampled_from("abc"), max_size=6),
)
def test_the_nearest_wording_is_the_best_of_all(stretches, hypothesis):
    wordings = [list(chain(*chosen)) for chosen in product(*stretches)]
    assert nearest_wording(stretches, hypothesis) == min(
        wordings, key=lambda words: sum(count_edits(words, hypothesis))
    )
