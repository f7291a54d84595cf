import pytest

from callasr.text.inflection import family


@pytest.mark.parametrize(
    ("word", "forms"),
    [("went", {"go", "goes", "going", "gone", "went"}), ("zorb", {"zorb", "zorbs"}), ("that's", {"that's"})],
)
def test_family(word, forms):
    assert family(word) == forms
