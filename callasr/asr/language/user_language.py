"""A model's language with an LM of the user's own in the place of its LMs."""

from pathlib import Path

from callasr.asr.hmm import Hmm
from callasr.asr.language.folder import LanguageSources, build_language
from callasr.asr.language.lm_recipe import GENERAL_ENGLISH
from callasr.asr.model import Model
from callasr.cache import cached
from callasr.files import digest, file_digest
from callasr.lm.user_lm import lm_file, read_lm
from callasr.phonetics.dictionary import cmudict_file
from callasr.progress import log


def user_language(model: Model, lm: Path, encoding: str | None = None) -> Path:
    """It is built once for each content of the file. The model's pronunciations are kept."""
    hmm, sources = Hmm(model.folder), LanguageSources(pronunciations=LanguageSources.of(model).pronunciations)
    file = lm_file(lm)

    def build(folder: Path) -> None:
        ngrams = read_lm(file, encoding=encoding)
        log.info(f"Building the decoding graph for {file} (once) ...")
        build_language(folder, hmm.tree, hmm.transitions, GENERAL_ENGLISH, sources, lm=ngrams)

    files = [file_digest(path) for path in (file, hmm.tree, hmm.transitions)]
    name = digest(files, file.resolve(), encoding, sources.pronunciations)
    return cached(f"graphs/{name}", build, file_digest(cmudict_file()))
