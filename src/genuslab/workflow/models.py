"""A run's record of where each pretrained model is."""

from pathlib import Path

from genuslab.errors import UserError
from genuslab.json_files import read_json


def model_folder(record: Path) -> Path:
    folder = Path(read_json(record)["folder"])
    if not folder.is_dir():
        raise UserError(f"The model in {folder} is gone. Delete {record} to get it again.")
    return folder
