"""Starting Snakemake for a config."""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from genuslab.config.settings import Config
from genuslab.errors import ERROR_PREFIX
from genuslab.json_files import write_json
from genuslab.resources import SNAKEFILE
from genuslab.workflow.plan import Plan

# Snakemake cannot keep its count of finished steps and drop these.
_ROUTINE = re.compile(
    r"Assuming |Building DAG|Using shell|Provided cores|Rules claiming|Select jobs|Execute \d|"
    r"Finished jobid|Complete log|Job stats|job +count|-+  -+$|\w+ +\d+$|\[.*\]$|$"
)
_PROGRESS = re.compile(r"[\w -]+: \d+%$")


def run_workflow(
    config: Config, cores: int | None, snakemake_arguments: list[str], targets: Sequence[Path] = ()
) -> Path:
    """Bring the run's results, or only the `targets`, up to date, and return the report's path."""
    plan = Plan(config)
    plan.work.mkdir(parents=True, exist_ok=True)
    merged = plan.work / "config.json"
    write_json(config.model_dump(mode="json"), merged)
    command = [sys.executable, "-m", "snakemake", *map(str, targets), "--configfile", str(merged)]
    # Whoever passes arguments to Snakemake wants to hear its answer.
    brief = not snakemake_arguments
    command += ["--quiet", "rules", "host"] if brief else []
    command += ["--snakefile", str(SNAKEFILE), "--cores", str(cores or "all"), "--rerun-incomplete"]
    _relay([*command, *snakemake_arguments], brief)
    return plan.report


def _relay(command: list[str], brief: bool) -> None:
    """Pass the messages on. After a job has named a user's mistake, Snakemake's are of no use."""
    mistakes: set[str] = set()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as process:
        for line in process.stderr or []:
            if line.startswith(ERROR_PREFIX):
                show = line not in mistakes
                mistakes.add(line)
            elif mistakes:
                show = bool(_PROGRESS.match(line))  # of jobs that are allowed to finish
            else:
                show = not (brief and _ROUTINE.match(line))
            if show:
                sys.stderr.write(line)
    if process.returncode:
        raise SystemExit(2 if mistakes else 1)
