"""An LM of the user's own: an ARPA file, plain text with a sentence to a line, or Kaldi's `text`."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.textfile import MAX_BYTES, decode_text, read_bytes
from callasr.lm.arpa import HEADER, parse_arpa
from callasr.lm.ngram import NgramModel
from callasr.lm.witten_bell import estimate
from callasr.progress import log
from callasr.text.normalise import normalise

_ID = re.compile(r".*[\d_]")


def lm_file(path: Path) -> Path:
    """A data dir stands for its transcripts."""
    file = path / "text" if path.is_dir() else path
    if not file.is_file():
        raise InputError("there is no such file. Name the LM's text or its ARPA file.", file)
    return file


def read_lm(path: Path, order: int = 3, vocabulary: Iterable[str] = (), encoding: str | None = None) -> NgramModel:
    """The form is told from the content, which may be gzipped. `order` and `vocabulary` apply to text."""
    path = lm_file(path)
    text = decode_text(_content(path), path, encoding)
    if HEADER.search(text):
        model = parse_arpa(text, path)
        log.info(f"{path}: an ARPA {len(model.levels)}-gram of {len(model.words) - 3:,} words")
        return model
    lines = [fields for line in text.split("\n") if (fields := line.split())]
    keyed = _has_ids([fields[0] for fields in lines], path)
    sentences = [words for fields in lines if (words := normalise(" ".join(fields[keyed:])).split())]
    if not sentences:
        raise InputError("there are no sentences for the LM. Write one to a line.", path)
    log.info(f"{path}: {len(sentences):,} sentences of {'Kaldi text, each after an id' if keyed else 'plain text'}")
    return estimate(sentences, order, vocabulary=vocabulary)


def _content(path: Path) -> bytes:
    content = read_bytes(path)
    if content.startswith(b"mmap lm"):
        raise InputError("this is kenlm's binary form, which cannot be made a graph. Give the ARPA file.", path)
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip file is damaged or cut short. Copy it again.", path) from None
    if len(content) > MAX_BYTES:
        raise InputError(f"unpacked, the file is larger than {MAX_BYTES >> 20} MB. Prune the LM.", path)
    return content


def _has_ids(first_fields: list[str], path: Path) -> bool:
    """In a data dir's `text` they may be any words. Elsewhere ids are told by their digits or underscores."""
    if path.name == "text" and (path.with_name("wav.scp").exists() or path.with_name("utt2spk").exists()):
        return True
    ids = [field for field in first_fields if _ID.match(field)]
    return len(ids) >= 0.9 * len(first_fields) and len(set(ids)) >= 0.5 * len(first_fields)
