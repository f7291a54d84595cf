"""Excel workbooks as rows of the text that Excel shows."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from callasr.errors import InputError
from callasr.formats.textfile import MAX_BYTES

_MAX_ROWS = 1 << 20  # Excel's own limit
_MAX_COLUMNS = 256
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f]")

Worksheets = dict[str, list[tuple[int, list[str]]]]


def read_workbook(content: bytes, path: Path) -> Worksheets:
    """The rows of each visible worksheet, with their numbers. Blank rows are left out."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise InputError(f"the workbook unpacks to more than {MAX_BYTES >> 20} MB. Split it.", path)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that openpyxl drops
            worksheets = _read(content, results=False)
            if any(cell.startswith("=") for rows in worksheets.values() for _, cells in rows for cell in cells):
                _fill_in_results(worksheets, _read(content, results=True))
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged archive or its XML provokes
        message = "the workbook is damaged, has a password, or is not .xlsx. Save it as .xlsx or as CSV UTF-8."
        raise InputError(message, path) from None
    return worksheets


def _read(content: bytes, results: bool) -> Worksheets:
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)
    worksheets: Worksheets = {}
    for worksheet in workbook.worksheets:
        if worksheet.sheet_state == "visible":
            worksheet.reset_dimensions()
            rows = zip(range(1, _MAX_ROWS + 1), worksheet.iter_rows(), strict=False)
            shown = ((number, [_shown(cell) for cell in row[:_MAX_COLUMNS]]) for number, row in rows)
            worksheets[worksheet.title] = [(number, cells) for number, cells in shown if any(cells)]
    return worksheets


def _fill_in_results(worksheets: Worksheets, results: Worksheets) -> None:
    """A formula that was never calculated keeps its text, and so is not taken for an empty cell."""
    for title, rows in worksheets.items():
        calculated = dict(results[title])
        for number, cells in rows:
            for position, result in enumerate(calculated.get(number, ())):
                cells[position] = result or cells[position]


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _shown_number(value, cell.number_format or "")
    if isinstance(value, datetime.date | datetime.time):
        return _shown_time(value, cell.number_format.lower())
    return "" if value is None else str(value)


def _shown_number(value: float, form: str) -> str:
    """Excel keeps a typed "50%" or "£4.50" as a bare number with a format. No digit is rounded away here."""
    if "%" in form:
        return f"{value * 100:.12g}%"
    text = str(int(value) if float(value).is_integer() else value)
    if re.fullmatch("0+", form):  # 7, shown as 007
        return text.zfill(len(form))
    if (decimals := re.search(r"0\.(0+)(?![0Ee])", form)) and round(value, len(decimals[1])) == value:
        text = f"{value:.{len(decimals[1])}f}"
    currency = re.search(r"[$£€¥₹]|CHF", form.replace("[$", "["))  # "[$" only introduces a sign or a locale
    return f"{currency[0]}{' ' * currency[0].isalpha()}{text}" if currency else text


def _shown_time(value: datetime.date | datetime.time, form: str) -> str:
    """Excel adds a year to a typed "3 May", and a day to "May 2020", but does not show them."""
    if isinstance(value, datetime.time):
        if "am/pm" in form:
            return f"{(value.hour - 1) % 12 + 1}:{value.minute:02} {'PM' if value.hour > 11 else 'AM'}"
        return f"{value.hour}:{value.minute:02}"
    if "h" not in form and ("mmm" in form or "y" not in form):
        parts = (value.day, "d"), (f"{value:%B}", "m"), (value.year, "y")
        return " ".join(str(part) for part, letter in parts if letter in form)
    return str(value).removesuffix(" 00:00:00")


def workbook_bytes(rows: Iterable[Sequence[str]], path: Path) -> bytes:
    """Made in memory, where no full disk can break off the archive. `path` is for errors."""
    import xlsxwriter

    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime.datetime(2000, 1, 1)})  # the same rows give the same bytes
        worksheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                text = _UNWRITABLE.sub(" ", cell.encode(errors="backslashreplace").decode())
                if text and worksheet.write_string(number, column, text):
                    raise InputError(f"row {number + 1} is past Excel's limits. Name a .tsv file as the output.", path)
    return content.getvalue()
