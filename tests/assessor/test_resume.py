import signal

import pytest
import soundfile

from callasr.cli.main import main
from callasr.files import folder_digests
from callasr.formats.datadir import write_data_dir
from callasr.records import Utterance


@pytest.mark.parametrize("command", ["assess", "decode"])
def test_a_stopped_run_goes_on_where_it_was(command, examples, spoken, tmp_path, monkeypatch):
    """Each recording comes from a command that counts its calls. One of them interrupts the run, as Ctrl-C would."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell has its background jobs ignore it
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("callasr.assessor.batch._SPOKEN_AT_ONCE", 2)
    samples, rate = soundfile.read(spoken["can i have a coffee with milk please"])
    utterances = []
    for n in range(6):
        soundfile.write(f"{n}.wav", samples[: len(samples) * (n + 1) // 6], rate)
        stop = "if rm armed; then kill -INT $PPID; fi;" * (n == 5)
        utterances.append(Utterance(f"u{n}", f"{stop} printf {n} >>calls; cat {n}.wav"))
    write_data_dir(tmp_path / "data", utterances)
    options = ["--course", str(examples / "cafe.yaml"), "--prompt", "Frag: einen Kaffee mit Milch", "--fast"]

    def run(folder):
        (tmp_path / "calls").unlink(missing_ok=True)
        return main([command, "data", "--allow-commands", *options, "-o", f"{folder}/out"])

    assert run("unbroken") == 0
    (tmp_path / "armed").touch()
    assert run("resumed") == 130
    assert run("resumed") == 0
    assert (tmp_path / "calls").read_text() == "5"
    assert folder_digests(tmp_path / "resumed") == folder_digests(tmp_path / "unbroken")
    assert [path.name for path in (tmp_path / "resumed").iterdir()] == ["out"]
