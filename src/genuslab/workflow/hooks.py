"""What the Snakefile does around its rules, also when Snakemake is started directly."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

from snakemake_interface_executor_plugins.settings import SharedFSUsage

from genuslab.errors import FAILURE_PREFIX, UserError
from genuslab.workflow.locks import Holder, Lock
from genuslab.workflow.plan import Plan

_SHARDS = "GENUSLAB_SHARDS"
_KILLED = (
    f"{FAILURE_PREFIX}A job was killed, most often for lack of memory. Run the same command "
    "again, perhaps with fewer --cores. Finished steps are kept."
)


def shell_prefix(plan: Plan) -> str:
    """Makes `genuslab` in a rule this installation, whose path is no reason to rerun."""
    python, lock = shlex.quote(sys.executable), shlex.quote(str(plan.lock))
    prefix = (
        f'set -euo pipefail; genuslab() {{ GENUSLAB_LOCK={lock} {python} -m genuslab "$@" || '
        f'{{ status=$?; [ $status -ne 137 ] || echo "{_KILLED}"; return $status; }}; }}; '
    )
    return prefix.replace("{", "{{").replace("}", "}}")


def prepare(plan: Plan, workflow: Any) -> None:
    """In the Snakemake that schedules a run, and in each that it starts on a cluster's node."""
    if workflow.is_main_process:
        os.environ[_SHARDS] = plan.shards_stamp
        return
    # A job looks for the corpus files again, and must find those that its run found.
    if os.environ.get(_SHARDS, plan.shards_stamp) != plan.shards_stamp:
        raise UserError("Corpus files were added or removed during the run. Start it again.")
    # A job that outlives a killed run would clear its mark as unfinished, but leave no record of
    # its settings. Its output would then pass for current ever after. The SLURM plugin does not
    # hand this setting on, so it cannot stand in the profile.
    workflow.storage_settings.shared_fs_usage = SharedFSUsage.all() - {SharedFSUsage.PERSISTENCE}


def begin(plan: Plan, workflow: Any) -> Lock:
    """Before the first job. The lock is held for as long as the caller keeps it."""
    lock = Lock(plan.lock)
    lock.wait_for(Holder.SNAKEMAKE)
    if workflow.non_local_exec:
        plan.cluster_mark.touch()
    # Snakemake marks a job as unfinished only once it has started it. After a kill in between,
    # that job's output would have neither mark nor record.
    for job in workflow.dag.needrun_jobs():
        if not any(Path(output).exists() for output in job.output):
            job.register()
    return lock
