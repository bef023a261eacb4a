"""Running one step, as a rule's command does."""

import inspect
import os
import resource
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import validate_call

from genuslab.config.section import as_list
from genuslab.errors import FAILURE_PREFIX, users_mistake
from genuslab.progress import say
from genuslab.workflow.locks import Holder, Lock


def run_step(log: Path, call: dict[str, Any]) -> None:
    """Run a step, whose messages go to `log`. `call` comes from `step_parameters`."""
    lock = Lock(Path(os.environ.get("GENUSLAB_LOCK", os.devnull)))
    lock.share(Holder.JOBS)
    _limit_threads()
    # Their bars would run into the other jobs' messages.
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    doing = call["doing"] + _detail(call["settings"])
    say(doing)
    try:
        call_function(call)
    except Exception as error:
        if users_mistake(error):
            raise
        traceback.print_exc()
        reason = traceback.format_exception_only(error)[0].strip().partition("\n")[0]
        say(
            f"{FAILURE_PREFIX}{doing} ended with {reason}. If it does so again, please report "
            f"it to genuslab's authors, with the file {log}."
        )
        raise SystemExit(1) from None
    say(_usage())


def call_function(call: dict[str, Any]) -> None:
    """Call a step's function with its settings, and with the rule's files that it takes."""
    module, _, own = call["function"].rpartition(".")
    function, files = getattr(import_module(module), own), {}
    for name, declared in inspect.signature(function).parameters.items():
        if name in call["files"]:
            # A rule leaves an input out by giving an empty list.
            paths = as_list(call["files"][name])
            files[name] = paths if declared.annotation == list[Path] else next(iter(paths), None)
    validate_call(function)(**files, **call["settings"])


def _limit_threads() -> None:
    """Give the job's threads to our own loops, as in the libraries they change last digits."""
    if threads := os.environ.get("OMP_NUM_THREADS"):  # Snakemake sets it
        os.environ["NUMBA_NUM_THREADS"] = threads
        for library in ("OMP", "OPENBLAS", "MKL", "RAYON"):
            os.environ[f"{library}_NUM_THREADS"] = "1"


def _usage() -> str:
    """Say what the job used. Snakemake's own record looks every 15 seconds, and misses peaks."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"Used {usage.ru_utime + usage.ru_stime:.1f} processor seconds and {megabytes:.0f} MB"


def _detail(settings: dict[str, Any]) -> str:
    match settings:
        case {"training": {"model": model}, "period": period, "seeds": seeds}:
            return f": {model}, {period}, seed {', '.join(map(str, seeds))}"
        case {"model": model} | {"training": {"model": model}}:
            return f": {Path(model).name}"
        case {"part": part, "parts": parts}:
            return f": part {part + 1} of {parts}"
        case {"files": [path, *others]}:
            return f": {Path(path).name}" + (f" and {len(others)} more" if others else "")
    return ""
