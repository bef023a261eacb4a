"""What a run on SLURM needs beyond the profile."""

import hashlib
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from genuslab.errors import UserError
from genuslab.progress import say
from genuslab.resources import PROFILES

SECONDS_BETWEEN_LOOKS = 10


def profile_path(profile: str) -> str:
    """Return the folder of our SLURM profile. Any other name is left for Snakemake to find."""
    if profile != "slurm":
        return profile
    if not shutil.which("sbatch"):
        raise UserError("--profile slurm needs SLURM's sbatch. Run this on a cluster's login node.")
    if shlex.quote(sys.executable) != sys.executable:
        raise UserError(
            f"Snakemake cannot start {sys.executable} in a SLURM job. Install genuslab in a folder "
            "whose path has no spaces, umlauts or brackets. Corpora and results may be anywhere."
        )
    return str(PROFILES / profile)


def job_prefix(results: Path) -> str:
    """Return the start of the names of all jobs that write to this folder."""
    return "genuslab-" + hashlib.sha256(bytes(results.resolve())).hexdigest()[:12]


def wait_for_jobs(results: Path) -> None:
    """Wait for a killed run's jobs, which stay in the queue and would write into these results."""
    if jobs := _queued(results):
        say(
            f"Waiting for {len(jobs)} SLURM jobs of an earlier run. To end them now: "
            f"scancel {' '.join(jobs)}"
        )
        while _queued(results):
            time.sleep(SECONDS_BETWEEN_LOOKS)


def _queued(results: Path) -> list[str]:
    if not shutil.which("squeue"):  # the results were copied to another computer
        return []
    command = ["squeue", "--all", "--noheader", "--format=%i %j"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise UserError(
            f"squeue cannot tell whether jobs of an earlier run are left: {done.stderr.strip()}. "
            "Try again when it answers."
        )
    prefix = job_prefix(results)
    return [line.split()[0] for line in done.stdout.splitlines() if f" {prefix}" in line]
