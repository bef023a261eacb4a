"""Loading an encoder from its folder, in the precision that suits the hardware."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from genuslab.config.models import Precision
from genuslab.errors import UserError
from genuslab.vectors.bert.layers import prepare_linear_layers


def resolve_precision(precision: Precision) -> Literal["float32", "bfloat16"]:
    """What "auto" means on this hardware. Emulated bfloat16 is slower than float32."""
    if precision != "auto":
        return precision
    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        cpu = torch.cpu.get_capabilities()
        native = any(cpu.get(feature) for feature in ("avx512_bf16", "amx_bf16"))
    return "bfloat16" if native else "float32"


def piece_limit(tokenizer: Any, model: Any, wanted: int) -> int:
    return int(min(wanted, tokenizer.model_max_length, *_positions(model)))


def _positions(model: Any) -> list[int]:
    """How many pieces the model has positions for; empty if it states no limit."""
    positions = getattr(model.config, "max_position_embeddings", None) or 0
    # RoBERTa and its kin count positions from the one after their padding id.
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    if (padding := getattr(table, "padding_idx", None)) is not None:
        positions -= padding + 1
    return [positions] if positions > 0 else []


def load_model(folder: Path, precision: Precision, kind: Any = AutoModel) -> tuple[Any, Any]:
    """The tokenizer, and the model with the head that the Auto class `kind` gives it."""
    changes = [file.stat().st_mtime_ns for file in folder.glob("*") if file.is_file()]
    return _load(folder.absolute(), resolve_precision(precision), kind, max(changes, default=0))


@lru_cache(maxsize=1)
def _load(folder: Path, precision: str, kind: Any, last_change: int) -> tuple[Any, Any]:
    """`last_change` makes the cache notice a model saved over an old one."""
    remedy = "Choose a model such as BERT or RoBERTa, saved together with its tokenizer."
    offline: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        with _quiet():
            tokenizer = AutoTokenizer.from_pretrained(folder, **offline)
            model, report = kind.from_pretrained(
                folder, dtype=torch.float32, output_loading_info=True, **offline
            )
    except Exception as error:  # Every file format has errors of its own.
        reason = str(error).strip().partition("\n")[0]
        raise UserError(f"Cannot load an encoder from {folder} ({reason}). {remedy}") from error

    if kind is not AutoModel:
        remedy = "Choose a model that was saved with its head for masked words, as BERT is."
    # transformers makes up what it does not find: random weights, an empty vocabulary.
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
        raise UserError(f"The model in {folder} lacks weights, such as {missing[0]}. {remedy}")
    if any("distance_embedding" in key for key in report["unexpected_keys"]):
        raise UserError(
            f"The model in {folder} has relative positions, which transformers would ignore. "
            "Choose one with absolute positions, as the original BERT has."
        )
    if len(tokenizer) <= len(tokenizer.all_special_ids) or not tokenizer.is_fast:
        raise UserError(f"{folder} has no tokenizer that gives character offsets. {remedy}")
    if model.config.is_encoder_decoder:
        raise UserError(f"The model in {folder} is an encoder with a decoder. {remedy}")
    model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
    # Substitutes are often wanted for one sentence, which does not repay a copy of the weights.
    if kind is AutoModel:
        prepare_linear_layers(model, getattr(torch, precision))
    return tokenizer, model


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the loading bar, and the report on the pretraining heads that we leave out."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]
