"""The one table reader and writer: tab, comma or semicolon text, and Excel workbooks."""

import csv
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.keyed import repeated_id
from callasr.formats.problems import OnProblem, quoted, stop
from callasr.formats.textfile import decode_text, read_bytes

MAX_TITLE_ROWS = 50
MAX_CELL_CHARACTERS = 500_000  # the words' times of a three-hour recording

Record = tuple[int, list[str]]  # a line number and the cells that start there

_DELIMITERS = "\t,;"
_SYNONYMS = {"fullyacceptable": "language", "meaningacceptable": "meaning"}
_TELLING = {"prompt", "recresult", "wavfile", "transcription", "language", "meaning", "accept"}
_FORMULA = re.compile(r"'*\s*(?:[=@]|[-+](?![0-9.]+\Z))")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def _key(column: str) -> str:
    key = "".join(filter(str.isalnum, column)).lower()
    return _SYNONYMS.get(key, key)


@dataclass(slots=True)
class Row:
    """A row's cells by column name, in any case: `row["Id"]`. A cell that is not there is empty."""

    path: Path
    line: int
    cells: list[str]  # at least one for each column
    _positions: "_Positions"

    def __getitem__(self, column: str) -> str:
        position = self._positions[column]
        return "" if position is None else self.cells[position].strip()

    def raw(self, column: str) -> str:
        """The cell with the spaces around it."""
        position = self._positions[column]
        return "" if position is None else self.cells[position]

    @property
    def origin(self) -> str:
        return f"{self.path}, line {self.line}"

    def error(self, message: str) -> InputError:
        return InputError(message, self.path, self.line)

    def numbers(self, column: str) -> list[float]:
        """The cell's numbers, which spaces separate. A decimal comma and a percent sign are understood."""
        if not (cell := self[column]):
            return []
        try:
            texts = cell.replace(",", ".").replace(" %", "%").split()
            numbers = [float(text[:-1]) / 100 if text.endswith("%") else float(text) for text in texts]
            if not any(map(math.isnan, numbers)):
                return numbers
        except ValueError:
            pass
        raise self.error(f"{column} is {quoted(self[column])}. Write a number such as 0.5.")

    def number(self, column: str) -> float | None:
        if not self[column]:
            return None
        if len(numbers := self.numbers(column)) > 1:
            raise self.error(f"{column} is {quoted(self[column])}. Write one number.")
        return numbers[0]


class _Positions(dict[str, int | None]):
    """Where each column stands, under every spelling that has been asked for."""

    def __init__(self, header: list[str], path: Path, line: int) -> None:
        self._keys, self._place = [_key(column) for column in header], (path, line)

    def __missing__(self, column: str) -> int | None:
        key = _key(column)
        if self._keys.count(key) > 1:
            raise InputError(f"there are two {column} columns. Remove or rename one.", *self._place)
        self[column] = self._keys.index(key) if key in self._keys else None
        return self[column]


class Sheet:
    """The rows below a header that has an Id column. Blank rows are left out, as is the fence of a pasted table."""

    def __init__(self, path: Path, records: Sequence[Record], on_problem: OnProblem = stop) -> None:
        """The first record is the header."""
        self.path, self._on_problem = path, on_problem
        self.header_line, self.columns = records[0][0], [cell.strip() for cell in records[0][1]]
        self._positions = _Positions(self.columns, path, self.header_line)
        self.rows: list[Row] = []
        width = max(position for position, column in enumerate(self.columns, 1) if column)
        too_wide = []
        for line, cells in islice(records, 1, None):
            if "'" in (joined := "".join(cells)):
                cells = [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]
            if len(cells) > width and "".join(cells[width:]).strip():
                too_wide.append(line)
            elif joined.strip() not in ("", "```") and cells != records[0][1]:  # joined files repeat the header
                self.rows.append(Row(path, line, cells + [""] * (width - len(cells)), self._positions))
        if len(too_wide) > 1 and not self.rows:
            raise InputError("every row has more cells than this header. Name each column.", path, self.header_line)
        for line in too_wide:
            message = 'the row has more cells than the header. Put "quotes" around text with a separator in it.'
            on_problem(InputError(message, path, line))

    def has(self, column: str) -> bool:
        return self._positions[column] is not None

    def require(self, *columns: str) -> None:
        if missing := [column for column in columns if not self.has(column)]:
            found = quoted(", ".join(filter(None, self.columns)))
            message = f"there is no {' or '.join(missing)} column, only {found}. Add or rename one."
            raise InputError(message, self.path, self.header_line)

    def grouped(self, ranked: bool = False) -> dict[str, list[Row]]:
        """The rows of each id, in the sheet's order. An id has one row, unless they are ranked hypotheses."""
        groups: dict[str, list[Row]] = {}
        for row in self.rows:
            if not (name := row["Id"]):
                self._on_problem(row.error("the row has no Id. Give it one, or remove it."))
            elif name in groups and not ranked:
                self._on_problem(repeated_id(name, groups[name][0].line, self.path, row.line))
            else:
                groups.setdefault(name, []).append(row)
        return groups

    def by_id(self) -> dict[str, Row]:
        return {name: rows[0] for name, rows in self.grouped().items()}

    def first_rows(self) -> dict[str, Row]:
        """As `by_id`, for a sheet that may list several hypotheses for an id."""
        return {name: rows[0] for name, rows in self.grouped(ranked=self.has("Rank")).items()}


