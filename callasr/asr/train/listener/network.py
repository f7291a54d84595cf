"""parakeet in torch, with adapters on its layers' attention and feed-forward matrices."""

from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import ParakeetForCTC

from callasr.asr.encoders.parakeet import TOKENIZER
from callasr.asr.train.listener.examples import Example
from callasr.training.low_rank import add_adapters

_STRIDE = 8  # mel frames to each of the network's
_PADDED_TO = 4 * _STRIDE  # oneDNN keeps a kernel for every shape of batch, so there must be few


class TunableListener(nn.Module):
    def __init__(self, source: Path, rank: int, device: torch.device) -> None:
        super().__init__()
        is_quick = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
        self.parakeet = ParakeetForCTC.from_pretrained(source, dtype=torch.bfloat16 if is_quick else torch.float32)
        self.parakeet.requires_grad_(False)
        add_adapters(self.parakeet, rank, lambda name: name.startswith("encoder.layers") and "relative" not in name)
        self.to(device).eval()  # its batch norms keep their statistics
        self._tokenizer = Tokenizer.from_file(str(source / TOKENIZER))

    def forward(self, batch: Sequence[Example]) -> Tensor:
        """The CTC loss of each example."""
        device, lengths = self.parakeet.device, torch.tensor([len(example.mel) for example in batch])
        mel = nn.utils.rnn.pad_sequence([torch.from_numpy(example.mel) for example in batch], batch_first=True)
        mel = nn.functional.pad(mel, (0, 0, 0, -mel.shape[1] % _PADDED_TO)).to(device, self.parakeet.dtype)
        mask = (torch.arange(mel.shape[1]) < lengths[:, None]).to(device)
        scores = self.parakeet(mel, mask).logits.float().log_softmax(2).transpose(0, 1)
        tokens = [self._tokenizer.encode(example.text.replace("-", " ")).ids for example in batch]
        return nn.functional.ctc_loss(
            scores,
            torch.tensor([token for row in tokens for token in row], dtype=torch.long, device=device),
            (lengths + _STRIDE - 1) // _STRIDE,
            torch.tensor(list(map(len, tokens))),
            blank=scores.shape[2] - 1,
            reduction="none",
            zero_infinity=True,
        )
