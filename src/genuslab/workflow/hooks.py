"""What the Snakefile does around its rules, also when Snakemake is started directly."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

from snakemake_interface_executor_plugins.settings import SharedFSUsage

from genuslab.annotation.judgement import among
from genuslab.config.models import MODELS
from genuslab.errors import FAILURE_PREFIX, UserError
from genuslab.json_files import read_json, replace_json
from genuslab.progress import say
from genuslab.workflow.delivery import is_incomplete
from genuslab.workflow.locks import Holder, Lock
from genuslab.workflow.plan import Plan

_SHARDS = "GENUSLAB_SHARDS"
_KILLED = (
    f"{FAILURE_PREFIX}A job was killed, most often for lack of memory. Run the same command "
    "again, perhaps with fewer --cores. Finished steps are kept."
)


def shell_prefix(plan: Plan) -> str:
    """Make `genuslab` in a rule this installation, whose path is no reason to rerun."""
    python, lock = shlex.quote(sys.executable), shlex.quote(str(plan.lock))
    prefix = (
        f'set -euo pipefail; genuslab() {{ GENUSLAB_LOCK={lock} {python} -m genuslab "$@" || '
        f'{{ status=$?; [ $status -ne 137 ] || echo "{_KILLED}"; return $status; }}; }}; '
    )
    return prefix.replace("{", "{{").replace("}", "}}")


def prepare(plan: Plan, workflow: Any) -> None:
    """Prepare the Snakemake that schedules a run, or one that it starts on a cluster's node."""
    if workflow.is_main_process:
        os.environ[_SHARDS] = plan.shards_stamp
        if "modern" in plan.corpora and plan.corpora["modern"].settings.max_documents:
            _note_labelled_documents(plan)
        if is_incomplete(plan.results):
            (plan.report_draft / "report.html").unlink(missing_ok=True)
        return
    # A job looks for the corpus files again, and must find those that its run found.
    if os.environ.get(_SHARDS, plan.shards_stamp) != plan.shards_stamp:
        raise UserError("Corpus files were added or removed during the run. Start it again.")
    # A job that outlives a killed run would clear its mark as unfinished, but leave no record of
    # its settings. Its output would then pass for current ever after. The SLURM plugin does not
    # hand this setting on, so it cannot stand in the profile.
    workflow.storage_settings.shared_fs_usage = SharedFSUsage.all() - {SharedFSUsage.PERSISTENCE}


def _note_labelled_documents(plan: Plan) -> None:
    """Write down which documents `max_documents` must not drop.

    The file gets a new date only if that changes the corpus, as all models are then trained again.
    """
    from genuslab.annotation.labels import labelled_documents
    from genuslab.corpus.selection import keeps_as_labelled

    path, labelled = plan.labelled_documents, labelled_documents(plan.sheets)
    before = path.stat() if path.exists() else None
    if not before or read_json(path) != labelled:
        replace_json(labelled, path)
        if before and keeps_as_labelled(path.with_name("selection.parquet"), among(labelled)):
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def note_left_over(plan: Plan, workflow: Any) -> None:
    """Name the saved vectors that this config no longer makes, as they may be out of date."""
    made = {Path(output) for job in workflow.dag.jobs for output in job.output}
    if plan.report_draft / "report.html" in made:
        saved = [*map(plan.vectors, MODELS), *sorted(plan.results.glob("vectors/*.tsv.gz"))]
        for path in [*saved, plan.results / "substitutes.npz"]:
            if path.exists() and path not in made:
                say(f"{path} is left from an earlier config, and is no longer kept up to date.")


def begin(plan: Plan, workflow: Any) -> Lock:
    """Get ready for the first job. The lock is held for as long as the caller keeps it."""
    lock = Lock(plan.lock)
    lock.wait_for(Holder.SNAKEMAKE)
    # The default scheduler starts a program that is built for Intel, which a new Mac cannot run.
    workflow.scheduler._job_selector = workflow.scheduler.job_selector_greedy
    if workflow.non_local_exec:
        plan.cluster_mark.touch()
    # Snakemake marks a job as unfinished only once it has started it. After a kill in between,
    # that job's output would have neither mark nor record.
    for job in workflow.dag.needrun_jobs():
        if not any(Path(output).exists() for output in job.output):
            job.register()
    return lock
