"""Kaldi's text tables: on each line a key, white space and a value."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from callasr.errors import InputError
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.formats.textfile import read_text

KeyedTable = dict[str, tuple[int, str]]  # the line number and value of each key, in the file's order


def kaldi_key(name: str) -> str:
    """An id as Kaldi can hold it: "my file" becomes "my%20file". Readers undo this with `from_kaldi_key`."""
    return re.sub(r"\s|%(?=[0-9A-Fa-f]{2})", lambda match: quote(match[0]), name)


def from_kaldi_key(key: str) -> str:
    return name if "%" in key and kaldi_key(name := unquote(key)) == key else key


def keyed_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, key and value."""
    for number, line in enumerate(text.split("\n"), 1):
        if fields := line.split(None, 1):
            key = from_kaldi_key(fields[0]) if "%" in line else fields[0]
            yield number, key, fields[1].rstrip() if len(fields) > 1 else ""


def read_keyed(path: Path, encoding: str | None = None, on_problem: OnProblem = stop) -> KeyedTable:
    return parse_keyed(read_text(path, encoding), path, on_problem)


def parse_keyed(text: str, path: Path, on_problem: OnProblem = stop) -> KeyedTable:
    table: KeyedTable = {}
    for number, key, value in keyed_lines(text):
        if key in table:
            on_problem(repeated_id(key, table[key][0], path, number))
        else:
            table[key] = number, value
    return table


def repeated_id(name: str, first_line: int, path: Path, line: int) -> InputError:
    return InputError(f"the id {quoted(name)} is on line {first_line} too. Give each its own id.", path, line)


def write_keyed(path: Path, values: Mapping[str, str]) -> None:
    """Write the table in the byte order that Kaldi expects."""
    rows = sorted((kaldi_key(key), value.replace("\n", " ")) for key, value in values.items())
    path.write_text("".join(f"{key} {value}".rstrip() + "\n" for key, value in rows), encoding="utf-8")
