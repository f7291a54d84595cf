"""Who spoke a row or a recording, as far as the files tell."""

import re
from collections.abc import Mapping

from callasr.formats.sheet import Sheet

_TASK_SPEAKER = re.compile(r"(user-[0-9]+)_")


def speakers_of_files(files: Mapping[str, str]) -> dict[str, str]:
    """The shared task's `user-265_` prefix or else the file's folder, unless all the files share one."""
    parts = {name: file.rpartition("/") for name, file in files.items()}
    by_folder = len({folder for folder, _, _ in parts.values()}) > 1
    speakers = {}
    for name, (folder, _, base) in parts.items():
        if match := _TASK_SPEAKER.match(base):
            speakers[name] = match[1]
        elif by_folder and folder:
            speakers[name] = folder
    return speakers


def sheet_speakers(sheet: Sheet) -> dict[str, str]:
    named = {row["Id"]: row["Speaker"] for row in sheet.rows if row["Speaker"]}
    files = {row["Id"]: row["Wavfile"].replace("\\", "/") for row in sheet.rows if row["Wavfile"]}
    return speakers_of_files(files) | named
