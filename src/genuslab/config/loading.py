"""From a YAML file to checked settings, with messages that say what to change."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from genuslab.config.settings import Config
from genuslab.errors import UserError, suggestion
from genuslab.text_files import read_text


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which YAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = []
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    problem=f'"{key.value}" is given twice', problem_mark=key.start_mark
                )
            seen.append(key.value)
        return super().construct_mapping(node, deep)


# A name such as 2027-01-02 is text, not a date.
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def load_config(path: Path) -> Config:
    try:
        values = yaml.load(read_text(path), _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f", line {mark.line + 1}" if mark else ""
        raise UserError(
            f"{path}{place}: {getattr(error, 'problem', error)}. A config is YAML: indent with "
            "spaces, and put a pattern that starts with * in quotation marks."
        ) from None
    if not isinstance(values, dict):
        raise UserError(f'{path} holds no settings. It should start like "name: my-study".')
    return check_config(values, path)


def check_config(values: Mapping[str, Any], path: Path) -> Config:
    """Lay the values over the defaults. Their paths are relative to the file at `path`."""
    try:
        return Config.model_validate(values, context={"folder": path.parent})
    except ValidationError as error:
        raise UserError(f"{path}: {' '.join(map(_explain, error.errors()))}") from None


def setting_names(model: type[BaseModel] = Config) -> list[str]:
    """Every key that a config may have, as in `bert.model`."""
    names = []
    for name, field in model.model_fields.items():
        names.append(name)
        if section := section_model(field):
            names += [f"{name}.{inner}" for inner in setting_names(section)]
    return names


def section_model(field: FieldInfo) -> type[BaseModel] | None:
    """The model of a key that has settings below it."""
    kinds = (field.annotation, *get_args(field.annotation))
    return next((k for k in kinds if isinstance(k, type) and issubclass(k, BaseModel)), None)


def _explain(error: ErrorDetails) -> str:
    key = ".".join(part for part in error["loc"] if isinstance(part, str))
    match error["type"]:
        case "extra_forbidden":
            return f'"{key}" is not a setting.{_nearest_setting(key)}'
        case "missing":
            return f'"{key}" is missing.'
        case "value_error":
            return f"{key + ': ' if key else ''}{error['ctx']['error']}."
        case "model_type":
            inner = next(name for name in setting_names() if name.startswith(f"{key}."))
            return (
                f'"{key}" needs settings indented below it, such as "{inner.split(".")[1]}: ...".'
            )
        case "string_pattern_mismatch":
            return (
                f'{key} is {error["input"]!r}, but may hold only letters, digits, "_", "." and "-".'
            )
        case _:
            return f"{key} is {error['input']!r}. {error['msg']}."


def _nearest_setting(key: str) -> str:
    """A near spelling in the same section, or else the same key in another."""
    section, _, name = key.rpartition(".")
    names = setting_names()
    siblings = [other.rpartition(".")[2] for other in names if other.rpartition(".")[0] == section]
    elsewhere = [f'"{other}"' for other in names if other.rpartition(".")[2] == name]
    if elsewhere:
        return f" Did you mean {' or '.join(elsewhere)}?"
    return suggestion(name, siblings) or f" Here you can set: {', '.join(siblings)}."
