"""A course in a spreadsheet: one row for each exercise, and columns named as the YAML keys are."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from callasr.course.source import EXERCISE_KEYS, SETTING_KEYS, VERSION, CourseSource, Located, Unit
from callasr.errors import InputError
from callasr.formats.problems import OnProblem, quoted
from callasr.formats.sheet import Header, Row, Sheet

_COLUMNS = {key.replace("_", ""): name for key, name in EXERCISE_KEYS.items()} | {
    **dict.fromkeys(("prompts", "question"), "prompt"),
    **dict.fromkeys(("rightanswer", "rightanswers", "correctanswer", "correctanswers"), "responses"),
    **dict.fromkeys(("wronganswer", "wronganswers"), "mistakes"),
    **dict.fromkeys(("pronunciation", "pronunciations"), "pronunciations"),
    "mistakehint": "mistake hint",
    "hints": "hint",
    "notes": "note",
}


def _letters(column: str) -> str:
    """Columns may be numbered: "Response 2"."""
    return "".join(filter(str.isalpha, column[:100])).lower()


def _header_score(cells: Iterable[str]) -> int:
    names = {_COLUMNS.get(_letters(cell)) for cell in cells} - {None}
    return len(names) if {"prompt", "responses"} <= names else 0


COURSE_HEADER = Header(_header_score, "Prompt and Responses")


def parse_sheet_course(sheet: Sheet, on_problem: OnProblem) -> CourseSource:
    source = CourseSource(version=VERSION)
    names = [_COLUMNS.get(_letters(column)) for column in sheet.columns]
    for position, (column, name) in enumerate(zip(sheet.columns, names, strict=True)):
        if name in ("prompt", *SETTING_KEYS) and name in names[:position]:
            raise InputError(f"there are two {name} columns. Remove or rename one.", sheet.path, sheet.header_line)
        if name is None and any(position < len(row.cells) and row.cells[position].strip() for row in sheet.rows):
            if near := get_close_matches(_letters(column), _COLUMNS, 1, cutoff=0.8):
                message = f"{quoted(column)} is not a column here. Use {_COLUMNS[near[0]]}, or a name less like it."
                on_problem(InputError(message, sheet.path, sheet.header_line))
            else:
                which = f"the column {quoted(column)}" if column else f"column {position + 1}, which has no name,"
                question = f"{which} is not read. Should it be? Then name it Responses, Mistakes, Hint or the like."
                source.doubts.append(Located(question, sheet.header_line))
    source.units = [_unit(row, names, source, on_problem) for row in sheet.rows]
    return source


def _unit(row: Row, names: list[str | None], source: CourseSource, on_problem: OnProblem) -> Unit:
    unit = Unit(row.line)
    unhinted: list[Located] = []  # a hint is for the mistakes between it and the hint before
    for name, cell in zip(names, row.cells, strict=False):
        lines = [Located(text.strip(), row.line) for text in cell.splitlines() if text.strip()]
        if name == "prompt" and lines:
            unit.prompt.append(Located(cell, row.line))
        elif name in ("responses", "translations", "mistakes"):
            getattr(unit, name).extend(lines)
            unhinted += lines if name == "mistakes" else []
        elif name == "mistake hint":
            if lines and not unhinted:
                on_problem(row.error("the mistake hint has no mistake to its left. Add one, or move it to Hint."))
            unit.mistake_hints |= dict.fromkeys(unhinted if lines else (), " ".join(cell.split()))
            unhinted = []
        elif name in SETTING_KEYS:
            unit.settings[name] = Located(cell, row.line)
        elif name == "pronunciations":
            for text, line in lines:
                word, *phones = re.split(r":\s*|\s+", text, maxsplit=1)
                source.pronunciations.append((word, Located("".join(phones), line)))
    return unit
