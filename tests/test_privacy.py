import os
import subprocess
import sys

# It stops before ONNX Runtime loads if the switch is not set, so that a failing test reports nothing either.
PROGRAM = """
import os, callasr
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
from callasr.asr.encoders.front_end import open_session
from callasr.asr.model import BUNDLED, NETWORK
open_session(BUNDLED / NETWORK)
"""


def test_onnx_runtime_keeps_no_device_id_or_events(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    home = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path))
    subprocess.run([sys.executable, "-c", PROGRAM], env=environment | home, check=True)
    assert not list(tmp_path.iterdir())
