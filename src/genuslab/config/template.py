"""The files that a new study starts from."""

import re
import shutil
from pathlib import Path

from genuslab.errors import UserError
from genuslab.resources import CONFIGS

CONFIG = "config.yaml"
WORD_LISTS = ["targets.tsv", "role_nouns.txt"]


def start_study(folder: Path) -> Path:
    """Write a config and the word lists into the folder, and return the config's path."""
    for name in (CONFIG, *WORD_LISTS):
        if (folder / name).exists():
            raise UserError(f"{folder / name} exists, so nothing was written. Choose a new folder.")
    name = re.sub(r"[^\w.-]+", "-", folder.resolve().name).strip(".-")
    name = name if name.lower() not in ("", "reference") else "my-study"
    text = (CONFIGS / "template.yaml").read_text("utf-8").replace("my-study", f'"{name}"')
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for word_list in WORD_LISTS:
            shutil.copyfile(CONFIGS / word_list, folder / word_list)
        (folder / CONFIG).write_text(text, "utf-8")
    except OSError as error:
        raise UserError(f"{folder} cannot be written: {error.strerror}.") from None
    return folder / CONFIG
