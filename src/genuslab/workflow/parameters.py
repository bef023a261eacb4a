"""How a rule calls its step: what the step is told, and what makes it run again."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from genuslab.resources import CONFIGS, PACKAGE
from genuslab.workflow.fingerprint import remembered_checksum
from genuslab.workflow.plan import Plan
from genuslab.workflow.user_files import UserFiles

STEP = "printf %s {params.call:q} | genuslab step {log:q} 2>&1 | tee {log:q} >&2"
"""This is the command of every rule. The call is not an argument, as it may be too long for one."""


def step_parameters(
    plan: Plan,
    function: str,
    doing: str,
    /,
    also_runs: Callable[[Any], Sequence[str]] = lambda _: (),
    also_reads: object = (),
    for_checks: dict[str, Any] | None = None,
    **settings: Any,
) -> dict[str, Callable[..., str]]:
    """Return the `params` of a rule that calls a function of genuslab.

    The function gets the rule's named inputs and outputs, and these settings. It can get settings
    in no other way, so none can change without a rerun. The user's files come as settings too:
    as inputs they would count by date, and Snakemake would read {} in their names as placeholders.

    Args:
        plan: Its `user_files` count by their checksums, wherever the settings name them.
        function: Its name below `genuslab`, such as `studies.bert.steps.encode`.
        doing: The words that tell the user of the step, such as `Tokenising`.
        also_runs: Given the wildcards, it names the code that the function imports by name.
        also_reads: Whatever else decides the result, though the function is not told it.
        for_checks: Arguments that can stop the step but change no result, and so rerun nothing.
        settings: The function's further arguments. One that is a function gets the wildcards.
    """
    function, known = f"genuslab.{function}", dict[Any, str]()

    def values(wildcards: Any) -> Any:
        own = {key: each(wildcards) if callable(each) else each for key, each in settings.items()}
        return to_jsonable_python(own)

    def fingerprint(wildcards: Any) -> str:
        # Snakemake asks again every second for each waiting job.
        if (key := tuple(wildcards.items())) not in known:
            told = _portable([values(wildcards), to_jsonable_python(also_reads)], plan.user_files)
            code = remembered_checksum(plan.config.cache, function, *also_runs(wildcards))
            known[key] = json.dumps([code, told])
        return known[key]

    # Snakemake reruns nothing for a parameter that is made from `input` or `output`.
    def call(wildcards: Any, input: Any, output: Any) -> str:
        files = dict([*input.items(), *output.items()])
        told = values(wildcards) | (for_checks or {})
        return json.dumps({"function": function, "doing": doing, "files": files, "settings": told})

    return {"fingerprint": fingerprint, "call": call}


def _portable(value: Any, user_files: UserFiles) -> Any:
    """Replace each path by what stays the same when the project moves, and add its checksum."""
    if isinstance(value, dict):
        return {key: _portable(inner, user_files) for key, inner in value.items()}
    if isinstance(value, list):
        return [_portable(inner, user_files) for inner in value]
    if not isinstance(value, str) or not (path := Path(value)).is_absolute():
        return value
    home = next((folder for folder in (CONFIGS, Path.cwd()) if path.is_relative_to(folder)), None)
    return [str(path.relative_to(home) if home else path), user_files.checksums.get(value)]


def model_code(wildcards: Any) -> list[str]:
    """Name the code of the model that a step trains. No other model's code counts for it."""
    return [f"genuslab.vectors.models.{wildcards.model}"]


def report_code(studies: Sequence[str]) -> list[str]:
    """Name the code of the studies' reports, which the last step imports by name."""
    folders = [name for name in studies if (PACKAGE / "studies" / name / "report.py").exists()]
    packages = [f"genuslab.studies.{name}" for name in studies]
    return [*packages, *(f"genuslab.studies.{name}.report" for name in folders)]


def report_templates() -> str:
    """Return one checksum for the templates, the style, the script and the tables' meanings."""
    files = [*(PACKAGE / "report" / "templates").iterdir()]
    files += [path for end in ("jinja", "yaml") for path in PACKAGE.glob(f"studies/**/*.{end}")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()
