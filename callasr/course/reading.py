"""Telling a course's format, and reading it."""

import re
from pathlib import Path

from callasr.course.sheet_reader import COURSE_HEADER, parse_sheet_course
from callasr.course.source import CourseSource, Located
from callasr.errors import InputError
from callasr.formats.problems import OnProblem, quoted
from callasr.formats.sheet import Sheet, find_header, is_workbook, text_sheet, workbook_sheet
from callasr.formats.textfile import decode_text, read_bytes

MAX_FILE_BYTES = 32 << 20

_YAML_SUFFIXES = (".yaml", ".yml")
_MEANT_AS_SLOT = re.compile(r"\[(?:your \w+|(?:an? )?(?:name|age|number|colou?r|hobby|place|city|noun|verb))\]", re.I)


def read_source(path: Path, encoding: str | None, on_problem: OnProblem) -> CourseSource:
    source = _parse(_table_or_text(path, encoding, on_problem), path, on_problem)
    for text, line in (response for unit in source.units for response in unit.responses if "[" in response.text):
        if found := _MEANT_AS_SLOT.search(text):
            question = f"{quoted(found[0])} makes these very words optional. Did you mean a slot, such as {{a name}}?"
            source.doubts.append(Located(question, line))
    return source


def _parse(content: Sheet | str, path: Path, on_problem: OnProblem) -> CourseSource:
    if isinstance(content, Sheet):
        return parse_sheet_course(content, on_problem)
    if re.match(r"\s*<", content):
        from callasr.course.xml_reader import parse_xml_course

        return parse_xml_course(content, path)
    from callasr.course.yaml_reader import parse_yaml_course

    return parse_yaml_course(content, path, on_problem)


def holds_course(path: Path, encoding: str | None, has_course: bool = False) -> bool:
    """Whether the file is meant as a course. Once there is one, a sheet is taken to hold learners' answers."""
    if path.suffix.lower() in (*_YAML_SUFFIXES, ".xml"):
        return True
    try:
        sheet = _table_or_text(path, encoding, lambda _: None) if path.is_file() and not has_course else None
        return isinstance(sheet, Sheet) and not (sheet.has("RecResult") or sheet.has("Wavfile"))
    except InputError:
        return False


def _table_or_text(path: Path, encoding: str | None, on_problem: OnProblem) -> Sheet | str:
    content = read_bytes(path, MAX_FILE_BYTES)
    if is_workbook(content):
        return workbook_sheet(content, path, on_problem, COURSE_HEADER)
    declared = re.match(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""", content)
    text = decode_text(content, path, encoding or (declared[1].decode() if declared else None))
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv") or (suffix not in _YAML_SUFFIXES and find_header(text, COURSE_HEADER)):
        return text_sheet(text, path, on_problem, COURSE_HEADER)
    return text
