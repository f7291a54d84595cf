import pytest

from callasr.hub import revision
from callasr.judge.english.fillers import slot_fit
from callasr.judge.english.meaning import entailment
from callasr.judge.english.pretrained import REPOSITORY
from callasr.judge.english.vocabulary import is_name

PAIRS = [
    ("a young man is repairing his old bike", "a man is fixing a bike"),
    ("a man is selling a bike", "a man is fixing a bike"),
    ("she is waiting", "she is waiting for the bus"),
    ("we didn't see the film", "we saw the film"),
    ("the children who live next door " + "and their friends " * 20 + "are singing", "some children are singing"),
]


def test_meaning():
    found = [entailment(*pair) for pair in PAIRS]
    assert [each.log_odds > 0 for each in found] == [True, False, False, False, True]
    assert found[2].neutral > 0.9 and found[3].contradicts > 0.9


def test_the_int8_graph_computes_what_the_published_model_does():
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    source = {"pretrained_model_name_or_path": REPOSITORY, "revision": revision(REPOSITORY)}
    tokenizer = AutoTokenizer.from_pretrained(**source)
    model = AutoModelForSequenceClassification.from_pretrained(**source)
    for premise, hypothesis in PAIRS:
        with torch.no_grad():
            logits = model(**tokenizer(premise + ".", hypothesis + ".", return_tensors="pt")).logits[0]
        expected = torch.logit(logits.double().softmax(0)[model.config.label2id["entailment"]])
        assert entailment(premise, hypothesis).log_odds == pytest.approx(float(expected), abs=0.5)


@pytest.mark.parametrize("text", ["", "<unk>", "я люблю кошек", "a" * 5000, "no " * 5000])
def test_any_text_has_an_answer(text):
    assert entailment(text, "the cat is asleep").entails < 0.5


@pytest.mark.parametrize(
    ("description", "fitting", "other"),
    [
        ("a colour", ["dark blue", "orange"], ["a horse", "seven"]),
        ("your favourite food", ["noodles", "fish and chips"], ["tennis", "my bike"]),
        ("a name", ["anna", "mark", "will", "oluwaseun", "li wei"], ["twelve", "from spain", "hungry", ""]),
        ("doing something", ["playing chess", "not getting up", "vlogging"], ["play chess", "chess"]),
        ("did something", ["went out", "didn't go out", "was ill", "finally learnt to ski"], ["go out", "going out"]),
        ("something", ["a kite"], [""]),
    ],
)
def test_slots(description, fitting, other):
    assert [filler for filler in fitting + other if slot_fit(filler, description) > 0.5] == fitting


def test_names():
    assert [word for word in ("i", "london", "monday", "may", "table") if is_name(word)] == ["i", "london", "monday"]
