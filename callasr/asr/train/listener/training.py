"""From transcribed recordings to a model whose second listener has adapters."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from callasr.asr.encoders.parakeet import downloaded
from callasr.asr.model import LISTENER_ADAPTERS, Model
from callasr.asr.train.checkpoint import Checkpoint
from callasr.asr.train.listener.examples import epoch_batches
from callasr.asr.train.listener.network import TunableListener
from callasr.asr.train.listener.settings import ListenerSettings
from callasr.errors import CallasrError
from callasr.files import atomic_folder, file_digest
from callasr.progress import log, track
from callasr.records import Utterance
from callasr.training.descent import Descent
from callasr.training.low_rank import adapters_of, write_adapters


def _run_epoch(
    network: TunableListener,
    optimiser: torch.optim.Optimizer,
    utterances: Sequence[Utterance],
    settings: ListenerSettings,
    epoch: int,
) -> float:
    """The loss for each word."""
    loss, words, descent = 0.0, 0, Descent(optimiser, settings.learning_rate, longest_gradient=1.0)
    for done, batch in track(epoch_batches(utterances, settings, epoch), f"Epoch {epoch + 1}"):
        descent.step(total := network(batch).sum(), (epoch + done) / settings.epochs)
        loss, words = loss + total.item(), words + sum(len(example.text.split()) for example in batch)
    if not words:
        raise CallasrError("no recording has both words and up to 30 seconds of speech. Split the longer ones.")
    return loss / words


def train_listener(
    model: Model, utterances: Sequence[Utterance], settings: ListenerSettings, output: Path, threads: int
) -> None:
    """It starts from the pretrained weights, whatever adapters the model's listener has."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    listener = model.second_listener if model.second_listener.name else Model.load().second_listener
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network = TunableListener(downloaded(listener.name), settings.adapter_rank, device)
    optimiser = torch.optim.AdamW(adapters_of(network).values(), betas=(0.9, 0.98), weight_decay=0, fused=True)
    checkpoint = Checkpoint(output, [[(one.audio, one.text) for one in utterances], asdict(settings), listener.name])
    for epoch in range(checkpoint.resume(network, optimiser, strict=False), settings.epochs):
        loss = _run_epoch(network, optimiser, utterances, settings, epoch)
        checkpoint.write(epoch + 1, adapters_of(network), optimiser)
        log.info(f"Epoch {epoch + 1} of {settings.epochs}: CTC loss {loss:.3f} for each word")
    with atomic_folder(output) as folder:
        write_adapters(network.parakeet, folder / LISTENER_ADAPTERS, settings.share)
        listener = replace(listener, adapters=file_digest(folder / LISTENER_ADAPTERS))
        replace(model.copy_to(folder), second_listener=listener).write_manifest()
    checkpoint.remove()
