"""The expected counts are those of sclite 2.4.10 on the same files."""

import pytest

from callasr.errors import InputError
from callasr.formats.recognitions import read_recognitions
from callasr.metrics.wer import Counts, score_files

STM = """\
;; a comment
call A ann 1.0 2.0 <o,f0,female> may i have { the / a / @ } menu
call A ann 3.0 4.0 IGNORE_TIME_SEGMENT_IN_SCORING
call A ann 5.0 6.0 one small tea
call A ann 6.0 7.0
call B ben 0.0 2.0 <o,f0,male> yes { madam / @ }
"""
WORDS = [
    *("A 0.1 0.1 early", "A 1.1 0.1 may", "A 1.2 0.1 i", "A 1.3 0.1 have", "A 1.5 0.1 a", "A 1.8 0.2 menu"),
    *("A 1.95 0.2 ignored", "A 3.5 0.2 ignored", "A 4.5 0.2 between", "A 5.1 0.2 one", "A 5.3 0.1 tall"),
    *("A 5.5 0.2 tea", "A 9.5 0.2 late", "B 1.25 0.2 yes"),
]
CTM = "".join(f"call {word}\n" for word in WORDS)


@pytest.fixture
def scored(tmp_path):
    def score(reference, hypothesis, suffixes=("txt", "txt")):
        paths = [tmp_path / f"{name}.{suffix}" for name, suffix in zip(("ref", "hyp"), suffixes, strict=True)]
        for path, text in zip(paths, (reference, hypothesis), strict=True):
            path.write_text(text)
        return score_files(*paths)

    return score


@pytest.mark.parametrize("suffixes", [("trn", "trn"), ("txt", "wrd")])
def test_trn(scored, suffixes):
    reference = "a room for two (eva_1)\nthank you (eva_2)\n (jo_1)\nis it far (jo_2)\n"
    result = scored(reference, "is it (jo_2)\nA ROOM FOR YOU (eva_1)\n(eva_2)\nyes (jo_1)\n", suffixes)
    assert result.by_speaker == {"eva": Counts(6, 0, 2, 1), "jo": Counts(3, 1, 1, 0)}
    assert not result.missing


@pytest.mark.parametrize("suffixes", [("stm", "ctm"), ("txt", "txt")])
@pytest.mark.parametrize("ctm", [CTM, CTM.replace(" A ", " 1 ").replace(" B ", " 2 ")])
def test_a_ctm_s_words_go_to_the_segments_of_their_channel(scored, suffixes, ctm):
    result = scored(STM, ctm, suffixes)
    assert result.by_speaker == {"ann": Counts(8, 3, 0, 1), "ben": Counts(1, 0, 0, 0)}
    assert len(result.references) == 4


@pytest.mark.parametrize(("heard", "errors"), [("well yes", 0), ("yes", 0), ("no yes", 1)])
def test_a_word_in_brackets_may_be_left_out(scored, heard, errors):
    assert scored("(well) yes (a-1)\n", f"{heard} (a-1)\n").total.errors == errors


@pytest.mark.parametrize("text", ["a yes (laughs)\nb no (laughs)\n", "a 1 2 3 4\nb 5 6 7 8\n"])
def test_kaldi_text_is_not_taken_for_them(scored, text):
    assert list(scored(text, text).references) == ["a", "b"]


def test_ids_may_tell_a_ctm_s_channels_apart(tmp_path):
    (path := tmp_path / "hyp.ctm").write_text("call A 0.1 0.1 tea\ncall B 0.2 0.1 yes\ncall A 0.3 0.1 please\n")
    assert read_recognitions(path, ids={"call-A", "call-B"})["call-A"][0].text == "tea please"
    assert read_recognitions(path, ids={"call"})["call"][0].text == "tea yes please"


@pytest.mark.parametrize(
    ("reference", "suffix", "message"),
    [
        ("yes (a)\nno\n", "trn", "line 2: a trn line ends in its id"),
        ("yes (a)\nno (a)\n", "trn", 'line 2: the id "a" is on line 1'),
        ("call A ann 2.0 1.0 yes\n", "stm", "line 1: an STM line"),
        (STM, "stm", "An STM needs a CTM"),
    ],
)
def test_faults_are_named(scored, reference, suffix, message):
    with pytest.raises(InputError, match=message):
        scored(reference, "a yes\n", (suffix, "txt"))
