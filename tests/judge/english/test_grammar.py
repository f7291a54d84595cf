import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import save_file

from callasr.errors import InputError
from callasr.judge.english.grammar import check
from callasr.judge.english.repair import repairs
from callasr.judge.english.weights import BUNDLED


@pytest.mark.parametrize(
    "sentence",
    [
        "my mum is a teacher",
        "my brother's playing football",
        "we will stay at home if it rains",
        "my name is oluwaseun",
        "yes i do",
        "by bus",
        "a coffee please",
        "the woman next to the door is showing her tickets to a tall man",
    ],
)
def test_right_english_passes(sentence):
    assert check(sentence).log_odds > 0
    assert repairs(sentence) == []


@pytest.mark.parametrize(
    ("wrong", "right", "kinds"),
    [
        ("i goed to the shop", "i went to the shop", ["form"]),
        ("he don't like fish", "he doesn't like fish", ["word"]),
        ("i did my homeworks", "i did my homework", ["form"]),
        ("my uncle is engineer", "my uncle is an engineer", ["missing"]),
        ("she can to swim", "she can swim", ["extra"]),
        ("where you are going", "where are you going", ["order"]),
        ("wear are the toilets", "where are the toilets", ["word"]),
        ("my sister have two cat", "my sister has two cats", ["form", "word"]),
    ],
)
def test_a_mistake_is_found_and_repaired(wrong, right, kinds):
    assert check(wrong).log_odds < 0
    best = repairs(wrong)[0]
    assert (best.text, sorted(edit.kind for edit in best.edits)) == (right, kinds)


@pytest.mark.parametrize("sentences_before", [0, 4, 5, 9, 13])
def test_a_mistake_is_placed_anywhere_in_a_long_answer(sentences_before):
    parts = ["we walked to the old town and"] * 13
    parts.insert(sentences_before, "she buyed some apples and")
    words = " ".join([*parts, "then we went home"]).split()
    wrong = check(" ".join(words)).wrong
    assert len(wrong) == len(words) + 1
    assert words[np.argmax(wrong)] == "buyed"


@pytest.mark.parametrize("text", ["", "<unk>", "я люблю кошек", "a" * 5000, "'"])
def test_any_text_has_an_answer(text):
    assert len(check(text).wrong) == len(text.split()) + 1


def test_other_files_are_refused(tmp_path):
    save_file({"head.bias": np.zeros(1)}, tmp_path / "later", {"version": "2", "tags": "[]"})
    (tmp_path / "cut").write_bytes(BUNDLED.read_bytes()[:1000])
    for name in ("later", "cut"):
        with pytest.raises(InputError, match="not a grammar tagger"):
            check("hello", tmp_path / name)


def test_the_models_need_neither_torch_nor_spacy():
    program = (
        "import sys; from callasr.judge.english import fillers, repair;"
        "repair.repairs('he go'); fillers.slot_fit('red', 'a colour');"
        "print([name for name in ('torch', 'transformers', 'spacy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
