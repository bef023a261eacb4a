"""A run's record of each pretrained model: where it is, and which version it is."""

from pathlib import Path

from genuslab.config.models import Precision
from genuslab.errors import UserError
from genuslab.json_files import read_json, write_json


def write_record(record: Path, folder: Path, **details: str) -> None:
    """Write a model's record. A folder in the project is named from there, so that it can move."""
    place = folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
    write_json({"folder": str(place), **details}, record)


def model_folder(record: Path) -> Path:
    folder = Path(read_json(record)["folder"]).absolute()
    if not folder.is_dir():
        raise UserError(f"The model in {folder} is gone. Delete {record} to get it again.")
    return folder


def model_precision(record: Path) -> Precision:
    precision: Precision = read_json(record)["precision"]
    return precision
