import gzip
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from callasr.errors import InputError
from callasr.lm.interpolation import load_arpa
from callasr.lm.ngram import mix
from callasr.lm.user_lm import read_lm
from callasr.lm.witten_bell import estimate

ARPA = """Made by another toolkit.

\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-99 <s> -0.3
-0.5 </s>
-0.6 GOOD -0.2
-0.7 MORNING -0.1
-1.5 <UNK>

\\2-grams:
-0.1 <s> GOOD
-0.2 GOOD MORNING
-0.3 MORNING </s>

\\end\\
"""


def read(tmp_path, content, name="lm", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_lm(tmp_path / name, **options)


def scorer(model, tmp_path):
    model.write_arpa(tmp_path / "written.arpa")
    return load_arpa(tmp_path / "written.arpa").score


@pytest.mark.parametrize("content", [ARPA, "\ufeff" + ARPA.replace("\n", "\r\n"), gzip.compress(ARPA.encode())])
def test_an_arpa_file_keeps_its_numbers_in_lower_case(tmp_path, content):
    score = scorer(read(tmp_path, content), tmp_path)
    assert score("good morning") == pytest.approx(-0.6)
    assert score("morning good") == pytest.approx(-0.3 - 0.7 - 0.1 - 0.6 - 0.2 - 0.5)


@examples(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(["a", "b", "cat", "dog"]), max_size=6), max_size=8), st.integers(2, 5))
def test_a_written_model_is_read_back_the_same(tmp_path_factory, sentences, order):
    folder, sentences = tmp_path_factory.mktemp("lm"), [*sentences, ["a", "cat", "b", "dog"]]
    before = scorer(estimate(sentences, order), folder)
    after = scorer(read_lm(folder / "written.arpa"), folder)
    for text in ("a cat", "dog dog b a", *map(" ".join, sentences)):
        assert after(text) == pytest.approx(before(text), abs=1e-3)


def test_a_5_gram_of_many_words_is_read_mixed_and_pruned(tmp_path):
    draw = random.Random(0)
    words = ["".join(draw.choices("bcdfhjklq", k=7)) for _ in range(7000)]  # their fifth power outgrows 64 bits
    sentences = [draw.choices(words[:20], k=6) for _ in range(50)]
    text = " ".join(sentences[0])
    before = scorer(estimate(sentences, 5, vocabulary=words), tmp_path)(text)
    model = read_lm(tmp_path / "written.arpa")
    assert scorer(mix([(model, 1), (model, 1)]), tmp_path)(text) == pytest.approx(before, abs=1e-3)
    assert scorer(model.pruned(100), tmp_path)(text) < before - 1
    assert scorer(model.leaning_to(model, 1), tmp_path)(text) == pytest.approx(before, abs=1e-2)


def test_spellings_of_one_word_are_merged_and_sum_to_one(tmp_path, caplog):
    more = ARPA.replace("1=5", "1=8").replace("-1.5 <UNK>", "-1.5 <UNK>\n-2 Good\n-2 forty-one\n-2 [noise]")
    model = read(tmp_path, more)
    assert model.words == ["</s>", "<s>", "<unk>", "good", "morning"]
    assert model.probability(3 * 5 + np.arange(5), 2).sum() == pytest.approx(1)
    assert '"forty-one"' in caplog.text


def test_unigrams_alone_can_be_used(tmp_path):
    unigrams = "\\data\\\nngram 1=3\n\\1-grams:\n-99 <s>\n-0.4 </s>\n-0.2 yes\n\\end\\\n"
    assert scorer(read(tmp_path, unigrams), tmp_path)("yes yes") == pytest.approx(-0.8)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ARPA[:-20], "cut short"),
        (ARPA.replace("2=3", "2=4"), "line 14: this section has 3"),
        (ARPA.replace("-0.2 GOOD MORNING", "-0.2 GOOD EVENING"), "line 16: 'EVENING' is not"),
        (ARPA.replace("-0.2 GOOD MORNING", "-0,2 GOOD MORNING"), "line 16: expected"),
        (ARPA.replace("-0.2 GOOD MORNING", "nan GOOD MORNING"), "line 16: expected"),
        (ARPA.replace("</s>", "END"), "lack <s> or </s>"),
        (gzip.compress(ARPA.encode())[:-9], "gzip"),
        (b"mmap lm http\0", "binary"),
        ("\n...\n", "no sentences"),
    ],
)
def test_a_fault_is_named(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize(
    "content",
    ["Good morning!\n\nTwo teas.\n", "anna-01 GOOD MORNING\nanna-02 TWO TEAS\n", "1\tgood morning\n2\t2 teas\n"],
)
def test_plain_and_kaldi_text_give_the_same_words(tmp_path, content):
    assert read(tmp_path, content).words[3:] == ["good", "morning", "teas", "two"]


def test_a_data_dirs_ids_may_look_like_words(tmp_path):
    (tmp_path / "wav.scp").touch()
    (tmp_path / "text").write_text("anna good morning\nben two teas\n")
    assert read_lm(tmp_path).words[3:] == ["good", "morning", "teas", "two"]
