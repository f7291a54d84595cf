import pytest

from callasr.errors import InputError
from callasr.judge.transcripts import with_transcripts


def test_files_join_in_order_and_the_main_recogniser_fills_gaps(shop_answers, tmp_path):
    (tmp_path / "text").write_text("0 Two Maps\n1\n")
    (tmp_path / "other.csv").write_text("Id,RecResult\n1,three towels\n")
    first, second = with_transcripts(shop_answers[:2], [tmp_path / "text", tmp_path / "other.csv"])
    assert [nbest[0].text for nbest in first.others] == ["two maps", first.nbest[0].text]
    assert [nbest[0].text for nbest in second.others] == ["", "three towels"]


def test_a_file_for_other_answers_and_ambiguous_ids_are_refused(shop_answers, tmp_path):
    (tmp_path / "text").write_text("5 two maps\n")
    with pytest.raises(InputError, match="none of the answers' ids"):
        with_transcripts(shop_answers[:2], [tmp_path / "text"])
    with pytest.raises(InputError, match="id 5 names several"):
        with_transcripts([shop_answers[5]] * 2, [tmp_path / "text"])
