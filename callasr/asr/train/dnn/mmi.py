"""Lattice-free MMI (Povey et al. 2016): the transcript's phones against all sequences of a phone bigram.

A unit is a phone in context, known by its two pdfs. Both sums are the same forward-backward pass over units, in which
a frame either enters a unit or stays in it. Tensors are laid out frames x units x batch.
"""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from callasr.asr.train.dnn.examples import Example

Step = Callable[[Tensor], Tensor]

_UNSEEN = 0.05  # the share of transitions that the bigram leaves to the unigram
_TOLERANCE = 4  # frames by which a phone may stray from its alignment
_RANGE = 40  # of scores within a frame; more would underflow


def count_pairs(examples: Iterable[Example], earlier: Tensor | None = None) -> Tensor:
    """Rows of two units' pdfs and how often one follows the other, added to `earlier` counts."""
    counts = Counter({tuple(row[:4]): row[4] for row in ([] if earlier is None else earlier.tolist())})
    for example in examples:
        units = example.pdfs.tolist()
        counts.update((*a, *b) for a, b in pairwise([*units, units[0]]))  # wrapping round counts a lone unit too
    return torch.tensor([[*pair, count] for pair, count in sorted(counts.items())], dtype=torch.int32)


def forward_backward(
    enter: Tensor, stay: Tensor, start: Tensor, end: Tensor, onward: Step, back: Step
) -> tuple[Tensor, ...]:
    """Each sequence's log total, and the posteriors of entering and of staying."""
    entered, stayed = torch.empty_like(enter), torch.empty_like(stay)
    totals = enter.new_empty(len(enter), enter.shape[2])
    alpha, arriving = torch.zeros_like(enter[0]), start
    for frame in range(len(enter)):
        alpha = torch.mul(arriving, enter[frame], out=entered[frame]) + torch.mul(alpha, stay[frame], out=stayed[frame])
        alpha /= torch.sum(alpha, 0, out=totals[frame])
        arriving = onward(alpha)
    ending = (alpha * end).sum(0)
    beta = end / ending
    for frame in reversed(range(len(enter))):
        beta = beta / totals[frame]
        entered[frame] *= beta
        stayed[frame] *= beta
        beta = back(beta * enter[frame]).addcmul_(beta, stay[frame])
    return totals.log().sum(0) + ending.log(), entered, stayed


class Mmi:
    def __init__(self, pairs: Tensor, device: torch.device) -> None:
        units, numbers = np.unique(pairs[:, :4].reshape(-1, 2).numpy(), axis=0, return_inverse=True)
        self._numbers = {tuple(unit): number for number, unit in enumerate(units.tolist())}
        counts = torch.zeros(len(units), len(units))
        counts[tuple(torch.from_numpy(numbers.reshape(-1, 2).T))] = pairs[:, 4].float()
        unigram = counts.sum(0) / counts.sum()
        bigram = (1 - _UNSEEN) * counts / counts.sum(1, keepdim=True)
        self._log_start, self._log_next = unigram.log().numpy(), (bigram + _UNSEEN * unigram).log().numpy()
        self._unigram = unigram[:, None].to(device)
        with warnings.catch_warnings(action="ignore"):  # sparse matrices announce that they are in beta
            self._onward, self._back = (m.contiguous().to_sparse_csr().to(device) for m in (bigram.T, bigram))
        self._pdfs = torch.from_numpy(units.T).long().to(device)

    def __call__(self, scores: Tensor, batch: Sequence[Example], boost: float = 0.0) -> tuple[float, Tensor]:
        """The summed loss of a padded batch of scores (batch x frames x pdfs), and its gradient."""
        lengths = torch.tensor([example.clip.frames for example in batch], device=scores.device)
        within = (torch.arange(scores.shape[1], device=scores.device)[:, None] < lengths)[:, None]
        scores = scores.detach().permute(1, 2, 0).contiguous()
        # Past its end a sequence enters nothing and stays where it is, at no cost.
        entering = (scores - scores.amax(1, keepdim=True)).clamp_(min=-_RANGE).exp_() * within
        staying = entering + ~within
        gradient = torch.zeros_like(scores)
        spoken = self._spoken_phones(entering, staying, gradient, batch)
        # Boosted MMI: the gradient now holds minus the spoken pdfs' posteriors, and the rivals gain that much on them.
        margin = (boost * gradient * within).exp_()
        loss = self._any_phones(entering * margin, staying * margin, gradient) - spoken + boost * int(lengths.sum())
        return loss, (gradient * within).permute(2, 0, 1)

    def _any_phones(self, entering: Tensor, staying: Tensor, gradient: Tensor) -> float:
        total, entered, stayed = forward_backward(
            entering.index_select(1, self._pdfs[0]),
            staying.index_select(1, self._pdfs[1]),
            self._unigram,
            torch.ones_like(self._unigram),
            lambda alpha: (self._onward @ alpha).add_(self._unigram, alpha=_UNSEEN),  # alpha sums to one
            lambda beta: (self._back @ beta).add_(self._unigram.T @ beta, alpha=_UNSEEN),
        )
        gradient.index_add_(1, self._pdfs[0], entered).index_add_(1, self._pdfs[1], stayed)
        return float(total.sum())

    def _spoken_phones(self, entering: Tensor, staying: Tensor, gradient: Tensor, batch: Sequence[Example]) -> float:
        # One unit more than any example has, always empty, so that `roll` carries nothing from the last to the first.
        frames, longest = len(entering), max(len(example.pdfs) for example in batch) + 1
        pdfs = np.zeros((2, longest, len(batch)), np.int64)
        allowed = np.zeros((frames, longest, len(batch)), bool)
        start, end = np.zeros((2, longest, len(batch)))
        start[0], bigram_total, frame = 1, 0.0, np.arange(frames)[:, None]
        for column, example in enumerate(batch):
            count = len(example.pdfs)
            pdfs[:, :count, column] = example.pdfs.T
            closing = np.append(example.bounds[1:-1] + _TOLERANCE, frames)
            allowed[:, :count, column] = (example.bounds[:-1] - _TOLERANCE <= frame) & (frame < closing)
            end[count - 1, column] = 1
            units = [self._numbers.get(tuple(unit), 0) for unit in example.pdfs.tolist()]
            bigram_total += self._log_start[units[0]] + self._log_next[units[:-1], units[1:]].sum()
        first, rest, mask, opening, ending = (
            torch.from_numpy(a).to(entering.device) for a in (*pdfs, allowed, start, end)
        )
        first, rest = first.expand(frames, -1, -1), rest.expand(frames, -1, -1)
        total, entered, stayed = forward_backward(
            entering.gather(1, first).double() * mask,
            staying.gather(1, rest).double() * mask,
            opening,
            ending,
            lambda alpha: alpha.roll(1, 0),
            lambda beta: beta.roll(-1, 0),
        )
        gradient.scatter_add_(1, first, -entered.float()).scatter_add_(1, rest, -stayed.float())
        return float(total.sum()) + float(bigram_total)
