"""Running one step, as a rule's command does."""

import argparse
import inspect
import json
import os
import resource
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import validate_call

from genuslab.progress import say


def run_step(parameter: str, arguments: list[str]) -> None:
    """`parameter` comes from `Plan.step`. `arguments` name the files: `--shards A B --tables C`."""
    # Snakemake limits the other libraries' threads, but not numba's.
    if threads := os.environ.get("OMP_NUM_THREADS"):
        os.environ["NUMBA_NUM_THREADS"] = threads
    call = json.loads(parameter)
    run, settings = import_module(f"genuslab.workflow.steps.{call['step']}").run, call["settings"]

    parser = argparse.ArgumentParser(prog=f"genuslab step {call['step']}")
    for name, declared in inspect.signature(run).parameters.items():
        if name not in settings:
            many = declared.annotation == list[Path]
            parser.add_argument(f"--{name}", type=Path, nargs="*" if many else "?")
    files = vars(parser.parse_args(arguments))
    say(run.__doc__ + _detail(settings))
    validate_call(run)(**files, **settings)
    say(_usage())


def _usage() -> str:
    """Snakemake's benchmark files look only every 15 seconds, and so miss peaks."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"Used {usage.ru_utime + usage.ru_stime:.1f} processor seconds and {megabytes:.0f} MB"


def _detail(settings: dict[str, Any]) -> str:
    match settings:
        case {"period": period, "seeds": seeds}:
            return f": {period}, seed {', '.join(map(str, seeds))}"
        case {"part": part, "parts": parts}:
            return f": part {part + 1} of {parts}"
        case {"files": [path, *others]}:
            return f": {Path(path).name}" + (f" and {len(others)} more" if others else "")
    return ""
