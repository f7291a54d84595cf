"""Whether an entry of the cache is whole, whether it is in use, and when it is removed."""

import fcntl
import json
import os
import shutil
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

# The size of each of an entry's files. Its date is the entry's last use, and a lock on it keeps the entry.
_SIZES = ".callasr-sizes"
GROUP_ENTRIES, GROUP_BYTES = 100, 1_000_000_000
SUPERSEDED_SECONDS = 7 * 24 * 3600  # two versions of callasr may share a cache
_MOST_CLAIMS = 64  # each holds a file open

_claims: dict[Path, BinaryIO] = {}
_claiming = threading.Lock()


def seal(entry: Path) -> None:
    sizes = {str(file.relative_to(entry)): file.stat().st_size for file in entry.rglob("*") if file.is_file()}
    (entry / _SIZES).write_text(json.dumps(sizes))


def claim(entry: Path) -> bool:
    """Whether the entry is whole. If so, no run evicts it while this process lives, as its files may be read late."""
    try:
        listing = (entry / _SIZES).open("rb")
    except OSError:
        return False
    with suppress(OSError):  # a file system without locks
        fcntl.flock(listing, fcntl.LOCK_SH)
    if not _is_whole(entry, listing.read()):
        listing.close()
        return False
    with suppress(OSError):  # a read-only cache
        os.utime(entry / _SIZES)
    with _claiming:
        if earlier := _claims.pop(entry, None):
            earlier.close()
        _claims[entry] = listing
        if len(_claims) > _MOST_CLAIMS:
            _claims.pop(next(iter(_claims))).close()
    return True


def _is_whole(entry: Path, listing: bytes) -> bool:
    """By sizes, which show a file that was cut short. Digests of the models would add seconds to every start."""
    try:
        return all(os.stat(f"{entry}/{name}").st_size == size for name, size in json.loads(listing).items())  # noqa: PTH116
    except (OSError, ValueError):
        return False


@dataclass(frozen=True)
class _Entry:
    folder: Path
    last_use: float
    size: int


def evict(root: Path) -> None:
    """Remove entries whose newer version has long taken over, and those that overfill a group, least used first."""
    newest: dict[Path, float] = {}
    groups: defaultdict[Path, list[int]] = defaultdict(list)
    for entry in sorted(_entries(root), key=lambda entry: -entry.last_use):
        superseded = newest.setdefault(entry.folder.with_suffix(""), entry.last_use) - entry.last_use
        kept = groups[entry.folder.parent]
        full = len(kept) >= GROUP_ENTRIES or sum(kept) + entry.size > GROUP_BYTES
        if superseded > SUPERSEDED_SECONDS or (full and entry.folder.parent != root):
            _remove_unless_claimed(entry.folder)
        else:
            kept.append(entry.size)


def _entries(root: Path) -> list[_Entry]:
    entries = []
    for listing in [*root.glob(f"*/{_SIZES}"), *root.glob(f"[!.]*/*/{_SIZES}")]:
        with suppress(OSError, ValueError):  # it is being removed, or is damaged
            size = sum(json.loads(listing.read_bytes()).values())
            entries.append(_Entry(listing.parent, listing.stat().st_mtime, size))
    return entries


def _remove_unless_claimed(entry: Path) -> None:
    with suppress(OSError), (entry / _SIZES).open("r+b") as listing:
        fcntl.flock(listing, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(entry)
        Path(f"{entry}.lock").unlink()
