"""Downloading an encoder, and loading it in the precision that suits the hardware."""

from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import huggingface_hub as hub
import torch
import transformers
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from genuslab.config.models import Precision
from genuslab.errors import UserError
from genuslab.progress import say

CONFIG = "config.json"
TOKENIZER = [
    "tokenizer*.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab.*",
    "merges.txt",
    "*.model",
]
# In order of preference, each as one file or in shards.
WEIGHTS = [
    ["model.safetensors"],
    ["model.safetensors.index.json", "model-*.safetensors"],
    ["pytorch_model.bin"],
    ["pytorch_model.bin.index.json", "pytorch_model-*.bin"],
]
_OFFLINE: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


@cache
def usable_device() -> str:
    """Return "cuda" if torch can compute on a GPU, and otherwise "cpu"."""
    if not torch.cuda.is_available():
        return "cpu"
    try:
        # A GPU that is too old counts as available, and fails only when it is to compute.
        torch.ones(1, device="cuda").add(1).item()
    except RuntimeError as error:
        say(f"Warning: this torch cannot use the GPU ({_first_line(error)}), so the CPU is used.")
        return "cpu"
    return "cuda"


def resolve_precision(precision: Precision) -> Literal["float32", "bfloat16"]:
    """Say what "auto" means on this hardware. Emulated bfloat16 is slower than float32."""
    if precision != "auto":
        return precision
    if usable_device() == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        cpu = torch.cpu.get_capabilities()
        native = any(cpu.get(feature) for feature in ("avx512_bf16", "amx_bf16"))
    return "bfloat16" if native else "float32"


def piece_limit(tokenizer: Any, model: Any, wanted: int) -> int:
    """Return how many of the `wanted` pieces the model can read at once."""
    positions = getattr(model.config, "max_position_embeddings", None) or 0
    # RoBERTa and its kin count positions from the one after their padding id.
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    if (padding := getattr(table, "padding_idx", None)) is not None:
        positions -= padding + 1
    return int(min(wanted, tokenizer.model_max_length, positions if positions > 0 else wanted))


def load_model(folder: Path, precision: Precision, kind: Any = AutoModel) -> tuple[Any, Any]:
    """Load the tokenizer, and the model with the head that the Auto class `kind` gives it."""
    changes = [file.stat().st_mtime_ns for file in folder.glob("*") if file.is_file()]
    return _load(folder.absolute(), resolve_precision(precision), kind, max(changes, default=0))


@lru_cache(maxsize=1)
def _load(folder: Path, precision: str, kind: Any, last_change: int) -> tuple[Any, Any]:
    """Load and check a model. `last_change` makes the cache notice one saved over an old one."""
    remedy = "Choose a model such as BERT or RoBERTa, saved together with its tokenizer."
    try:
        with _quiet():
            config = _config(folder)
            tokenizer = AutoTokenizer.from_pretrained(folder, config=config, **_OFFLINE)
            model, report = kind.from_pretrained(
                folder, config=config, dtype=precision, output_loading_info=True, **_OFFLINE
            )
    except Exception as error:  # Every file format has errors of its own.
        reason = _first_line(error)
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
    model.to(usable_device()).eval()
    try:
        with torch.inference_mode():
            model(input_ids=torch.tensor([tokenizer.encode("Die Frau")], device=model.device))
    except Exception as error:  # Each architecture fails in its own way.
        reason = _first_line(error)
        raise UserError(f"The model in {folder} cannot read a text ({reason}). {remedy}") from error
    # Substitutes are often wanted for one sentence, which does not repay a copy of the weights.
    if kind is AutoModel and precision == "float32" and _has_onednn():
        for name, module in list(model.named_modules()):
            if type(module) is torch.nn.Linear:
                model.set_submodule(name, _OneDnnLinear(module))
    return tokenizer, model


def _has_onednn() -> bool:
    x86 = usable_device() == "cpu" and torch.backends.cpu.get_cpu_capability().startswith("AVX")
    return x86 and torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]


class _OneDnnLinear(torch.nn.Module):
    """Runs a linear layer through oneDNN. In float32, torch's own took twice as long on AMD."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias

    @cached_property
    def _laid_out(self) -> Any:
        return torch.ops.mkldnn._reorder_linear_weight(self.weight, 256)  # the usual rows

    def forward(self, states: torch.Tensor) -> Any:
        return torch.ops.mkldnn._linear_pointwise(states, self._laid_out, self.bias, "none", [], "")


def _config(folder: Path) -> Any:
    """Read the model's config. An old one, as of deepset/gbert-base, has no `model_type`."""
    stated, _ = transformers.PreTrainedConfig.get_config_dict(folder, local_files_only=True)
    if "model_type" in stated or not stated:
        return AutoConfig.from_pretrained(folder, **_OFFLINE)
    [architecture, *_] = stated.get("architectures") or ["BertModel"]
    return getattr(transformers, architecture).config_class.from_dict(stated)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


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


def fetch_encoder(model: str, cache: Path) -> Path:
    """Return the `encoder_folder` after trying the model, so that a bad one stops a run early."""
    folder = encoder_folder(model, cache)
    load_model(folder, "float32")
    return folder


def encoder_folder(model: str, cache: Path) -> Path:
    """Return the folder of an encoder, which is given as a folder or by its name on Hugging Face.

    A name is downloaded into `cache` once, and its folder is named after the revision.
    """
    if Path(model).is_dir():
        if any(Path(model).glob("pytorch_model*.bin")) and not any(
            Path(model).glob("model*.safetensors")
        ):
            raise UserError(
                f"{model} has its weights only as a pickle, and opening one can run any code. If "
                "you trust it, load it in transformers and call save_pretrained() once."
            )
        return Path(model)

    store = cache / "huggingface"
    try:
        config = hub.try_to_load_from_cache(model, CONFIG, cache_dir=store)
        if not isinstance(config, str):
            files = _needed(hub.list_repo_files(model))
            say(f"Downloading {model} to {store}")
            snapshot = Path(hub.snapshot_download(model, cache_dir=store, allow_patterns=files))
            # The config comes last, so that an interrupted download never passes for a whole one.
            config = hub.hf_hub_download(model, CONFIG, cache_dir=store, revision=snapshot.name)
    except Exception as error:  # The hub passes on the errors of whichever HTTP library it uses.
        reason = _first_line(error) or type(error).__name__
        raise UserError(
            f'The encoder "{model}" is not a folder, and could not be downloaded from Hugging Face '
            f"to {store} ({reason}). Check the name and the network, or name the model's folder."
        ) from error
    return Path(config).parent


def _needed(files: list[str]) -> list[str]:
    """Choose among a repository's files those of its tokenizer, and one set of its weights."""
    weights = next((patterns for patterns in WEIGHTS if patterns[0] in files), None)
    if weights is None or CONFIG not in files:
        raise FileNotFoundError(f"it lacks {CONFIG} or weights for PyTorch")
    return [
        name
        for name in files
        if "/" not in name and any(fnmatchcase(name, pattern) for pattern in TOKENIZER + weights)
    ]
