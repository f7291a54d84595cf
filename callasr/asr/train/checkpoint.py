"""A training's state after each epoch, so that an interrupted run goes on from there."""

import io
import shutil
from pathlib import Path
from typing import Any

import torch
from torch import nn

from callasr.files import atomic_file
from callasr.progress import log
from callasr.stages import fingerprint


class Checkpoint:
    """It lies beside the output, and belongs to one training: that with these `inputs`."""

    def __init__(self, output: Path, inputs: Any) -> None:
        self._path = output.resolve().with_name(f".checkpoint-{output.resolve().name}") / fingerprint(inputs)

    def write(self, epochs: int, weights: dict[str, Any], optimiser: torch.optim.Optimizer) -> None:
        buffer = io.BytesIO()  # torch's own writer would not say that the disk is full
        torch.save({"epochs": epochs, "network": weights, "optimiser": optimiser.state_dict()}, buffer)
        with atomic_file(self._path) as partial:
            partial.write_bytes(buffer.getvalue())

    def resume(self, network: nn.Module, optimiser: torch.optim.Optimizer, *, strict: bool = True) -> int:
        """The number of epochs that are done. Without `strict`, weights that were not written stay as they are."""
        if not self._path.exists():
            return 0
        state = torch.load(self._path, map_location="cpu", weights_only=True)
        network.load_state_dict(state["network"], strict=strict)
        optimiser.load_state_dict(state["optimiser"])
        log.info(f"Resuming after epoch {state['epochs']}")
        return int(state["epochs"])

    def remove(self) -> None:
        shutil.rmtree(self._path.parent, ignore_errors=True)