def header_score(cells: Iterable[str]) -> int:
    """Zero unless the cells could be a header, and higher with each column that callasr knows."""
    keys = {_key(cell) for cell in cells if len(cell) < 100}
    return 1 + len(keys & _TELLING) if "id" in keys else 0


@dataclass(frozen=True, slots=True)
class Header:
    """How one kind of table is recognised."""

    score: Callable[[Iterable[str]], int]  # above 1 if the cells could be its header, and higher the likelier
    columns: str  # for the message if there is none


ANSWERS = Header(header_score, "Id, and Prompt, RecResult, Wavfile or others")


def find_header(text: str, kind: Header = ANSWERS) -> tuple[int, str] | None:
    """The header's line number and delimiter. A title such as "ID: 7b" above it does not count."""
    lines = text[:100_000].split("\n", MAX_TITLE_ROWS + 1)[: MAX_TITLE_ROWS + 1]
    score, line, delimiter = max(
        (kind.score(line.split(delimiter)), -number, delimiter)
        for number, line in enumerate(lines, 1)
        for delimiter in _DELIMITERS
    )
    return (-line, delimiter) if score > 1 else None


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheet(path: Path, *, encoding: str | None = None, on_problem: OnProblem = stop) -> Sheet:
    content = read_bytes(path)
    if is_workbook(content):
        return workbook_sheet(content, path, on_problem)
    return text_sheet(decode_text(content, path, encoding), path, on_problem)


def _no_header(path: Path, kind: Header) -> InputError:
    return InputError(f"no header was found. Name the columns in the first row: {kind.columns}.", path, 1)


def workbook_sheet(content: bytes, path: Path, on_problem: OnProblem = stop, kind: Header = ANSWERS) -> Sheet:
    from callasr.formats.workbook import read_workbook

    tables = {}
    for title, records in read_workbook(content, path).items():
        scores = [kind.score(cells) for _, cells in records[: MAX_TITLE_ROWS + 1]]
        if max(scores, default=0) > 1:
            tables[title] = records[scores.index(max(scores)) :]
    if not tables:
        raise _no_header(path, kind)
    if len(tables) > 1:
        raise InputError(
            f"the worksheets {' and '.join(map(quoted, tables))} each hold a table. Keep one a file.", path
        )
    return Sheet(path, tables.popitem()[1], on_problem)


def text_sheet(text: str, path: Path, on_problem: OnProblem = stop, kind: Header = ANSWERS) -> Sheet:
    if not (header := find_header(text, kind)):
        raise _no_header(path, kind)
    first, delimiter = header
    body = text.split("\n", first - 1)[-1]
    try:
        records = list(_quoted_records(body, delimiter, path, first))
    except InputError:
        if delimiter != "\t" or body.startswith('"'):
            raise
        # Tab-separated files are often written with no quoting at all, so that a quotation mark is only text.
        records = [
            (n, [_unquoted(cell) for cell in line.split("\t")]) for n, line in enumerate(body.split("\n"), first)
        ]
    if not kind.score(records[0][1]):
        raise _no_header(path, kind)
    return Sheet(path, records, on_problem)


def _unquoted(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell


def _quoted_records(body: str, delimiter: str, path: Path, first: int) -> Iterator[Record]:
    lines = (f"{line}\n" for line in body.split("\n"))
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
    unclosed = 'a cell\'s "quotes" do not match. Close them, and write a quotation mark inside them twice.'
    line, width = first, 0
    try:
        for cells in reader:
            width = width or len(cells)
            spans_lines = first + reader.line_num - line > 1
            if spans_lines and any(cell.count(delimiter) >= width - 1 for cell in cells if "\n" in cell):
                raise InputError(unclosed, path, line)  # two stray quotation marks have swallowed the rows between
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        too_long = f"a cell is longer than {csv.field_size_limit():,} characters. Shorten it, or close its quotes."
        raise InputError(too_long if "limit" in str(error) else unclosed, path, line) from None


def as_text(cell: str) -> str:
    """The cell as a spreadsheet must get it, so as not to take it for a formula. The reader undoes this."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def write_sheet(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write tab-separated UTF-8, or a workbook if the name ends in .xlsx. None is an empty cell.

    Text that a spreadsheet would run as a formula gets an apostrophe in front, which `read_sheet` takes off again.
    """
    from callasr.files import atomic_file

    texts = (["" if cell is None else str(cell) for cell in row] for row in rows)
    safe = (list(map(as_text, row)) for row in texts)
    with atomic_file(path) as partial:
        if path.suffix.lower() == ".xlsx":
            from callasr.formats.workbook import workbook_bytes

            partial.write_bytes(workbook_bytes([columns, *safe], path))
            return
        with partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            writer = csv.writer(file, delimiter="\t", lineterminator="\n")
            writer.writerow(columns)
            writer.writerows([cell.replace("\r", " ").replace("\t", " ") for cell in row] for row in safe)
