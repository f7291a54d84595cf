"""CMUdict's pronunciations, without stress."""

from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from callasr.phonetics.phones import PronunciationTable


def cmudict_file() -> Path:
    """CMU's own stressless copy, in pocketsphinx. The cmudict package has the same words, but is under the GPL."""
    package = find_spec("pocketsphinx")
    assert package and package.origin
    return Path(package.origin).parent / "model/en-us/cmudict-en-us.dict"


@cache
def _entries() -> dict[str, str]:
    """Phones by headword. A word's further pronunciations are under "word(2)", "word(3)"."""
    return dict(line.split(" ", 1) for line in cmudict_file().read_text(encoding="utf-8").splitlines())


def cmu_words() -> list[str]:
    return [word for word in _entries() if not word.endswith(")")]


def cmu_pronunciations(words: Iterable[str]) -> PronunciationTable:
    """The distinct pronunciations of those words that CMUdict has, its first choice first."""
    found = {}
    for word in words:
        entries, variants, key = _entries(), [], word
        while key in entries:
            variants.append(tuple(entries[key].split()))
            key = f"{word}({len(variants) + 1})"
        if variants:
            found[word] = list(dict.fromkeys(variants))
    return found
