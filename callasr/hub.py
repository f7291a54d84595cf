"""Pretrained models' files, from Hugging Face, at the revisions that callasr was tested with.

Downloads lie in Hugging Face's own cache, which an offline machine lacks. So whatever the defaults read at run time
is converted or copied into an entry of callasr's cache.
"""

from pathlib import Path
from typing import NamedTuple

from callasr.errors import CallasrError
from callasr.progress import log

WEIGHTS = "model.safetensors"


class Pin(NamedTuple):
    revision: str
    weights_size: int | None = None  # in bytes


PINS = {
    "cross-encoder/nli-deberta-v3-small": Pin("fa2804872c3b4bd748f38c0185cc85775361e735", 567_605_820),
    "facebook/wav2vec2-base-960h": Pin("22aad52d435eb6dbaf354bdad9b0da84ce7d6156", 377_607_901),
    "nvidia/parakeet-ctc-0.6b": Pin("ad09ba1cc62743fbc9814de5d2016fca9096485a", 2_435_506_188),
    "openai/whisper-base": Pin("e37978b90ca9030d5170a5c07aadb050351a65bb", 290_403_936),
    "openai/whisper-base.en": Pin("911407f4214e0e1d82085af863093ec0b66f9cd6", 290_401_888),
    "openai/whisper-small": Pin("973afd24965f72e36ca33b3055d56a652f456b4d", 966_995_080),
    "openai/whisper-tiny": Pin("169d4a4341b33bc18d8881c4b69c2e104e1cc0af", 151_061_672),
    "rhasspy/piper-voices": Pin("787e2bde51f316fdd6727dbe37b765f37c766413"),
}
_UNPINNED = Pin("main")  # a model of the user's own choice


def revision(repository: str) -> str:
    return PINS.get(repository, _UNPINNED).revision


def download(repository: str, name: str, otherwise: str = "") -> Path:
    """The file in Hugging Face's cache, beside the others of its model. `otherwise` names another way to get it."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    pin = PINS.get(repository, _UNPINNED)
    size = pin.weights_size if name == WEIGHTS else None
    found = try_to_load_from_cache(repository, name, revision=pin.revision)
    if isinstance(found, str) and size in (None, Path(found).stat().st_size):
        return Path(found)
    log.info(f"Downloading {name} of {repository} ({f'{size / 1e6:,.0f} MB, ' if size else ''}once) ...")
    try:
        return Path(hf_hub_download(repository, name, revision=pin.revision, force_download=isinstance(found, str)))
    except Exception as error:  # the hub's, the HTTP client's and the system's errors share no base class
        raise CallasrError(
            f"{name} of {repository} could not be downloaded: {error}\n"
            f"Check the network and run this again{otherwise}. "
            "A machine without a network needs a copy of the cache that `callasr setup` makes."
        ) from error
