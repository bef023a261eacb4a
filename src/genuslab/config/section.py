"""What all groups of settings have in common."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def distinct(values: list[Any]) -> list[Any]:
    return list(dict.fromkeys(values))


def beside_config(path: Path, info: ValidationInfo) -> Path:
    folder = (info.context or {}).get("folder", Path())
    try:
        path = path.expanduser()
    except RuntimeError:
        raise ValueError(f"{path} names no user. Write ~/ for your home folder") from None
    return Path(os.path.normpath((folder / path).absolute()))


def _name_or_folder(model: str, info: ValidationInfo) -> str:
    folder = beside_config(Path(model), info)
    return str(folder) if folder.is_dir() else model


def first_and_last(years: Any) -> tuple[int, int] | None:
    """Return the first and last year of a span such as 1350-1549, or None if it is no span."""
    span = re.fullmatch(r"\s*(\d+) *[-–—] *(\d+)\s*", str(years))
    return (int(span[1]), int(span[2])) if span and int(span[1]) <= int(span[2]) else None


def first_mistake(error: ValidationError) -> tuple[str, str]:
    """Return the first wrong setting, unless the mistake spans several, and what is wrong."""
    first = error.errors()[0]
    return str(first["loc"][0]) if first["loc"] else "", first["msg"].removeprefix("Value error, ")


Count = Annotated[int, Field(gt=0)]
File = Annotated[Path, AfterValidator(beside_config)]
ModelName = Annotated[str, AfterValidator(_name_or_folder)]
Language = Literal["de", "en"]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _heading_alone_means_defaults(cls, values: Any) -> Any:
        return {} if values is None else values

    @field_validator("*", mode="before")
    @classmethod
    def _whole_numbers_have_no_point(cls, value: Any, info: ValidationInfo) -> Any:
        """German writes a hundred thousand as 100.000, which would be read as 100."""
        if _takes_whole_numbers(cls.model_fields[str(info.field_name)].annotation):
            for each in as_list(value):
                if isinstance(each, float) or (isinstance(each, str) and re.match(r"\d+\.", each)):
                    raise ValueError("write a whole number without a point, as in 100000")
        return value


def _takes_whole_numbers(annotation: Any) -> bool:
    return annotation is int or any(map(_takes_whole_numbers, get_args(annotation)))
