import signal
import sys

import pytest

from callasr.cli import wer
from callasr.cli.main import main


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)


class Finalised:
    def __del__(self):
        press_ctrl_c()


def in_a_finaliser():
    Finalised()


def in_an_import():
    try:
        press_ctrl_c()
    except KeyboardInterrupt:
        raise ImportError("initialization failed") from None  # as compiled modules do


@pytest.fixture(autouse=True)
def as_in_a_terminal():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell has its background jobs ignore it
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("press", [press_ctrl_c, in_a_finaliser, in_an_import])
def test_ctrl_c_ends_the_command_wherever_it_falls(press, monkeypatch, capsys):
    def run(_):
        press()
        print("went on")

    monkeypatch.setattr(wer, "run", run)
    hook = sys.unraisablehook
    assert main(["wer", "reference", "hypotheses"]) == 130
    assert capsys.readouterr() == ("", "callasr: interrupted\n")
    assert (signal.getsignal(signal.SIGINT), sys.unraisablehook) == (signal.default_int_handler, hook)


def test_without_ctrl_c_a_fault_stays_a_fault(monkeypatch):
    monkeypatch.setattr(wer, "run", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        main(["wer", "reference", "hypotheses"])
