import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from callasr.cache import cached
from callasr.errors import InputError
from callasr.files import atomic_file, atomic_folder, damaged_file, folder_digests, refuse_overwriting


def write(folder, **files):
    with atomic_folder(folder) as partial:
        for name, text in files.items():
            (partial / name).parent.mkdir(exist_ok=True)
            (partial / name).write_text(text)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("[!.]*") if path.is_file()}


def test_a_rerun_replaces_our_files_and_keeps_the_users(tmp_path):
    write(tmp_path / "out", text="old", stale="old")
    (tmp_path / "out/notes").write_text("mine")
    write(tmp_path / "out", text="new")
    assert contents(tmp_path / "out") == {"text": "new", "notes": "mine"}


def test_a_users_file_of_the_same_name_is_never_replaced(tmp_path):
    (tmp_path / "text").write_text("mine")
    with pytest.raises(InputError, match="did not write text"):
        write(tmp_path, text="new")
    assert contents(tmp_path) == {"text": "mine"}


def test_a_users_file_in_one_of_our_subfolders_stays(tmp_path):
    write(tmp_path, **{"audio/1": "old", "audio/2": "old", "stale/1": "old"})
    (tmp_path / "audio/mine").write_text("mine")
    write(tmp_path, **{"audio/1": "new"})
    assert contents(tmp_path) == {"audio/1": "new", "audio/mine": "mine"}
    assert not (tmp_path / "stale").exists()


@pytest.mark.parametrize("listing", ['["../outside", "link/outside"]', '["tex', "7"])
def test_a_damaged_list_of_our_files_deletes_nothing(tmp_path, listing):
    write(tmp_path / "out", text="old")
    (tmp_path / "outside").write_text("mine")
    (tmp_path / "out/link").symlink_to(tmp_path)
    (tmp_path / "out/.callasr-files").write_text(listing)
    write(tmp_path / "out", other="new")
    assert contents(tmp_path) == {"outside": "mine", "out/text": "old", "out/other": "new"}


def test_a_failure_leaves_the_old_output_and_no_litter(tmp_path):
    write(tmp_path / "out", text="old")
    with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path / "out") as partial:
        (partial / "text").write_text("new")
        raise KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt), atomic_file(tmp_path / "out/text") as partial:
        partial.write_text("new")
        raise KeyboardInterrupt
    assert contents(tmp_path / "out") == {"text": "old"}
    assert not list(tmp_path.rglob(".partial*"))


def test_the_scratch_of_a_killed_run_is_cleared_by_the_next(tmp_path):
    program = (
        "import os, sys, pathlib, callasr.files as f\n"
        "with f.atomic_folder(pathlib.Path(sys.argv[1])): os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path / "out"])
    assert list(tmp_path.rglob(".partial*"))
    write(tmp_path / "out", text="new")
    assert not list(tmp_path.rglob(".partial*"))


def test_an_input_is_known_under_another_name(tmp_path):
    (tmp_path / "input").touch()
    (tmp_path / "link").symlink_to(tmp_path / "input")
    with pytest.raises(InputError, match="input too"):
        refuse_overwriting(tmp_path / "link", [None, tmp_path / "input"])


def test_an_input_that_the_output_folder_would_lose_is_found(tmp_path):
    write(tmp_path, **{"audio/1.wav": "ours"})
    (tmp_path / "mine.tsv").touch()
    refuse_overwriting(tmp_path, [tmp_path / "mine.tsv", tmp_path.parent])
    for source in ("audio", "audio/1.wav"):
        with pytest.raises(InputError, match="would be deleted"):
            refuse_overwriting(tmp_path, [tmp_path / source])


def test_runs_that_share_a_cache_build_once(tmp_path, monkeypatch):
    monkeypatch.setenv("CALLASR_CACHE", str(tmp_path))
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.1)
        (folder / "result").write_text("whole")

    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda _: (cached("thing", build) / "result").read_text(), range(3)))
    assert (found, len(builds)) == (["whole"] * 3, 1)


def test_digests_find_a_changed_or_missing_file_and_ignore_an_added_one(tmp_path):
    (tmp_path / "graph").mkdir()
    for name in ("tree", "graph/words", ".DS_Store"):
        (tmp_path / name).write_text(name)
    digests = folder_digests(tmp_path)
    (tmp_path / "notes").write_text("mine")
    assert (list(digests), damaged_file(tmp_path, digests)) == (["graph/words", "tree"], None)
    (tmp_path / "tree").write_text("other")
    assert damaged_file(tmp_path, digests) == "tree"
    (tmp_path / "graph/words").unlink()
    assert damaged_file(tmp_path, digests) == "graph/words"


@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx", "folder"])
@pytest.mark.parametrize("rows", [200, 20_000])
def test_a_full_disk_names_the_output(name, rows, tmp_path):
    script = f"""
import resource, sys
from pathlib import Path
from callasr.errors import CallasrError
from callasr.files import atomic_folder
from callasr.formats.sheet import write_sheet
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
path, rows = Path({name!r}), [[number] for number in range({rows})]
try:
    if path.suffix:
        write_sheet(path, ["Id"], rows)
    with atomic_folder(path) as folder:
        write_sheet(folder / "inner.tsv", ["Id"], rows)
except CallasrError as error:
    print(error)
"""
    ran = subprocess.run([sys.executable, "-B", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert ran.stdout.startswith(f"{tmp_path / name}: cannot be written: File too large")
    assert not ran.stderr
    assert not list(tmp_path.iterdir())


def test_a_user_s_file_in_the_way_is_found_before_the_work(tmp_path):
    with atomic_folder(tmp_path, will_write=["lat.*.gz"]) as folder:
        (folder / "lat.1.gz").touch()
    with atomic_folder(tmp_path, will_write=["lat.*.gz"]):
        (tmp_path / "lat.2.gz").touch()
    with pytest.raises(InputError, match=r"did not write lat\.2\.gz"):
        atomic_folder(tmp_path, will_write=["lat.*.gz"]).__enter__()
