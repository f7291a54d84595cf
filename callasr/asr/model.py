"""A recogniser's folder: what it holds, its format version, and the check that it is whole."""

import json
import shutil
from dataclasses import asdict, dataclass, field, replace
from os import PathLike
from pathlib import Path

from callasr.asr.encoders.front_end import ADAPTERS, FrontEndSettings
from callasr.asr.hmm import TRANSITIONS, TREE
from callasr.errors import InputError
from callasr.files import damaged_file, digest, folder_digests
from callasr.settings import override

FORMAT = 3
BUNDLED = Path(__file__).parent / "bundled"
MANIFEST, NETWORK, WEIGHTS = "model.json", "network.onnx", "weights.safetensors"
LISTENER_ADAPTERS = "listener_adapters.safetensors"
LANGUAGE = "language"  # optional: the LMs and graph for decoding without a course
_ACOUSTIC_FILES = (NETWORK, WEIGHTS, TREE, TRANSITIONS)
_SECTIONS = ("front_end", "shape", "decoding", "second_listener")


@dataclass(frozen=True)
class NetworkShape:
    width: int = 384
    spacings: tuple[int, ...] = (1, 1, 2)  # between the three frames that each layer sees


@dataclass(frozen=True)
class DecodingSettings:
    """A path costs acoustic / lm_weight + LM + word_penalty * words. Beams are on that scale."""

    lm_weight: float = 1.0
    word_penalty: float = 1.0
    prompt_weight: float = 0.2  # the prompt LM's share; the generic LM has the rest
    beam: float = 12.0
    lattice_beam: float = 6.0
    max_active: int = 1000

    def __post_init__(self) -> None:
        if not (
            0 <= self.prompt_weight < 1 and min(self.lm_weight, self.beam, self.lattice_beam, self.max_active - 1) > 0
        ):
            raise InputError(
                "prompt_weight must be from 0 to below 1, and lm_weight, the beams and max_active above 0."
            )


@dataclass(frozen=True)
class SecondListener:
    """With one, a sentence costs its weighted CTC cost + hybrid_share * acoustic / lm_weight + LM + word penalties."""

    name: str = ""  # of a parakeet CTC model on Hugging Face; a model of format 1 has none
    weight: float = 1.0
    hybrid_share: float = 0.56
    adapters: str = ""  # the digest of the model's file of low-rank changes to its weights; format 2 has none


@dataclass(frozen=True)
class Model:
    folder: Path
    front_end: FrontEndSettings = FrontEndSettings()
    shape: NetworkShape = NetworkShape()
    decoding: DecodingSettings = DecodingSettings()
    second_listener: SecondListener = SecondListener()
    digest: str = field(default="", repr=False)  # of the files

    @property
    def adapters(self) -> Path | None:
        return self.folder / ADAPTERS if self.front_end.adapters else None

    @property
    def listener_adapters(self) -> Path | None:
        return self.folder / LISTENER_ADAPTERS if self.second_listener.adapters else None

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None, *, fast: bool = False) -> "Model":
        """The model in that folder, or the bundled one. `fast` leaves its second listener out."""
        folder = BUNDLED if folder is None else Path(folder)
        if not (folder / MANIFEST).is_file():
            raise InputError(f"this is not a callasr model: it has no {MANIFEST}. Name exp/RECIPE/model.", folder)
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT:
                raise InputError(f"the model has format {manifest['format']}, which is newer. Upgrade callasr.", folder)
            if name := damaged_file(folder, dict.fromkeys(_ACOUSTIC_FILES, "") | manifest["files"]):
                raise InputError(f"the model is damaged: {name} is missing or changed. Copy it again.", folder)
            if fast or manifest["format"] == 1:
                manifest["second_listener"] = {}
            model = override(cls(folder.resolve()), {section: manifest[section] for section in _SECTIONS})
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"the model is damaged: {MANIFEST} cannot be read. Copy it again.", folder) from error
        return replace(model, digest=digest(manifest["files"]))

    def write_manifest(self) -> None:
        """Call this last: it records the files that are in the folder."""
        sections = {section: asdict(getattr(self, section)) for section in _SECTIONS}
        manifest = {"format": FORMAT, **sections, "files": folder_digests(self.folder)}
        (self.folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")

    def copy_to(self, folder: Path, language: Path | None = None) -> "Model":
        """All but its second listener. `language` takes the place of its own."""
        for name in (*_ACOUSTIC_FILES, ADAPTERS) if self.adapters else _ACOUSTIC_FILES:
            shutil.copyfile(self.folder / name, folder / name)
        if (language := language or self.folder / LANGUAGE).exists():
            shutil.copytree(language, folder / LANGUAGE, ignore=shutil.ignore_patterns(".*"))
        return replace(self, folder=folder, second_listener=SecondListener())

    def with_listener_of(self, other: "Model") -> "Model":
        """Its adapters are copied into this model's folder."""
        if other.listener_adapters:
            shutil.copyfile(other.listener_adapters, self.folder / LISTENER_ADAPTERS)
        return replace(self, second_listener=other.second_listener)
