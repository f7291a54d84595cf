import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

import callasr
from callasr.cache import cached, entries, fetched
from callasr.errors import CallasrError


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("CALLASR_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def write(folder):
    (folder / "part").mkdir()
    (folder / "part/result").write_text("whole")


def never(folder):
    raise AssertionError("built again")


def left_by_an_earlier_run(name, version=0, days_ago=0):
    entry = cached(name, write, version)
    entries._claims.pop(entry).close()
    then = time.time() - days_ago * 24 * 3600
    os.utime(entry / ".callasr-sizes", (then, then))
    return entry


@pytest.mark.parametrize("file", ["part/result", ".callasr-sizes"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: os.truncate(path, 2)])
def test_a_damaged_entry_is_built_again(file, damage):
    damage(cached("thing", write) / file)
    assert (cached("thing", write) / "part/result").read_text() == "whole"
    assert cached("thing", never) == cached("thing", write)


def test_a_copy_serves_at_another_path(root, tmp_path, monkeypatch):
    cached("group/thing", write)
    monkeypatch.setenv("CALLASR_CACHE", str(shutil.copytree(root, tmp_path / "copy", copy_function=shutil.copy)))
    assert cached("group/thing", never).is_relative_to(tmp_path / "copy")


def test_a_name_follows_the_code_that_the_builder_imports_and_no_other(tmp_path):
    package = tmp_path / "site/callasr"
    shutil.copytree(Path(callasr.__file__).parent, package, ignore=shutil.ignore_patterns("bundled", "__pycache__"))
    (package / "builder.py").write_text("def build(folder):\n    from callasr import (\n        near,\n    )\n")
    (package / "near.py").write_text("from callasr.far import TABLE\nfrom callasr.progress import log\n")
    (package / "far.py").write_text('TABLE = "table.tsv"\n')
    (package / "table.tsv").write_text("a\n")
    program = "from callasr.cache import cached; from callasr.builder import build; print(cached('thing', build))"

    def name_after_editing(*files):
        for file in files:
            (package / file).write_text((package / file).read_text() + "# changed\n")
        return subprocess.check_output([sys.executable, "-c", program], cwd=package.parent)

    assert name_after_editing() == name_after_editing("progress.py", "hub.py", "augment.py")
    names = [name_after_editing(file) for file in ("hub.py", "builder.py", "near.py", "far.py", "table.tsv")]
    assert len(set(names)) == len(names)


def test_a_download_follows_its_version_but_not_the_code(tmp_path):
    (tmp_path / "other.py").write_text("def build(folder):\n    pass\n")
    other = runpy.run_path(str(tmp_path / "other.py"))["build"]
    assert fetched("thing", write, "1.0") == fetched("thing", other, "1.0") != fetched("thing", write, "1.1")
    assert cached("thing", write) != cached("thing", other)


def test_a_read_only_cache_is_read_and_new_entries_go_to_a_private_folder(root, tmp_path, monkeypatch):
    old = cached("old", write)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "access", lambda path, mode: not path.is_relative_to(root))  # root may write anywhere
    new = cached("new", write)
    assert (cached("old", never), cached("new", never)) == (old, new)
    assert not new.is_relative_to(root)
    new.parent.chmod(0o777)
    with pytest.raises(CallasrError, match="others can write"):
        cached("new", never)


@pytest.mark.parametrize("limit", [("GROUP_ENTRIES", 2), ("GROUP_BYTES", 10)])
def test_a_group_keeps_what_was_used_last_and_what_is_in_use(monkeypatch, root, limit):
    model = left_by_an_earlier_run("model", days_ago=900)
    in_use = cached("graphs/served", write)
    os.utime(in_use / ".callasr-sizes", (0, 0))
    old, older = (left_by_an_earlier_run(f"graphs/{days}", days_ago=days) for days in (1, 2))
    (root / "graphs/mine").mkdir()
    monkeypatch.setattr(entries, *limit)
    new = cached("graphs/new", write)
    assert {path for path in root.glob("graphs/*") if path.is_dir()} == {in_use, old, new, root / "graphs/mine"}
    assert model.exists()
    assert not list(root.glob(f"graphs/{older.name}*"))


def test_a_superseded_entry_goes_a_week_after_its_last_use():
    stale, recent = left_by_an_earlier_run("model", 1, days_ago=8), left_by_an_earlier_run("model", 2, days_ago=6)
    cached("model", write, 3)
    assert (stale.exists(), recent.exists()) == (False, True)
