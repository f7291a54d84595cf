"""Low-rank adapters (Hu et al. 2021): a pretrained network stays frozen, and small changes to its matrices train."""

from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import save
from torch import Tensor, nn


class Adapted(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / (3 * frozen.in_features) ** 0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2).to(self.frozen.weight.dtype)
        changed: Tensor = self.frozen(rows).addmm_(rows @ self.down.T.to(rows.dtype), self.up.T.to(rows.dtype))
        return changed.reshape(*x.shape[:-1], -1)


def add_adapters(network: nn.Module, rank: int, is_adapted: Callable[[str], bool] = bool) -> None:
    """To the linear layers, by their names."""
    for name, part in list(network.named_modules()):
        if isinstance(part, nn.Linear) and is_adapted(name):
            network.set_submodule(name, Adapted(part, rank))


def adapters_of(network: nn.Module) -> dict[str, Tensor]:
    return {name: tensor for name, tensor in network.named_parameters() if tensor.requires_grad}


def write_adapters(network: nn.Module, path: Path, share: float = 1.0) -> None:
    """With a `share` below one, the network moves only part of the way from its pretrained weights."""
    scaled = {name: tensor * (share if name.endswith("up") else 1) for name, tensor in adapters_of(network).items()}
    path.write_bytes(save({name: tensor.detach().cpu().half() for name, tensor in scaled.items()}))
