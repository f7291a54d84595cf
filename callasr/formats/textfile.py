"""Users' text files as strings."""

from pathlib import Path

from callasr.errors import InputError

MAX_BYTES = 256 << 20


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    content = bytearray()
    try:
        size = path.stat().st_size  # 0 for a pipe, which is counted as it is read
        with path.open("rb") as file:
            while max(size, len(content)) <= limit and (block := file.read(1 << 20)):
                content += block
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}. Check its path.", path) from None
    if max(size, len(content)) > limit:
        raise InputError(f"the file is larger than {limit >> 20} MB. Split it.", path)
    return bytes(content)


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode_text(read_bytes(path), path, encoding)


def decode_text(content: bytes, path: Path, encoding: str | None = None) -> str:
    """The file's text, with "\\n" for every line end.

    `encoding` is for files that are not UTF-8, since one command may read both a Windows sheet and a UTF-8 course.
    """
    for name in ("utf-8", encoding or "utf-8"):
        try:
            text = content.decode(name)
        except UnicodeError as error:
            line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        except LookupError:
            raise InputError(f"{name} is not a text encoding. Try cp1252 or utf-16.", path) from None
        else:
            if "\0" not in text:
                return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
            line = text.count("\n", 0, text.index("\0")) + 1
    raise InputError(
        f"this is not {encoding or 'UTF-8'} text. Save it as UTF-8, or name its encoding: "
        "--encoding cp1252 for Windows text, --encoding utf-16 for Excel's Unicode text.",
        path,
        line,
    )
