"""Snakemake's logger for `genuslab run`, which tells the progress and why a job failed.

Snakemake finds a logger by the name of its package, so this cannot stand within genuslab's.
"""

import logging
import re
from pathlib import Path
from typing import Any

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from genuslab.errors import ERROR_PREFIX, FAILURE_PREFIX
from genuslab.progress import say

# SLURM's plugin has no events for these, only words.
_SUBMITTED = re.compile(r"SLURM jobid (\w+) .*slurm_logs/(?:rule|group)_(.*)/\w+\.log")
_ENDED_BY_SLURM = re.compile(r"SLURM-job '(\w+)' failed.*status is: '(?!FAILED)(\w+)'")
_NOT_SUBMITTED = re.compile(r"SLURM sbatch failed\. The error message was '(.*)")


class LogHandler(LogHandlerBase):  # type: ignore[misc]
    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __post_init__(self) -> None:
        self._failed: set[Any] = set()
        self._explained = False
        self._errors: list[str] = []
        """These are Snakemake's own words, which are shown only if there are no better."""

    def emit(self, record: logging.LogRecord) -> None:
        told, text = vars(record), record.getMessage()
        match told.get("event"):
            case LogEvent.PROGRESS:
                say(f"{told['done']} of {told['total']} steps done")
                self._explained |= told["done"] == told["total"]
            case LogEvent.JOB_INFO if told["jobid"] in self._failed:
                say(f"Trying {told['rule_name']} again, with more memory and time.")
            case LogEvent.JOB_ERROR:
                self._failed.add(told["jobid"])
                self._errors.append(f"{text}. {told['rule_msg'] or ''}")
                for cause in _causes(told["rule_msg"] or "", told["log"]):
                    self._explained = True
                    say(cause)
            case _ if record.levelno >= logging.ERROR:
                self._errors.append(text)
            case None if submitted := _SUBMITTED.search(text):
                say(f"Submitted SLURM job {submitted[1]}: {submitted[2]}")
            case None if record.levelno == logging.WARNING or text == NOTHING_TO_BE_DONE_MSG:
                say(text)

    def close(self) -> None:
        if self._errors and not self._explained:
            say("\n".join(self._errors))
        self._errors = []
        super().close()


def _causes(message: str, logs: list[str]) -> list[str]:
    """Say why a job failed: in SLURM's words, or in its own, which a cluster keeps in its log."""
    if ended := _ENDED_BY_SLURM.search(message):
        return [
            f"{FAILURE_PREFIX}SLURM ended job {ended[1]} with {ended[2]}. docs/cluster.md says "
            "how to give a step more memory or time."
        ]
    if refused := _NOT_SUBMITTED.search(message):
        return [
            f"{ERROR_PREFIX}SLURM refused a job: {refused[1].rstrip('.').rstrip(chr(39))}. "
            "docs/cluster.md says how to set the account, partition, memory and time."
        ]
    texts = [Path(log).read_text("utf-8", "replace") for log in logs if Path(log).is_file()]
    lines = "\n".join(texts).splitlines()
    return [line for line in lines if line.startswith((ERROR_PREFIX, FAILURE_PREFIX))]
