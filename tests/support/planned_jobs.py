"""A run's jobs as Snakemake plans them, to be called here without starting a process for each."""

import json
import re
import shlex
import shutil
from contextlib import chdir
from graphlib import TopologicalSorter
from pathlib import Path

from support import genuslab

from genuslab.workflow.job import call_function


def planned_jobs(folder, **options):
    """Return each job's rule, call and log, in an order in which they can run."""
    arguments = "run", "config.yaml", "--", "--dry-run", "--printshellcmds"
    done = genuslab(*arguments, cwd=folder, **options)
    jobs, needs = {}, {}
    for block in re.split(r"(?m)^ *(?:local)?rule ", done.stdout + done.stderr):
        if command := re.search(r"printf %s .*", block):
            words = shlex.split(command[0])
            inputs, outputs = (re.search(f"{key}: (.*)", block)[1] for key in ("input", "output"))
            jobs[outputs] = block.partition(":")[0], json.loads(words[2]), words[-2]
            needs[outputs] = set(inputs.split(", "))
    before = {job: [each for each in jobs if needs[job] & set(each.split(", "))] for job in jobs}
    return [jobs[job] for job in TopologicalSorter(before).static_order()]


def run_here(jobs, folder):
    with chdir(folder):
        for part in Path().glob("results/*/work/*"):
            if part.is_dir() and part.name not in ("inputs", "configs"):
                shutil.rmtree(part)
        for _, call, _ in jobs:
            for paths in call["files"].values():
                for path in paths if isinstance(paths, list) else [paths]:
                    Path(path).parent.mkdir(parents=True, exist_ok=True)
            call_function(call)
