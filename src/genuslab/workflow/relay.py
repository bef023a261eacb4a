"""Passing on Snakemake's output, with a failed job's own message in place of Snakemake's."""

import errno
import os
import re
from collections.abc import Iterable

from genuslab.errors import ERROR_PREFIX, FAILURE_PREFIX, no_room
from genuslab.progress import say

# Snakemake cannot keep its count of finished steps and drop these.
_ROUTINE = re.compile(
    r"Assuming |Building DAG|Using (shell|profile)|Provided |Rules claiming|Select jobs|Execute \d|"
    r"Conda environments: ignored|Finished jobid|Complete log|Job stats|job +count|-+  -+$|"
    r"\w+ +\d+$|\[.*\]$|$|Used \S+ processor|Removing output|Cleaning up SLURM|SLURM run ID|"
    r"No (SLURM )?account|Unable to guess"
)
_TROUBLE = re.compile(r"Error in (rule|group)|RuleException|WorkflowError|Traceback \(|Error: ")
_GOING_ON = re.compile(r"[\w -]+: \d+%$|\d+ of \d+ steps")
_SUBMITTED = re.compile(
    r"Job .* with SLURM jobid (\w+) .*slurm_logs/(?:rule|group)_(.*)/\w+\.log\)\."
)
_RETRY = re.compile(r"Trying to restart job")
_ENDED_BY_SLURM = re.compile(r"SLURM-job '(\w+)' failed.*status is: '(?!FAILED)(\w+)'")
_NOT_SUBMITTED = re.compile(r"SLURM sbatch failed\. The error message was '(.*)")
_FULL = re.compile("|".join(os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT)))


class Relay:
    def __init__(self, brief: bool) -> None:
        self._brief = brief
        self._messages: list[str] = []
        self._held_back: list[str] | None = None

    def pass_on(self, lines: Iterable[str]) -> None:
        for line in (line.rstrip("\n") for line in lines):
            if message := _message(line):
                self._held_back = self._held_back or []
                if message not in self._messages:
                    self._messages.append(message)
                    say(message)
            elif _RETRY.match(line):
                say("Trying that job again, with more memory and time.")
                self._messages, self._held_back = [], None
            elif self._held_back is None and _TROUBLE.match(line):
                self._held_back = [line]
            elif self._held_back is not None and not _GOING_ON.match(line):
                self._held_back.append(line)
            elif not (self._brief and _ROUTINE.match(line)):
                say(_SUBMITTED.sub(r"Submitted SLURM job \1: \2", line) if self._brief else line)

    def failed(self) -> int:
        """The exit status. Snakemake's account is shown if there is no better one."""
        if not self._messages:
            say("\n".join(self._held_back or ["Snakemake was stopped."]))
        return 2 if any(line.startswith(ERROR_PREFIX) for line in self._messages) else 1


def _message(line: str) -> str | None:
    if line.startswith((ERROR_PREFIX, FAILURE_PREFIX)):
        return line
    if full := _FULL.search(line):
        return f"{ERROR_PREFIX}{no_room(full[0])}"
    if ended := _ENDED_BY_SLURM.search(line):
        return (
            f"{FAILURE_PREFIX}SLURM ended job {ended[1]} with {ended[2]}. docs/cluster.md says "
            "how to give a step more memory or time."
        )
    if refused := _NOT_SUBMITTED.search(line):
        return (
            f"{ERROR_PREFIX}SLURM refused a job: {refused[1].rstrip('.').rstrip(chr(39))}. "
            "docs/cluster.md says how to name an account and a partition."
        )
    return None
