"""Settings from a recipe's YAML file, checked against the dataclass that holds their defaults."""

import argparse
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from callasr.errors import InputError

Settings = TypeVar("Settings")

# Those that commands read, then those that the recipes give them with FILE#NAME.
SECTIONS = (
    *("corpus", "synthetic", "sample", "splits", "gmm", "tree", "features", "training", "adaptation", "listener"),
    *("language", "decoding", "gmm_decoding", "judge"),
    *("train_speech", "dev_speech", "test_speech", "gmm_language", "fbank_training"),
    *("bundled_features", "bundled_training", "bundled_decoding", "listener_synthetic"),
    *("synthetic_sample", "synthetic_splits", "synthetic_adaptation", "synthetic_train", "synthetic_test"),
    *("grammar_examples", "tagger"),
)


def read_yaml(path: Path) -> Any:
    import yaml

    try:
        with path.open("rb") as file:
            return yaml.safe_load(file)
    except yaml.YAMLError as error:
        raise InputError(f"this is not valid YAML: {error}", path) from error


def read_sections(path: Path) -> dict[str, dict[str, Any]]:
    """The settings under each of the file's sections."""
    import yaml

    document = read_yaml(path) or {}
    if not isinstance(document, dict):
        raise InputError('expected sections such as "training:", each with one "name: value" to a line.', path)
    seen, nodes = set(), yaml.compose(path.read_bytes(), yaml.SafeLoader)
    for key, _ in nodes.value if nodes and document else ():
        line = key.start_mark.line + 1
        if key.value in seen:  # YAML would keep the last one alone
            raise InputError(f'the section "{key.value}" is given twice. Join the two.', path, line)
        if not isinstance(document.get(key.value) or {}, dict):
            raise InputError(f'"{key.value}" must be a section, or be indented below one.', path, line)
        seen.add(key.value)
    return {str(name): values or {} for name, values in document.items()}


def read_section(path: Path, section: str) -> dict[str, Any]:
    """A file may hold sections of the user's own, for FILE#NAME. One that may be a slip of the pen is an error."""
    sections = read_sections(path)
    for name in sections:
        is_own = section in sections and (any(known in name for known in SECTIONS) or not _meant_section(name))
        if name not in (section, *SECTIONS) and not is_own:
            raise unknown_section(name, path)
    return sections.get(section, {})


def _meant_section(name: str) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(name.lower(), SECTIONS, cutoff=0.8)), None)


def unknown_section(name: str, path: Path) -> InputError:
    meant = _meant_section(name)
    advice = f'Did you mean "{meant}"?' if meant else f"Choose from: {', '.join(SECTIONS)}."
    return InputError(f'nothing reads the section "{name}". {advice}', path)


def add_config_option(parser: argparse.ArgumentParser, section: str) -> None:
    """`args.config` holds the section's values, not the path, so that other sections do not make a stage stale."""

    def read(argument: str) -> dict[str, Any]:
        name, _, other_section = argument.rpartition("#")
        if Path(argument).exists() or not name:
            return read_section(Path(argument), section)
        if other_section not in (*SECTIONS, *read_sections(Path(name))):
            raise InputError(f'there is no section "{other_section}" here. Check the name after #.', name)
        return read_section(Path(name), other_section)

    purpose = f'YAML file whose section "{section}" overrides the default settings; FILE#NAME takes another section'
    parser.add_argument("--config", type=read, default={}, metavar="FILE", help=purpose)


def build(kind: type[Settings], values: Mapping[str, Any]) -> Settings:
    """The defaults of a dataclass, overridden by `values`."""
    return override(kind(), values)


def override(defaults: Any, values: Mapping[str, Any]) -> Any:
    types = {field.name: field.type for field in fields(defaults)}
    changes = {}
    for name, value in values.items():
        if name not in types:
            raise InputError(f'there is no setting "{name}". Choose from: {", ".join(types)}.')
        default = getattr(defaults, name)
        if is_dataclass(default) and isinstance(value, Mapping):
            changes[name] = override(default, value)
            continue
        try:
            changes[name] = _as_type(types[name], value)
        except ValueError:
            example = list(default) if isinstance(default, tuple) else default
            raise InputError(f'the setting "{name}" is {value!r}. Give a value such as {example!r}.') from None
    return replace(defaults, **changes)


def _as_type(kind: Any, value: Any) -> Any:
    if get_origin(kind) is tuple and isinstance(value, list | tuple):
        kinds = get_args(kind)
        kinds = kinds[:1] * len(value) if kinds[-1] is Ellipsis else kinds
        return tuple(_as_type(*pair) for pair in zip(kinds, value, strict=True))
    if kind is float and type(value) in (int, str):  # YAML 1.1 reads 1e-3 as text
        return float(value)
    if type(value) not in (get_args(kind) if get_origin(kind) is UnionType else (kind,)):
        raise ValueError(value)
    return value
