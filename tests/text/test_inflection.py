import pytest

from callasr.text.inflection import family, regular_form, reinflect


@pytest.mark.parametrize(
    ("word", "forms"),
    [("went", {"go", "goes", "going", "gone", "went"}), ("zorb", {"zorb", "zorbs"}), ("that's", {"that's"})],
)
def test_family(word, forms):
    assert family(word) == forms


@pytest.mark.parametrize(
    ("lemma", "place", "by_rule", "right"),
    [
        ("go", ("verb", 1), "goed", "went"),
        ("fly", ("verb", 1), "flied", "flew"),
        ("take", ("verb", 2), "taked", "taken"),
        ("swim", ("verb", 3), "swiming", "swimming"),
        ("child", ("noun", 1), "childs", "children"),
        ("good", ("adj", 1), "gooder", "better"),
    ],
)
def test_a_form_built_by_rule_is_mended(lemma, place, by_rule, right):
    assert regular_form(lemma, *place) == by_rule
    assert reinflect(by_rule, *place) == right
