"""Starting Snakemake for a config."""

import errno
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from genuslab.errors import ERROR_PREFIX, FAILURE_PREFIX, UserError, no_room
from genuslab.files.limits import machine_memory
from genuslab.json_files import write_by_content
from genuslab.progress import say
from genuslab.resources import SNAKEFILE
from genuslab.workflow import cluster
from genuslab.workflow.config_file import load_config
from genuslab.workflow.locks import alone
from genuslab.workflow.plan import Plan

_DRY_RUN = re.compile(r"--dry-?run|-[pqrFk]*n[pqrFk]*")
_NO_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT)]
INTERRUPTED = 130


def run_workflow(
    plan: Plan,
    config_file: Path,
    targets: Sequence[Path] = (),
    cores: int | None = None,
    profiles: Sequence[str] = (),
    snakemake_arguments: Sequence[str] = (),
) -> Path | None:
    """Bring the results, or only the `targets`, up to date. Return the report, if there is one."""
    command = [*_command(plan, targets, cores, profiles), *snakemake_arguments]
    # Whoever passes arguments to Snakemake wants to hear its own answer.
    command += [] if snakemake_arguments else ["--logger", "genuslab"]
    if any(map(_DRY_RUN.fullmatch, snakemake_arguments)):
        _run(command, plan)
        return None
    with alone(plan.lock, plan.results):
        _claim(plan, config_file)
        if plan.cluster_mark.exists():
            cluster.wait_for_jobs(plan.results)
            plan.cluster_mark.unlink()
        _run(command, plan)
    return plan.report if plan.report.exists() else None


def _command(
    plan: Plan, targets: Sequence[Path], cores: int | None, profiles: Sequence[str]
) -> list[str]:
    # Cluster jobs read this file hours later, so no other command may write over it.
    merged = write_by_content(plan.config.model_dump(mode="json"), plan.work / "configs")
    command = [sys.executable, "-m", "snakemake", *map(str, targets), "--configfile", str(merged)]
    for profile in profiles:
        command += ["--profile", cluster.profile_path(profile)]
    if not profiles:
        memory = machine_memory() // 2**20
        command += ["--resources", f"mem_mb={memory}", "--cores", str(cores or "all")]
    elif cores:
        command += ["--cores", str(cores)]
    command += ["--snakefile", str(SNAKEFILE), "--rerun-incomplete", "--nolock"]
    command += ["--scheduler", "greedy"]
    return [*command, "--slurm-jobname-prefix", cluster.job_prefix(plan.results)]


def _claim(plan: Plan, config_file: Path) -> None:
    """Refuse to replace the results of another config that has the same name."""
    record = plan.work / "config-file"
    other = Path(os.fsdecode(record.read_bytes())) if record.exists() else config_file
    theirs = plan.config
    if other.resolve() != config_file.resolve():
        with suppress(UserError):  # renamed or deleted since
            theirs = load_config(other)
    if theirs.name == plan.config.name and theirs != plan.config:
        raise UserError(
            f'{plan.results} holds the results of {other}, which also has "name: {theirs.name}". '
            f"Give {config_file} another name, or delete {record} to replace those results."
        )
    record.write_bytes(os.fsencode(config_file))


def _run(command: list[str], plan: Plan) -> None:
    report_before, interrupts = _written(plan.report), []
    # Ctrl-C reaches Snakemake too, which must be let to cancel its jobs.
    handler = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
    ) as run:
        causes, last = _pass_on(line.rstrip("\n") for line in run.stderr or [] if not interrupts)
    signal.signal(signal.SIGINT, handler)
    if not run.returncode:
        return
    mistakes = [line for line in causes if line.startswith(ERROR_PREFIX)]
    if interrupts:
        say("Stopped. Run the same command again to go on. Finished steps are kept.")
    elif causes and last not in (mistakes or causes):
        say("\n".join(mistakes or causes[-1:]))
    if report_before and report_before == _written(plan.report):
        say(f"{plan.report} and its tables are those of an earlier run.")
    raise SystemExit(INTERRUPTED if interrupts else 2 if mistakes else 1)


def _pass_on(lines: Iterable[str]) -> tuple[list[str], str]:
    """Show the lines, and each cause of a failure once. Return the causes and the last line."""
    causes, last = [], ""
    for line in lines:
        if not line.startswith(ERROR_PREFIX):
            line = next((ERROR_PREFIX + no_room(full) for full in _NO_ROOM if full in line), line)
        if line not in causes:
            say(last := line)
            causes += [line] * line.startswith((ERROR_PREFIX, FAILURE_PREFIX))
    return causes, last


def _written(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None
