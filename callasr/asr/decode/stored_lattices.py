"""The lattices in a decode folder: what Kaldi's programs need beside them, and their best paths at other weights."""

import gzip
import json
import shutil
from dataclasses import asdict
from pathlib import Path

from callasr.asr.hmm import TRANSITIONS
from callasr.asr.language.graph import WORDS
from callasr.asr.language.lexicon import write_phone_tables
from callasr.asr.model import DecodingSettings, Model
from callasr.errors import InputError
from callasr.formats.keyed import from_kaldi_key
from callasr.kaldi.programs import pipeline, run
from callasr.settings import build

_SETTINGS = "decoding.json"


def write_lattice_companions(folder: Path, model: Model) -> None:
    """Write the phones, the transition model, and the settings that are part of the lattices' costs."""
    write_phone_tables(folder)
    shutil.copyfile(model.folder / TRANSITIONS, folder / TRANSITIONS)
    (folder / _SETTINGS).write_text(json.dumps({"format": 1, "decoding": asdict(model.decoding)}, indent=2) + "\n")


class StoredLattices:
    def __init__(self, folder: Path) -> None:
        files = sorted(folder.glob("lat.*.gz"))
        if not (files and (folder / _SETTINGS).is_file()):
            raise InputError(f"there are no lattices with a {_SETTINGS} here. Write them with callasr decode.", folder)
        try:
            self.settings = build(DecodingSettings, json.loads((folder / _SETTINGS).read_bytes())["decoding"])
            texts = (gzip.decompress(file.read_bytes()) for file in files)
            self._archive = b"".join(run("lattice-rmali", "ark:-", "ark:-", stdin=text) for text in texts)
        except (ValueError, KeyError, EOFError, gzip.BadGzipFile):
            raise InputError("the lattices or their settings are damaged. Decode again.", folder) from None
        self._words = (folder / WORDS).read_text("utf-8").split()[::2]

    def best_texts(self, lm_weight: float, word_penalty: float) -> dict[str, str]:
        """The stored costs are scaled and penalised already, so only the change is applied."""
        paths = pipeline(
            [
                "lattice-add-penalty",
                f"--word-ins-penalty={word_penalty - self.settings.word_penalty}",
                "ark:-",
                "ark:-",
            ],
            ["lattice-best-path", f"--acoustic-scale={self.settings.lm_weight / lm_weight}", "ark:-", "ark,t:-"],
            stdin=self._archive,
        )
        rows = map(str.split, paths.decode().splitlines())
        return {from_kaldi_key(key): " ".join(self._words[int(word)] for word in words) for key, *words in rows}
