"""Getting a spaCy pipeline. They are not on PyPI, so they come from conda-forge."""

import asyncio
import importlib.util
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from genuslab.errors import UserError
from genuslab.json_files import read_json
from genuslab.progress import say

VERSION = "3.8.0"
_SHA256 = {"de_core_news_md": "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc"}


def fetch_pipeline(model: str, cache: Path) -> Path:
    """Return the folder of a spaCy pipeline. One that is not yet on this computer is downloaded."""
    if Path(model).is_dir():
        return _pipeline_in(Path(model))
    if not re.fullmatch(r"[a-z]\w+", model):
        raise UserError(f'spacy_model "{model}" is neither a folder nor the name of a pipeline.')
    if (installed := importlib.util.find_spec(model)) and installed.origin:
        return _pipeline_in(Path(installed.origin).parent)
    folder = cache / "spacy" / f"{model}-{VERSION}"
    if not folder.is_dir():
        _download(model, folder)
    return folder


def name_and_version(folder: Path) -> tuple[str, str]:
    meta = read_json(folder / "meta.json")
    return f"{meta['lang']}_{meta['name']}", meta["version"]


def _pipeline_in(folder: Path) -> Path:
    for config in [*folder.glob("config.cfg"), *folder.glob("*/config.cfg")]:
        return config.parent
    raise UserError(f"{folder} holds no spaCy pipeline: it has no config.cfg.")


def _download(model: str, folder: Path) -> None:
    say(f"Downloading {model} {VERSION} to {folder}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        try:
            # In a thread of its own, since Jupyter already runs an event loop in this one.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _extract(model, Path(scratch))).result()
        except Exception as error:  # rattler's errors share no base class
            raise UserError(
                f"{model} could not be downloaded from conda-forge: {error}. Check the name and "
                "the network, or set spacy_model to a folder that holds the pipeline."
            ) from None
        if not folder.is_dir():  # another run may have been quicker
            _pipeline_in(Path(scratch, "package", "site-packages", model)).rename(folder)


async def _extract(model: str, scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    [records] = await Gateway(cache_dir=scratch).query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{model} =={VERSION}"], recursive=False
    )
    if not records:
        raise LookupError(f"it has no version {VERSION} of this pipeline")
    record = records[0]
    checksum = bytes.fromhex(_SHA256[model]) if model in _SHA256 else record.sha256
    await download_and_extract(Client(), str(record.url), scratch / "package", checksum)
