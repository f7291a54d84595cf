"""The tagger in torch: the frozen encoder in bfloat16, with low-rank adapters and a head that are trained."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from callasr.judge.english.pretrained import (
    ATTENTION_SCALE,
    HEADS,
    LAYERS,
    NORM_EPSILON,
    WIDTH,
    Matrix,
    Pretrained,
    distances,
)
from callasr.training.low_rank import Adapted, adapters_of


def _norm(x: Tensor, gain_and_shift: tuple[Matrix, Matrix]) -> Tensor:
    gain, shift = map(torch.from_numpy, gain_and_shift)
    return functional.layer_norm(x, (WIDTH,), gain, shift, NORM_EPSILON)


def _frozen(matrix: Matrix, bias: Matrix) -> nn.Linear:
    layer = nn.Linear(matrix.shape[1], len(matrix), dtype=torch.bfloat16)
    layer.load_state_dict({"weight": torch.from_numpy(matrix), "bias": torch.from_numpy(bias)})
    return layer.requires_grad_(False)


class _Layer(nn.Module):
    def __init__(self, pretrained: Pretrained, layer: int, rank: int) -> None:
        super().__init__()
        self.attend, self.mix, self.widen, self.narrow = (
            Adapted(_frozen(*pretrained.linear(layer, name)), rank) for name in ("attend", "mix", "widen", "narrow")
        )
        self._norms = [pretrained.norm_after(layer, name) for name in ("mix", "narrow")]
        self._position_queries, self._position_keys = map(torch.from_numpy, pretrained.positions(layer))

    def forward(self, x: Tensor, needed: slice, index: Tensor) -> Tensor:
        """`x` has a row for each token of the batch, and `index` is (head, sentence, token, token)."""
        _, sentences, length, _ = index.shape
        parts = self.attend(x).view(sentences, length, 3, HEADS, -1).permute(2, 3, 0, 1, 4)
        query, key, value = parts.to(torch.float32, memory_format=torch.contiguous_format)
        by_query = (query.flatten(1, 2) @ self._position_keys[..., needed]).unflatten(1, (sentences, length))
        by_key = (key.flatten(1, 2) @ self._position_queries[..., needed]).unflatten(1, (sentences, length))
        scores = query @ key.mT * ATTENTION_SCALE + by_query.gather(3, index) + by_key.gather(3, index.mT).mT
        attended = (scores.softmax(3) @ value).permute(1, 2, 0, 3).reshape(-1, WIDTH)
        x = _norm(x + self.mix(attended), self._norms[0])
        return _norm(x + self.narrow(functional.gelu(self.widen(x))), self._norms[1])


class Tagger(nn.Module):
    """Computes what the tagger's graph does, for a batch of sentences with equally many tokens."""

    def __init__(self, tags: int, rank: int) -> None:
        super().__init__()
        pretrained = Pretrained()
        self._input_norm = pretrained.input_norm()
        self.layers = nn.ModuleList(_Layer(pretrained, layer, rank) for layer in range(LAYERS))
        self.head = nn.Linear(WIDTH, 1 + tags)
        nn.init.zeros_(self.head.weight)
        nn.init.constant_(self.head.bias, -2.5)  # few words are wrong

    def forward(self, embeddings: Tensor) -> Tensor:
        sentences, length, _ = embeddings.shape
        needed, index = distances(length)
        for_all = torch.from_numpy(index).expand(HEADS, sentences, length, length)
        x = _norm(embeddings.flatten(0, 1), self._input_norm)
        for layer in self.layers:
            x = layer(x, needed, for_all)
        return self.head(x).unflatten(0, (sentences, length))

    def weights(self) -> dict[str, Matrix]:
        return {name.removeprefix("layers."): value.detach().numpy() for name, value in adapters_of(self).items()}
