"""How far the spellings of one prompt may differ."""

import re
import unicodedata

_QUOTES = str.maketrans(dict.fromkeys("’‘`´", "'") | dict.fromkeys("„“”«»", '"') | dict.fromkeys("–—‑", "-"))


def tidy(prompt: str) -> str:
    return " ".join(unicodedata.normalize("NFC", prompt).split())


def loose(prompt: str) -> str:
    """What is left of a prompt when spacing, case and Unicode form do not count."""
    text = unicodedata.normalize("NFKC", prompt.translate(_QUOTES)).casefold()
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(re.sub("[\u00ad\u200b\ufeff]", "", text).split()))
