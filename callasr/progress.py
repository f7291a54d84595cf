"""Progress lines and bars on standard error. A program that imports callasr sees none unless it enables logging."""

import logging
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")

log = logging.getLogger("callasr")


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterable[Item]:
    """Show a bar while the items are consumed, if standard error is a terminal."""
    if not log.isEnabledFor(logging.INFO):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=description, total=total, disable=None, leave=False)
