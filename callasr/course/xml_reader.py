"""The Spoken CALL Shared Task's grammar XML."""

import re
from pathlib import Path
from xml.parsers import expat

from callasr.course.source import CourseSource, Located, Unit
from callasr.errors import InputError

_FIELDS = {"prompt": "prompt", "response": "responses", "translated_prompt": "translations", "mistake": "mistakes"}


def parse_xml_course(text: str, path: Path) -> CourseSource:
    # Expat itself, because ElementTree forgets line numbers.
    parser = expat.ParserCreate()
    source = CourseSource()
    characters: list[str] = []
    unit: Unit | None = None

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal unit
        if tag == "prompt_unit":
            source.units.append(unit := Unit(parser.CurrentLineNumber))
        elif tag in _FIELDS:
            characters.clear()

    def end(tag: str) -> None:
        nonlocal unit
        if tag == "prompt_unit":
            unit = None
        elif tag in _FIELDS:
            if unit is None:
                raise InputError(
                    f"this <{tag}> stands outside a <prompt_unit>. Move it.", path, parser.CurrentLineNumber
                )
            getattr(unit, _FIELDS[tag]).append(Located("".join(characters).strip(), parser.CurrentLineNumber))

    def refuse_entity(*_: object) -> None:
        raise InputError("XML entities are not allowed. Write their text in place.", path, parser.CurrentLineNumber)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = characters.append
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        # The text is decoded already, and expat would refuse a blank line above the declaration.
        parser.Parse(re.sub(r"\A(\s*)<\?xml [^>]*>", r"\1", text), True)
    except expat.ExpatError as error:
        message = f"the XML is broken: {expat.ErrorString(error.code)}. Close every tag, and write & as &amp;."
        raise InputError(message, path, error.lineno) from None
    return source
