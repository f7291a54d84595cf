"""Training the network, on a GPU if there is one and in several processes under torchrun."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import torch
from safetensors.torch import load_file, save
from torch import Tensor, distributed, nn

from callasr.asr.encoders.front_end import ADAPTERS
from callasr.asr.model import NETWORK, WEIGHTS, Model
from callasr.asr.train.checkpoint import Checkpoint
from callasr.asr.train.dnn.examples import Example, epoch_batches
from callasr.asr.train.dnn.mmi import Mmi, count_pairs
from callasr.asr.train.dnn.network import CLASSIFIER_SHARE, Network, export
from callasr.asr.train.dnn.training_settings import TrainingSettings
from callasr.errors import CallasrError
from callasr.progress import log, track
from callasr.training.descent import Descent
from callasr.training.low_rank import write_adapters

if TYPE_CHECKING:
    from callasr.asr.train.dnn.tunable_encoder import TunableEncoder

Utterances = Sequence[Sequence[Example]]  # the copies of each

_SCORE_DECAY = 1e-4  # MMI alone would let a frame's scores drift together
_UNSEEN_PDF_HANDICAP = 10.0


class _Chain(nn.Module):
    """The network, behind the encoder if that trains too."""

    def __init__(self, encoder: "TunableEncoder | None", network: Network) -> None:
        super().__init__()
        self.encoder, self.network = encoder, network

    def forward(self, features: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        scores, logits = self.network(self.encoder(features, mask) if self.encoder else features, mask)
        return scores, logits


class Trainer:
    """`start_from` is a model of the same shape, to train further."""

    def __init__(self, utterances: Utterances, pdfs: int, settings: TrainingSettings, start_from: Model | None) -> None:
        if not any(copies[0].clip.id for copies in utterances):
            raise CallasrError("no recording could be aligned with its transcript. Check that they belong together.")
        self.settings = settings
        self._utterances = utterances
        self._rank, self._processes = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
        on_gpu = torch.cuda.is_available()
        self._device = torch.device(f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if on_gpu else "cpu")
        torch.manual_seed(0)
        store, stored = utterances[0][0].store, load_file(start_from.folder / WEIGHTS) if start_from else {}
        dimension = len(stored["mean"]) if start_from else store.dimension
        self._network = Network(dimension, pdfs, settings.shape.width, settings.shape.spacings, settings.dropout)
        encoder = None
        if start_from and store.front_end.kind == "mel":
            from callasr.asr.train.dnn.tunable_encoder import TunableEncoder

            encoder = TunableEncoder(start_from.front_end, settings.adapter_rank, start_from.adapters)
        self._pairs = count_pairs((copies[0] for copies in utterances), stored.pop("pairs", None))
        stored_frames = stored.pop("frames", torch.zeros(pdfs))
        if start_from:
            self._network.load_state_dict(stored)
        else:
            self._standardise_input()
        self._set_handicaps(stored_frames)
        self._chain = _Chain(encoder, self._network).to(self._device)
        self._mmi = Mmi(self._pairs, self._device)
        self._optimiser = torch.optim.AdamW(
            self._chain.parameters(), betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True
        )

    def train(self, held_out: Utterances, checkpoint: Checkpoint) -> None:
        """Go on from the checkpoint, if there is one. The result is that of an unbroken run."""
        done, module = checkpoint.resume(self._chain, self._optimiser), self._chain
        if self._processes > 1:
            distributed.init_process_group("nccl" if self._device.type == "cuda" else "gloo")
            module = nn.parallel.DistributedDataParallel(module)  # type: ignore[assignment]
        for epoch in range(done, self.settings.epochs):
            loss = self._run_epoch(module, epoch)
            if self._rank == 0:
                on_held_out = f", plain {self.evaluate(held_out):.4f} on held-out speakers" if held_out else ""
                checkpoint.write(epoch + 1, self._chain.state_dict(), self._optimiser)
                log.info(f"Epoch {epoch + 1} of {self.settings.epochs}: boosted MMI loss {loss:.4f}{on_held_out}")
        if self._processes > 1:
            # If the wrapper outlived the group, it would wait for gloo's threads while holding the lock that they need.
            del module
            distributed.barrier()
            distributed.destroy_process_group()

    def evaluate(self, utterances: Utterances) -> float:
        """The MMI loss per frame."""
        self._chain.eval()
        batches = epoch_batches([copies[:1] for copies in utterances], 0, 2 * self.settings.batch_frames)
        with torch.no_grad():
            loss = sum(self._mmi(self._chain(*self._padded(batch))[0], batch)[0] for batch in batches)
        return loss / _frames([example for batch in batches for example in batch])

    def save(self, folder: Path) -> None:
        weights = {name: tensor.cpu().half() for name, tensor in self._network.state_dict().items()}
        (folder / WEIGHTS).write_bytes(save({**weights, "pairs": self._pairs, "frames": self._frames}))
        export(self._network, folder / NETWORK)
        if self._chain.encoder:
            write_adapters(self._chain.encoder.whisper, folder / ADAPTERS)

    def _set_handicaps(self, earlier_frames: Tensor) -> None:
        targets = np.concatenate([copies[0].frame_pdfs() for copies in self._utterances])
        self._frames = earlier_frames + torch.from_numpy(np.bincount(targets, minlength=len(earlier_frames)))
        priors = (self._frames + 1) / self._frames.sum()
        self._network.handicap.copy_(CLASSIFIER_SHARE * priors.log() + _UNSEEN_PDF_HANDICAP * (self._frames == 0))

    def _standardise_input(self) -> None:
        sample = [copies[-1] for copies in self._utterances[:: 1 + len(self._utterances) // 200]]
        frames = torch.from_numpy(np.concatenate([example.store.read(example.clip) for example in sample]))
        self._network.mean.copy_(frames.mean(0))
        self._network.scale.copy_(1 / frames.std(0).clamp(min=1e-2))

    def _run_epoch(self, module: nn.Module, epoch: int) -> float:
        torch.manual_seed(epoch * self._processes + self._rank)
        module.train()
        batches = epoch_batches(self._utterances, epoch, self.settings.batch_frames, self.settings.excerpts)
        steps = math.ceil(len(batches) / self._processes)
        loss, frames = 0.0, 0
        for step in track(range(steps), f"Epoch {epoch + 1}"):
            progress = (epoch + (step + 0.5) / steps) / self.settings.epochs
            batch = batches[(step * self._processes + self._rank) % len(batches)]
            loss, frames = loss + self._learn(module, batch, progress), frames + _frames(batch)
        return loss / frames

    def _learn(self, module: nn.Module, batch: Sequence[Example], progress: float) -> float:
        features, mask = self._padded(batch)
        scores, logits = module(features, mask)
        loss, gradient = self._mmi(scores, batch, self.settings.boost)
        frame_pdfs = [torch.from_numpy(example.frame_pdfs()) for example in batch]
        targets = nn.utils.rnn.pad_sequence(frame_pdfs, batch_first=True, padding_value=-100).to(self._device)
        cross_entropy = nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), reduction="sum")
        gradient = gradient + _SCORE_DECAY * scores.detach() * mask
        objective = (scores * gradient).sum() + self.settings.cross_entropy * cross_entropy
        Descent(self._optimiser, self.settings.learning_rate).step(objective / _frames(batch), progress)
        return loss

    def _padded(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        clips = [torch.from_numpy(example.store.read(example.clip)) for example in batch]
        features = nn.utils.rnn.pad_sequence(clips, batch_first=True)
        mask = nn.utils.rnn.pad_sequence([torch.ones(len(clip), 1) for clip in clips], batch_first=True)
        return features.to(self._device), mask.to(self._device)


def _frames(batch: Sequence[Example]) -> int:
    return sum(example.clip.frames for example in batch)
