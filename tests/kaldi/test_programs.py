import pytest

from callasr.errors import KaldiError
from callasr.kaldi.programs import pipeline, run


def test_a_pipeline_needs_no_shell(tmp_path):
    path = tmp_path / "a b; $(c) 'ä'"
    pipeline(["copy-int-vector", "ark:-", "ark:-"], ["copy-int-vector", "ark:-", f"ark:{path}"], stdin=b"x 1 2\n")
    assert run("copy-int-vector", f"ark:{path}", "ark,t:-").split() == [b"x", b"1", b"2"]


def test_a_failure_names_the_program_and_quotes_its_log():
    with pytest.raises(KaldiError, match=r"(?s)gmm-copy no-such.mdl.*Error opening"):
        pipeline(["gmm-copy", "no-such.mdl", "-"], ["gmm-info", "-"])
