"""The settings of recipes/english."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ExampleSettings:
    examples: int = 160_000
    held_out: int = 3_000  # further examples, from sentences that the others do not use
    spoilt: float = 0.55  # the share of examples that have a mistake
    second_mistake: float = 0.3  # the share of those that get another, if they have room for it
    joined: float = 0.04  # the share of examples that are two sentences
    school: float = 0.14  # the share drawn from the school sentences
    seed: int = 0


@dataclass(frozen=True, slots=True)
class TaggerSettings:
    rank: int = 32
    batch_tokens: int = 512
    learning_rate: float = 0.002
    warm_up: float = 0.04  # as a share of the steps
    fewest_uses: int = 8  # of a tag; rarer ones become "other"
    seed: int = 0
