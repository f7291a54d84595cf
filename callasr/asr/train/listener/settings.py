"""How the second listener trains. Apart from the training, so that settings can be checked without loading torch."""

from dataclasses import dataclass

from callasr.augment import AugmentSettings
from callasr.errors import InputError


@dataclass(frozen=True)
class ListenerSettings:
    epochs: int = 1
    batch_seconds: float = 32.0
    learning_rate: float = 1e-3
    adapter_rank: int = 4
    share: float = 0.4  # of the trained change that is kept; with less, the model forgets less of other voices
    augment: AugmentSettings = AugmentSettings(speed=(0.9, 1.1), reverberation=0.15, noise=0.3, narrowband=0.2)

    def __post_init__(self) -> None:
        if min(self.epochs, self.batch_seconds, self.learning_rate, self.adapter_rank, self.share) <= 0:
            raise InputError("epochs, batch_seconds, learning_rate, adapter_rank and share must be above 0.")
