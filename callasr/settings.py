"""Settings from a recipe's YAML file, checked against the dataclass that holds their defaults."""

import argparse
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from callasr.errors import InputError

Settings = TypeVar("Settings")

_EXPONENT = re.compile(r"-?[\d.]+e-?\d+")  # YAML 1.1 reads 1e-3 as text


def read_yaml(path: Path) -> Any:
    import yaml

    try:
        with path.open("rb") as file:
            return yaml.safe_load(file)
    except yaml.YAMLError as error:
        raise InputError(f"this is not valid YAML: {error}", path) from error


def read_section(path: Path, section: str) -> dict[str, Any]:
    document = read_yaml(path) or {}
    if not isinstance(document, dict) or not isinstance(values := document.get(section) or {}, dict):
        raise InputError(f'expected a section "{section}:" with one "name: value" to a line.', path)
    return values


def add_config_option(parser: argparse.ArgumentParser, section: str) -> None:
    """`args.config` holds the section's values, not the path, so that other sections do not make a stage stale."""

    def read(argument: str) -> dict[str, Any]:
        name, _, other_section = argument.rpartition("#")
        if Path(argument).exists() or not name:
            return read_section(Path(argument), section)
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
        default = float(getattr(defaults, name)) if types[name] is float else getattr(defaults, name)
        if is_dataclass(default) and isinstance(value, Mapping):
            value = override(default, value)
        elif (type(default), type(value)) in ((float, int), (tuple, list)):
            value = type(default)(value)
        elif isinstance(default, float) and isinstance(value, str) and _EXPONENT.fullmatch(value):
            value = float(value)
        elif default is not None and type(value) is not type(default):
            raise InputError(f'the setting "{name}" is {value!r}. Give a value such as {default!r}.')
        changes[name] = value
    return replace(defaults, **changes)
