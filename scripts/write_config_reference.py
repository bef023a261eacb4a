"""Writes the table of settings in config/README.md from the models."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from genuslab.resources import CONFIGS
from genuslab.studies.registry import Config
from genuslab.workflow.config_file import section_model

README = CONFIGS / "README.md"
HEADING = "## All settings\n"


def rows(model: type[BaseModel], prefix: str = "") -> Iterator[str]:
    for name, field in model.model_fields.items():
        meaning = field.description
        if section := section_model(field):
            yield f"| **`{prefix}{name}`** | | **{meaning}** |"
            yield from rows(section, f"{prefix}{name}.")
            continue
        if get_origin(field.annotation) is Literal:
            meaning += f" One of {', '.join(f'`{each}`' for each in get_args(field.annotation))}."
        default = "" if field.is_required() or field.default_factory else show(field.default)
        yield f"| `{prefix}{name}` | {default} | {meaning} |"


def show(value: Any) -> str:
    if isinstance(value, Path):
        return f"genuslab's [`{value.name}`]({value.name})"
    return "" if value is None else "`" + json.dumps(value).replace('"', "") + "`"


def reference() -> str:
    lines = ["", "| key | default | meaning |", "| --- | --- | --- |", *rows(Config), ""]
    return README.read_text(encoding="utf-8").partition(HEADING)[0] + HEADING + "\n".join(lines)


if __name__ == "__main__":
    README.write_text(reference(), encoding="utf-8")
