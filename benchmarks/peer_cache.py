"""The peers' transcripts, which take long to make and so are cached by the recordings' content."""

import json
from collections.abc import Sequence
from pathlib import Path

from callasr import files
from callasr.asr.decode.batch import transcribe_all
from callasr.cache import cached
from callasr.jobs import open_jobs
from callasr.records import Utterance


def peer_transcripts(peer: str, utterances: Sequence[Utterance], nj: int = 1) -> dict[str, str]:
    def transcribe(folder: Path) -> None:
        with open_jobs(nj) as jobs:
            texts = [decoded.nbest[0].text for decoded in transcribe_all(utterances, peer, jobs)]
        (folder / "texts.json").write_text(json.dumps(texts))

    name = files.digest(peer, [files.file_digest(Path(utterance.audio)) for utterance in utterances])
    texts = json.loads((cached(f"peer-transcripts/{name}", transcribe) / "texts.json").read_bytes())
    return {utterance.id: text for utterance, text in zip(utterances, texts, strict=True)}
