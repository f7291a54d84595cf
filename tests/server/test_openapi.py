import subprocess
import sys
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st


def test_schemathesis_finds_no_server_error_or_undocumented_reply(service, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{service.url}openapi.json", "--checks", checks]
    run = subprocess.run([*command, "--max-examples=40", "--seed=1"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


@settings(max_examples=25)
@given(text=st.text(), place=st.integers(0, 60), junk=st.binary(min_size=1, max_size=4))
def test_odd_answers_to_a_real_prompt_cause_no_server_error(service, spoken, text, place, junk):
    """schemathesis seldom gets past the prompt."""
    recording = bytearray(next(iter(spoken.values())).read_bytes()[:8044])
    recording[4:8] = (len(recording) - 8).to_bytes(4, "little")
    recording[place : place + len(junk)] = junk
    assert service.assess("Frag: die Rechnung", text=text).status_code == 200
    assert service.assess("Frag: die Rechnung", bytes(recording)).status_code in (200, 422)
