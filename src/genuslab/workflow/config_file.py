"""From a YAML file to checked settings, with messages that say what to change."""

import re
import reprlib
import shutil
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from genuslab.errors import UserError, suggestion
from genuslab.files import limits
from genuslab.files.text import read_text
from genuslab.resources import CONFIGS
from genuslab.studies.registry import Config

# Text copied from a web page may have no-break spaces where YAML needs plain ones.
_SYNTAX_SPACE = re.compile(r"^[ \xa0]+|(?<=[:,-])\xa0[ \xa0]*", re.MULTILINE)
# Cuts a long value short in a message.
_REPR = reprlib.Repr()
_REPR.maxstring, _REPR.maxlevel = 80, 2


class _Loader(yaml.SafeLoader):
    """This refuses a repeated key, of which YAML would keep the last, and endless aliases."""

    def __init__(self, text: str, path: Path) -> None:
        super().__init__(text)
        self._path, self._depth = path, 0
        self._sizes: dict[yaml.Node, int] = {}
        """The values in each finished node, with its aliases written out."""

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        place = f"{self._path}, line {self.peek_event().start_mark.line + 1}"  # type: ignore[no-untyped-call]
        self._depth += 1
        if self._depth > limits.CONFIG_DEPTH:
            what, remedy = "settings are nested {} deep", "Check the brackets and the indentation."
            raise limits.past_limit(place, what, self._depth, limits.CONFIG_DEPTH, remedy)
        node = super().compose_node(parent, index)
        self._depth -= 1
        if node not in self._sizes:
            self._sizes[node] = self._size(node, place)
        return node

    def _size(self, node: yaml.Node, place: str) -> int:
        if node.end_mark is None:
            raise UserError(f"{place}: this alias stands within its own anchor. Write it out.")
        inner = [] if isinstance(node, yaml.ScalarNode) else node.value
        nodes = chain.from_iterable(inner) if isinstance(node, yaml.MappingNode) else inner
        size = 1 + sum(self._sizes[each] for each in nodes)
        if size > limits.CONFIG_VALUES:
            what = "with its aliases written out, this has {} values"
            remedy = "Use fewer aliases, and name files by folder or pattern."
            raise limits.past_limit(place, what, size, limits.CONFIG_VALUES, remedy)
        return size

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else []:
            if not isinstance(key, yaml.ScalarNode):
                continue
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    problem=f'"{key.value}" is given twice', problem_mark=key.start_mark
                )
            seen.add(key.value)
        return super().construct_mapping(node, deep)


# A name such as 2027-01-02 is text, not a date.
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def load_config(path: Path) -> Config:
    text = read_text(path)
    if len(text) > limits.CONFIG_CHARACTERS:
        what, remedy = "it has {} characters", "Name the config here, and the corpus within it."
        raise limits.past_limit(path, what, len(text), limits.CONFIG_CHARACTERS, remedy)
    text = _SYNTAX_SPACE.sub(lambda spaces: " " * len(spaces[0]), text)
    try:
        values = _Loader(text, path).get_single_data()
    except UserError:
        raise
    # PyYAML lets the others through for a value that does not fit its tag, such as !!int x.
    except (yaml.YAMLError, ValueError, LookupError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f", line {mark.line + 1}" if mark else ""
        problem = limits.shown(str(getattr(error, "problem", error)).partition("\n")[0])
        raise UserError(
            f"{path}{place}: {problem}. A config is YAML: indent with "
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
    """Return the class of a key that has settings below it."""
    kinds = (field.annotation, *get_args(field.annotation))
    return next((k for k in kinds if isinstance(k, type) and issubclass(k, BaseModel)), None)


def _explain(error: ErrorDetails) -> str:
    key = ".".join(part for part in error["loc"] if isinstance(part, str))
    given = _REPR.repr(error["input"])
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
            return f'{key} is {given}, but may hold only letters, digits, "_", "." and "-".'
        case _:
            return f"{key} is {given}. {error['msg']}."


def _nearest_setting(key: str) -> str:
    """Suggest a near spelling in the same section, or else the same key in another."""
    section, _, name = key.rpartition(".")
    names = setting_names()
    siblings = [other.rpartition(".")[2] for other in names if other.rpartition(".")[0] == section]
    elsewhere = [f'"{other}"' for other in names if other.rpartition(".")[2] == name]
    if elsewhere:
        return f" Did you mean {' or '.join(elsewhere)}?"
    return suggestion(name, siblings) or f" Here you can set: {', '.join(siblings)}."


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
