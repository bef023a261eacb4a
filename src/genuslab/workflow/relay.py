"""Passing on Snakemake's output, with a failed job's own message in place of Snakemake's."""

import errno
import os
import re
from collections.abc import Iterable

from genuslab.errors import ERROR_PREFIX, FAILURE_PREFIX, no_room
from genuslab.progress import say

# Snakemake's --quiet would also drop the logs of a cluster's failed jobs.
_ROUTINE = re.compile(
    r"Assuming |Building DAG|Using (shell|profile)|Provided |Rules claiming|Select jobs|Execute \d|"
    r"Conda environments: ignored|Finished jobid|Complete log|Job stats|job +count|-+  -+$|"
    r"\w+ +\d+$|\[.*\]$|$|Used \S+ processor|Removing output|Cleaning up SLURM|SLURM run ID|"
    r"No (SLURM )?account|Unable to guess|host: |(local)?rule \w+:$|\[.*\] Group job |"
    r"SNAKEMAKE$|=+$|  "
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
        self._last = ""

    def pass_on(self, lines: Iterable[str]) -> None:
        for line in (line.rstrip("\n") for line in lines):
            if message := _message(line):
                self._held_back = self._held_back or []
                if message not in self._messages:
                    self._messages.append(message)
                    self._say(message)
            elif _RETRY.match(line):
                self._say("Trying that job again, with more memory and time.")
                # More of both cannot mend a mistake in the input.
                self._messages, self._held_back = self._mistakes(), None
            elif self._held_back is None and _TROUBLE.match(line):
                self._held_back = [line]
            elif self._held_back is not None and not _GOING_ON.match(line):
                self._held_back.append(line)
            elif not self._brief:
                self._say(line)
            elif not _ROUTINE.match(line):
                self._say(_SUBMITTED.sub(r"Submitted SLURM job \1: \2", line))

    def failed(self) -> int:
        """End with the cause, in Snakemake's words if there are no better. Returns the status."""
        if self._last not in self._messages:
            say("\n".join(self._messages or self._held_back or ["Snakemake was stopped."]))
        return 2 if self._mistakes() else 1

    def _mistakes(self) -> list[str]:
        return [line for line in self._messages if line.startswith(ERROR_PREFIX)]

    def _say(self, line: str) -> None:
        say(line)
        self._last = line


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
            "docs/cluster.md says how to set the account, partition, memory and time."
        )
    return None
