"""One step of gradient descent, at a learning rate that rises briefly and then falls to zero."""

from dataclasses import dataclass

import torch
from torch import Tensor


@dataclass(frozen=True)
class Descent:
    optimiser: torch.optim.Optimizer
    learning_rate: float
    longest_gradient: float = 2.0
    warm_up: float = 0.05  # of the training

    def step(self, loss: Tensor, progress: float) -> None:
        """`progress` is the share of the training that is done. A gradient that is not finite is passed over."""
        (group,) = self.optimiser.param_groups
        group["lr"] = self.learning_rate * min(progress / max(self.warm_up, 1e-9), 1 - progress)
        self.optimiser.zero_grad()
        loss.backward()
        if torch.nn.utils.clip_grad_norm_(group["params"], self.longest_gradient).isfinite():
            self.optimiser.step()
