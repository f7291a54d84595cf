"""The Spoken CALL Shared Task's grammar XML."""

from pathlib import Path
from xml.parsers import expat

from callasr.errors import InputError
from callasr.formats.course_source import MAX_COURSE_BYTES, CourseSource, Located, Unit
from callasr.formats.textfile import read_bytes, read_text

_FIELDS = {"prompt": "prompt", "response": "responses", "translated_prompt": "translations", "mistake": "mistakes"}


def read_xml_course(path: Path, encoding: str | None) -> CourseSource:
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
    content = read_bytes(path, MAX_COURSE_BYTES)
    try:
        declares_encoding = b"encoding" in content[:100] and not encoding
        parser.Parse(content.lstrip() if declares_encoding else read_text(path, encoding).lstrip(" "), True)
    except expat.ExpatError as error:
        message = (
            f"the XML is broken: {expat.ErrorString(error.code)}. Close every tag, write & as &amp;, save as UTF-8."
        )
        raise InputError(message, path, error.lineno) from None
    except (LookupError, ValueError):
        raise InputError("the declared encoding cannot be read. Save the file as UTF-8.", path, 1) from None
    return source
