"""What a run was made from. Files go by name and checksum, so that it can be passed on."""

import platform
import re
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any

from genuslab.config.settings import Config


def describe_run(
    config: Config, checksums: dict[str, str], models: dict[str, dict[str, str]]
) -> dict[str, Any]:
    needed = [
        re.split(r"[^\w-]", line)[0] for line in requires("genuslab") or [] if ";" not in line
    ]
    return {
        "config": _without_folders(config.model_dump(mode="json", exclude={"cache"})),
        "inputs": [{"file": Path(path).name, "sha256": sha} for path, sha in checksums.items()],
        "models": {
            role: {key: value for key, value in record.items() if key not in ("folder", "stamp")}
            for role, record in models.items()
        },
        "versions": {"python": platform.python_version()}
        | {package: version(package) for package in ["genuslab", *needed]},
    }


def _without_folders(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_folders(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without_folders(inner) for inner in value]
    return Path(value).name if isinstance(value, str) and Path(value).is_absolute() else value
