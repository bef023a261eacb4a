"""Gets an encoder's files, so that the jobs that use it need no network."""

from fnmatch import fnmatchcase
from pathlib import Path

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


def fetch_encoder(model: str, cache: Path) -> Path:
    """Return the `encoder_folder` after trying the model, so that a bad one stops a run early."""
    folder = encoder_folder(model, cache)

    from genuslab.vectors.bert.loading import load_model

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

    import huggingface_hub as hub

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
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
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
