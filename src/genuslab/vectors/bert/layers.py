"""Runs an encoder's own layers with less work: only those needed, on weights laid out once."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn

# These are embeddings and a stack of BERT's layers, with nothing between or after.
BUILT_LIKE_BERT = {"bert", "camembert", "roberta", "xlm-roberta"}


class PreparedLinear(nn.Module):
    """A linear layer in `dtype`. Torch's own rearranges its weights for the CPU at every call."""

    def __init__(self, linear: nn.Linear, dtype: torch.dtype, result: torch.dtype) -> None:
        super().__init__()
        # Some models read these.
        self.weight, self.bias = linear.weight, linear.bias
        self._dtype, self._result = dtype, result
        self._onednn = linear.weight.is_cpu and _onednn_has(dtype)

    @cached_property
    def _prepared(self) -> tuple[Tensor, Tensor | None]:
        weight = self.weight.to(self._dtype)
        if self._onednn:
            weight = torch.ops.mkldnn._reorder_linear_weight(weight, 256)  # the usual rows
        return weight, None if self.bias is None else self.bias.to(self._dtype)

    def forward(self, states: Tensor) -> Any:
        operands = states.to(self._dtype), *self._prepared
        if self._onednn:
            return torch.ops.mkldnn._linear_pointwise(*operands, "none", [], "").to(self._result)
        return nn.functional.linear(*operands).to(self._result)


def _onednn_has(dtype: torch.dtype) -> bool:
    x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    if not (x86 and torch.backends.mkldnn.is_available()):  # type: ignore[no-untyped-call]
        return False
    return dtype == torch.float32 or bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())


def prepare_linear_layers(model: Any, dtype: torch.dtype) -> None:
    """The sums from layer to layer stay in float32, or they would pile up bfloat16's errors."""
    # Not every other model can mix the two types.
    result = dtype if model.config.model_type in BUILT_LIKE_BERT else torch.float32
    for name, module in list(model.named_modules()):
        if type(module) is nn.Linear:
            model.set_submodule(name, PreparedLinear(module, dtype, result))


def mention_states(model: Any, groups: list[Tensor], wanted: Tensor, layers: list[int]) -> Tensor:
    """The mean of `layers` at the `wanted` pieces, which are counted through all contexts.

    Each group holds the ids of contexts of one length, so that nothing is padded or masked.
    """
    if model.config.model_type in BUILT_LIKE_BERT and not model.config.is_decoder:
        layers = [layer % (model.config.num_hidden_layers + 1) for layer in layers]
        states = list(_up_to(max(layers), model, groups, wanted))
    else:
        whole = [model(input_ids=ids, output_hidden_states=True).hidden_states for ids in groups]
        states = [_in_a_row(layer)[wanted] for layer in zip(*whole, strict=True)]
    return torch.stack([states[layer] for layer in layers]).mean(0)


def _up_to(depth: int, model: Any, groups: list[Tensor], wanted: Tensor) -> Iterator[Tensor]:
    """Only attention tells the contexts apart. All else is faster on many pieces at once."""
    states = _in_a_row(model.embeddings(input_ids=ids) for ids in groups)
    yield states[wanted]
    for number, layer in enumerate(model.encoder.layer[:depth], 1):
        attended = _in_a_row(_attend(layer.attention.self, states, groups))
        if last := number == depth:
            attended, states = attended[wanted], states[wanted]
        states = layer.feed_forward_chunk(layer.attention.output(attended, states))
        yield states if last else states[wanted]


def _attend(attention: Any, states: Tensor, groups: list[Tensor]) -> Iterator[Tensor]:
    sizes = [ids.numel() for ids in groups]
    roles = [
        role(states).split(sizes) for role in (attention.query, attention.key, attention.value)
    ]
    for ids, *parts in zip(groups, *roles, strict=True):
        shape = *ids.shape, attention.num_attention_heads, -1
        query, key, value = (part.view(shape).transpose(1, 2) for part in parts)
        yield (
            nn.functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        )


def _in_a_row(groups: Iterable[Tensor]) -> Tensor:
    return torch.cat([group.flatten(0, 1) for group in groups])
