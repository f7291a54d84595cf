"""The language side of a recogniser: its graph and LMs in a folder, stored with a model or cached."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from callasr.asr.hmm import Hmm
from callasr.asr.language.graph import DNN_SCALES, GRAPH, WORDS, compile_graph
from callasr.asr.language.lexicon import Pronunciations
from callasr.asr.language.lm_recipe import GENERAL_ENGLISH, LanguageSettings, Transcript, estimate_lms
from callasr.asr.model import LANGUAGE, Model
from callasr.cache import cached
from callasr.course import Course
from callasr.files import digest, file_digest
from callasr.lm.interpolation import Interpolation, load_arpa
from callasr.lm.ngram import NgramModel
from callasr.phonetics.dictionary import cmudict_file
from callasr.progress import log

if TYPE_CHECKING:
    import kenlm

_GENERIC, _PROMPTS, _SOURCES, _COURSE = "generic.arpa", "prompts.json", "sources.json", "course"
_GENERAL = "general"  # marks a language that holds nothing but general English


@dataclass(frozen=True)
class LanguageSources:
    """What a model's language was made from. It stays with the model, to join general English where need be."""

    transcripts: Sequence[Transcript] = ()
    pronunciations: Pronunciations = field(default_factory=dict)

    @classmethod
    def of(cls, model: Model) -> "LanguageSources":
        return cls.read(model.folder / LANGUAGE)

    @classmethod
    def read(cls, folder: Path) -> "LanguageSources":
        path = folder / _SOURCES
        return cls(**json.loads(path.read_bytes())) if path.exists() else cls()

    def write(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        (folder / _SOURCES).write_text(json.dumps(asdict(self)))


def build_language(
    folder: Path,
    tree: Path,
    transitions: Path,
    settings: LanguageSettings,
    sources: LanguageSources,
    course: Course | None = None,
    vocabulary: Iterable[str] = (),
    scales: Sequence[str] = DNN_SCALES,
    lm: NgramModel | None = None,
) -> None:
    added = {**sources.pronunciations, **(course.pronunciations if course else {})}
    generic, prompts = estimate_lms(course, sources.transcripts, {*vocabulary, *added}, settings, lm)
    (folder / "prompts").mkdir(parents=True)
    generic.write_arpa(folder / _GENERIC)
    for number, lm in enumerate(prompts.values()):
        lm.write_arpa(folder / f"prompts/{number}.arpa")
    (folder / _PROMPTS).write_text(json.dumps(list(prompts)))
    sources.write(folder)
    if course:
        (folder / _COURSE).write_text(course.digest)
    compile_graph(generic.pruned(settings.graph_ngrams), added, tree, transitions, scales, folder)


def is_made_for(course: Course | None, folder: Path) -> bool:
    return course is not None and (folder / _COURSE).exists() and (folder / _COURSE).read_text() == course.digest


def language_folder(model: Model, course: Course | None = None) -> Path:
    """The model's own language, unless it was made for another course. Otherwise general English is built, once."""
    own = model.folder / LANGUAGE
    if (own / GRAPH).exists() and (course is None or not (own / _COURSE).exists() or is_made_for(course, own)):
        return own
    hmm, sources = Hmm(model.folder), LanguageSources.of(model)

    def build(folder: Path) -> None:
        log.info("Building the decoding graph for general English (once) ...")
        build_language(folder, hmm.tree, hmm.transitions, GENERAL_ENGLISH, sources)
        if not sources.transcripts:
            (folder / _GENERIC).unlink()  # the whole trigram rescores in its place
            (folder / _GENERAL).touch()

    content = [file_digest(hmm.tree), file_digest(hmm.transitions), asdict(sources)]
    return cached(f"graphs/{digest(content)}", build, file_digest(cmudict_file()))


class Language:
    def __init__(self, folder: Path) -> None:
        self.graph = folder.resolve() / GRAPH
        self.words = (folder / WORDS).read_text("utf-8").split()[::2]
        self.is_general = (folder / _GENERAL).exists()
        self._folder = folder
        self._prompts = {prompt: n for n, prompt in enumerate(json.loads((folder / _PROMPTS).read_bytes()))}
        self._load = lru_cache(maxsize=256)(load_arpa)

    @cached_property
    def generic(self) -> "kenlm.Model":
        return load_arpa(self._folder / _GENERIC)

    @cached_property
    def pronunciations(self) -> Pronunciations:
        """Those that the model was given in training."""
        return LanguageSources.read(self._folder).pronunciations

    def for_prompt(self, prompt: str | None, prompt_weight: float) -> Interpolation:
        """The generic LM alone, if the prompt has none of its own."""
        if prompt is None or prompt not in self._prompts:
            return Interpolation(self.generic)
        return Interpolation(
            self.generic, self._load(self._folder / f"prompts/{self._prompts[prompt]}.arpa"), prompt_weight
        )
