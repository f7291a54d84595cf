"""Pretrained Whisper and CTC recognisers: peers in benchmarks, and further voices for a judge that fuses several."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

from callasr.audio import SAMPLE_RATE, Audio, Samples, samples_of
from callasr.cache import cached
from callasr.errors import CallasrError, InputError, require_extra
from callasr.files import digest
from callasr.hub import revision
from callasr.progress import log
from callasr.records import Hypothesis, NBest, Word
from callasr.text.normalise import normalise

_SHORTEST = SAMPLE_RATE // 10  # convolutional front ends fail on less


class Peer(ABC):
    """Used like `Recognizer`, on one thread. It gives one hypothesis, without times, and makes no use of the prompt."""

    def recognize(self, audio: Audio, prompt: str | None = None) -> NBest:
        samples = samples_of(audio)
        # Whisper invents words for digital silence.
        text = normalise(self._transcribe(samples)) if len(samples) >= _SHORTEST and samples.any() else ""
        return (Hypothesis(text, words=tuple(map(Word, text.split()))),)

    @abstractmethod
    def _transcribe(self, samples: Samples) -> str: ...

    def close(self) -> None:  # noqa: B027
        """Nothing runs outside this process."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Whisper(Peer):
    """faster-whisper, int8 and greedy. The model is a size such as base.en, a Hugging Face name, or a folder."""

    def __init__(self, model: str) -> None:
        require_extra("faster_whisper", "peers")
        from faster_whisper import WhisperModel

        folder = Path(model)
        if not (folder / "model.bin").is_file():
            source = str(folder.resolve()) if folder.is_dir() else model if "/" in model else f"openai/whisper-{model}"
            folder = cached(
                f"faster-whisper-{digest(source)}", lambda target: _convert(source, target), revision(source)
            )
        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=1)

    def _transcribe(self, samples: Samples) -> str:
        segments, _ = self._model.transcribe(
            samples,
            language="en",
            beam_size=1,
            temperature=0,
            without_timestamps=True,
            condition_on_previous_text=False,
        )
        return " ".join(segment.text for segment in segments)


def _convert(source: str, target: Path) -> None:
    """From OpenAI's own weights, so that any Whisper in the transformers format will do."""
    require_extra("transformers", "peers")
    from ctranslate2.converters import TransformersConverter

    log.info(f"Converting {source} for faster-whisper (once) ...")
    converter = TransformersConverter(
        source, revision=revision(source), copy_files=["tokenizer.json", "preprocessor_config.json"]
    )
    converter.convert(str(target), quantization="int8", force=True)


class Ctc(Peer):
    """Greedy decoding of a transformers CTC model, given by its Hugging Face name or its folder."""

    def __init__(self, model: str) -> None:
        require_extra("transformers", "peers")
        import torch
        from transformers import AutoModelForCTC, AutoProcessor

        torch.set_num_threads(1)
        self._processor = AutoProcessor.from_pretrained(model, revision=revision(model), trust_remote_code=False)
        self._model = AutoModelForCTC.from_pretrained(
            model, revision=revision(model), dtype=torch.float32, use_safetensors=True, trust_remote_code=False
        )

    def _transcribe(self, samples: Samples) -> str:
        import torch

        with torch.inference_mode():
            logits = self._model(**self._processor(samples, sampling_rate=SAMPLE_RATE, return_tensors="pt")).logits
        return self._processor.batch_decode(logits.argmax(dim=-1))[0]


_KINDS: dict[str, type[Whisper | Ctc]] = {"whisper": Whisper, "ctc": Ctc}


def open_peer(name: str) -> Peer:
    """The recogniser for a name such as whisper:base.en or ctc:nvidia/parakeet-ctc-0.6b."""
    kind, _, model = name.partition(":")
    if kind not in _KINDS or not model:
        raise InputError(
            f"there is no recogniser {name!r}. Name one like whisper:base.en or ctc:nvidia/parakeet-ctc-0.6b."
        )
    try:
        return _KINDS[kind](model)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise CallasrError(
            f"{name} could not be loaded. Check its name and the network, or name a folder. {cause}"
        ) from error
