"""Pretrained models' files, from Hugging Face by name."""

from pathlib import Path

from callasr.errors import CallasrError
from callasr.progress import log


def download(repository: str, name: str, otherwise: str = "") -> Path:
    """The file in Hugging Face's cache. `otherwise` tells the user another way to get it."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(path := try_to_load_from_cache(repository, name), str):
        return Path(path)
    log.info(f"Downloading {name} of {repository} (once) ...")
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # the hub's, the HTTP client's and the system's errors share no base class
        raise CallasrError(
            f"{name} of {repository} could not be downloaded: {error}\nCheck the network and run this again{otherwise}."
        ) from error
