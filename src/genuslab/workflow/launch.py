"""Starting Snakemake for a config."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from genuslab.config.loading import load_config
from genuslab.errors import UserError
from genuslab.files.limits import machine_memory
from genuslab.json_files import write_by_content
from genuslab.progress import say
from genuslab.resources import SNAKEFILE
from genuslab.workflow import cluster
from genuslab.workflow.locks import alone
from genuslab.workflow.plan import Plan
from genuslab.workflow.relay import Relay

_DRY_RUN = re.compile(r"--dry-?run|-[pqrFk]*n[pqrFk]*")


def run_workflow(
    plan: Plan,
    config_file: Path,
    targets: Sequence[Path] = (),
    cores: int | None = None,
    profiles: Sequence[str] = (),
    snakemake_arguments: Sequence[str] = (),
) -> Path | None:
    """Bring the results, or only the `targets`, up to date. Returns the report, if it is so."""
    command = [*_command(plan, targets, cores, profiles), *snakemake_arguments]
    # Whoever passes arguments to Snakemake wants to hear its answer.
    brief = not snakemake_arguments
    if any(map(_DRY_RUN.fullmatch, snakemake_arguments)):
        _run(command, brief, plan)
        return None
    with alone(plan.lock, plan.results):
        _claim(plan, config_file)
        if plan.cluster_mark.exists():
            cluster.wait_for_jobs(plan.results)
            plan.cluster_mark.unlink()
        _run(command, brief, plan)
    for path in plan.left_over():
        say(f"{path} is left from an earlier config, and is no longer kept up to date.")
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


def _run(command: list[str], brief: bool, plan: Plan) -> None:
    relay, report_before = Relay(brief), _written(plan.report)
    # Ctrl-C reaches Snakemake too, which must be let to cancel its jobs.
    interrupt = signal.signal(signal.SIGINT, lambda *_: None)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as process:
        relay.pass_on(process.stderr or [])
    signal.signal(signal.SIGINT, interrupt)
    if process.returncode:
        status = relay.failed()
        if report_before and report_before == _written(plan.report):
            say(f"{plan.report} and its tables are those of an earlier run.")
        raise SystemExit(status)


def _written(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.exists() else None
