"""An exercise's picture. The service shows it to anyone, so a course must not be able to name just any file."""

import re
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.problems import quoted

MAX_IMAGE_BYTES = 20 << 20

# SVG is left out, since it can hold scripts.
_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"....ftypavi[fs]",
}


def media_type(image: Path) -> str | None:
    """Going by the content, not by the name. None if it is not a picture that browsers show."""
    with image.open("rb") as file:
        start = file.read(12)
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, start, re.DOTALL)), None)


def find_image(name: str, folder: Path) -> Path:
    """The picture that a course in `folder` means by `name`."""
    try:
        image = (folder / name.replace("\\", "/")).resolve()
        if "://" in name or not image.is_relative_to(folder.resolve()):
            fault = "is outside the course's folder. Copy it there, and give its name: pictures/cat.jpg."
        elif not image.is_file():
            fault = "was not found. Give its path from the course's folder: pictures/cat.jpg."
        elif image.stat().st_size > MAX_IMAGE_BYTES:
            fault = f"is larger than {MAX_IMAGE_BYTES >> 20} MB. Save it smaller."
        elif not media_type(image):
            fault = "is not a PNG, JPEG, GIF, WebP or AVIF picture. Save it as one."
        else:
            return image
    except (OSError, ValueError, RuntimeError):  # the last is a loop of links
        fault = "cannot be read. Check its name and its permissions."
    raise InputError(f"the image {quoted(name)} {fault}")
