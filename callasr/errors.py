"""The errors that users see. Each message names the cause and the fix."""

from importlib.util import find_spec
from os import PathLike


class CallasrError(Exception):
    """Something that the user can put right. The command line prints it without a traceback."""


class InputError(CallasrError):
    """A fault in a user's file or request."""

    def __init__(self, message: str, path: str | PathLike[str] | None = None, line: int | None = None) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}, line {line}: "
        super().__init__(place + message)


class AudioError(InputError):
    """A recording that cannot be used."""


class UnscoredError(CallasrError):
    """A recording whose pronunciation cannot be scored: it is silent, or is not of the given text."""


class KaldiError(CallasrError):
    """Kaldi is missing, or one of its programs failed."""


def require_extra(module: str, extra: str) -> None:
    """Stop with the install command if an optional library is missing."""
    if find_spec(module) is None:
        raise CallasrError(f'This needs {module}. In callasr\'s folder, run: pip install ".[{extra}]"')
