"""Where Kaldi's programs are: the user's own build, or the one that installs itself."""

import os
import shutil
from functools import cache
from pathlib import Path

from callasr.errors import KaldiError
from callasr.kaldi.conda import install

_PACKAGES = ["kaldi ==5.5.1172 cpu*", "libblas * *openblas"]
_LANDMARK = "latgen-faster-mapped"


def search_path() -> str:
    """The folders that hold Kaldi's and OpenFst's programs, joined as in PATH."""
    return _search_path(os.environ.get("KALDI_ROOT", ""), os.environ.get("PATH", ""))


@cache
def _search_path(root: str, path: str) -> str:
    if root:
        folders = [*Path(root).glob("src/*bin"), Path(root, "tools/openfst/bin"), Path(root, "bin")]
        own = os.pathsep.join(str(folder.resolve()) for folder in folders)
        if not shutil.which(_LANDMARK, path=own):
            raise KaldiError(f"KALDI_ROOT is {root}, which has no built {_LANDMARK}. Build Kaldi there, or unset it.")
        return own + os.pathsep + path
    if shutil.which(_LANDMARK, path=path):
        return path
    try:
        return str(install("kaldi", _PACKAGES) / "bin")
    except Exception as error:  # rattler's errors share no base class
        raise KaldiError(
            f"Kaldi could not be installed from conda-forge: {error}\n"
            "Check the network and run this again, or set KALDI_ROOT to your own Kaldi, or put its programs on PATH."
        ) from error


def find_program(name: str) -> str:
    program = shutil.which(name, path=search_path())
    if program is None:
        raise KaldiError(
            f"Your Kaldi lacks {name}. Build it, or take Kaldi off KALDI_ROOT and PATH to get a whole one."
        )
    return str(Path(program).absolute())
