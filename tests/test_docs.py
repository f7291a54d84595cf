"""The manual's commands and examples. In a console block, "$ " starts a command and the other lines are its output."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

from callasr.cli.main import main, parse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("recipes/*/README.md"))]


def blocks(page, languages):
    return "".join(re.findall(rf"^```(?:{languages})\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))


@pytest.fixture(autouse=True)
def beside_the_examples(examples, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(examples)
    monkeypatch.chdir(tmp_path)


def test_the_commands_print_what_the_manual_shows(capsys):
    sessions = re.findall(
        r"^\$ callasr (.*)\n((?:[^$].*\n)*)", blocks(ROOT / "docs/commands.md", "console"), re.MULTILINE
    )
    assert sessions
    for command, shown in sessions:
        assert main(shlex.split(command)) == 0, command
        assert shown in "".join(capsys.readouterr())


def test_the_python_gives_what_the_manual_shows():
    failed, tried = doctest.testfile(str(ROOT / "docs/commands.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_every_page_uses_commands_and_options_that_exist():
    code = "".join(blocks(page, "sh|bash|console") for page in PAGES).replace("\\\n", " ")
    commands = re.findall(r"^(?:\$ )?(?:\.venv/bin/)?callasr ([^|>&\n]*)", code, re.MULTILINE)
    assert commands
    for command in commands:
        if "--help" not in command:
            assert parse(shlex.split(command, comments=True)).run


@pytest.mark.parametrize(
    ("script", "printed"), [("judge_text.py", "plural needed"), ("judge_speech.py", "missing article: *the* bill")]
)
def test_the_example_scripts(examples, capsys, script, printed):
    runpy.run_path(str(examples / script), run_name="__main__")
    assert printed in capsys.readouterr().out
