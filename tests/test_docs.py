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


def test_the_manual_s_tables_list_exactly_the_commands():
    page = (ROOT / "docs/commands.md").read_text()
    steps = page.partition("## The recipes' steps")[2].partition("\n## ")[0]
    listed = {
        *re.findall(r"\[`([a-z0-9-]+)`\]", page.partition("\n## ")[0]),
        *re.findall(r"`([a-z0-9-]+)`", steps),
        "step",
    }
    modules = [*ROOT.glob("callasr/cli/[!_]*.py"), *ROOT.glob("callasr/cli/steps/[!_]*.py")]
    assert listed == {module.stem.replace("_", "-") for module in modules} - {"main"}


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {name}#{anchor}")
    assert not broken


@pytest.mark.parametrize(
    ("script", "printed"), [("judge_text.py", "plural needed"), ("judge_speech.py", "missing article: *the* bill")]
)
def test_the_example_scripts(examples, capsys, script, printed):
    runpy.run_path(str(examples / script), run_name="__main__")
    assert printed in capsys.readouterr().out
