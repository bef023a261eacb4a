"""Whatever stops a run, the same command finishes it. GENUSLAB_KILL_EVERY_STEP=1 is thorough."""

import http.server
import json
import logging
import os
import resource
import signal
import subprocess
import sys
import threading
from pathlib import Path

import psutil
import pytest
from snakemake_interface_logger_plugins.common import LogEvent
from support import genuslab
from support.small_study import (
    RESULTS,
    all_tables,
    configure,
    copy_study,
    settings_of,
    started,
    wait_until,
)

from snakemake_logger_plugin_genuslab import LogHandler


@pytest.fixture
def flaky_server(undisturbed):
    """Breaks off its first answer halfway."""
    content, answers = (undisturbed / "old.tsv").read_bytes(), []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content if answers else content[: len(content) // 2])
            answers.append(self.path)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/old.tsv"
        server.shutdown()


def job_of(run):
    """The process of the step that is running, and the step's name."""
    for child in psutil.Process(run.pid).children(recursive=True):
        try:
            command = child.cmdline()
        except psutil.Error:
            continue
        if command[2:4] == ["genuslab", "step"]:
            return child, Path(command[4]).stem.partition("-")[0]
    return None, None


def work_files(folder):
    names = (Path(root, name) for root, _, files in os.walk(folder / RESULTS) for name in files)
    return {path for path in names if path.parent.name not in ("logs", "configs", "inputs")}


def kill_while_writing(folder, steps):
    """Kill all of a run as soon as one of these steps has begun a file. Returns that step."""
    with started(folder, "--cores", "1") as run:
        step = wait_until(lambda: {job_of(run)[1]} & steps, run).pop()
        before = work_files(folder)
        wait_until(lambda: work_files(folder) - before or job_of(run)[1] != step, run)
    return step


@pytest.mark.whole_run
def test_a_run_survives_faults_and_gives_the_same_tables(
    undisturbed, flaky_server, pipeline, tmp_path
):
    folder = copy_study(undisturbed, tmp_path / "meine Übung")
    own = {"historical": {"files": [flaky_server]}, "cache": "cache", "spacy_model": str(pipeline)}
    configure(folder, **settings_of(folder) | own)

    def run(status=0, **options):
        return genuslab("run", "config.yaml", "--cores", 1, cwd=folder, status=status, **options)

    assert "could not be downloaded" in run(2).stderr.splitlines()[-1]

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    full = run(2, preexec_fn=small_disk).stderr
    assert "Make room, and run the same command again" in full.splitlines()[-1]
    assert "Error in rule" not in full

    steps = {"tokenise", "train_period"}
    if os.environ.get("GENUSLAB_KILL_EVERY_STEP"):
        logs = (undisturbed / RESULTS / "logs").glob("*.log")
        steps = {log.stem.partition("-")[0] for log in logs if "fetch" not in log.stem}
    while steps:
        steps.remove(kill_while_writing(folder, steps))

    with started(folder, "--cores", "1") as first:
        job = wait_until(lambda: job_of(first)[0], first)
        job.suspend()
        assert "Another run is at work in results/mine" in run(2).stderr
        job.kill()
        assert first.wait() == 1
    assert "A job was killed" in (folder / "background.log").read_text().splitlines()[-1]

    with started(folder, "--cores", "1") as first:
        orphan = wait_until(lambda: job_of(first)[0], first)
        wait_until(lambda: any(each.path.endswith("/lock") for each in orphan.open_files()), first)
        orphan.suspend()
        for process in (first, *psutil.Process(first.pid).children()):
            process.send_signal(signal.SIGKILL)
        with started(folder, "--cores", "1") as second:
            wait_until(lambda: "Waiting for" in (folder / "background.log").read_text(), second)
            orphan.kill()
            assert second.wait() == 0

    ours, expected = all_tables(folder), all_tables(undisturbed)
    assert ours.pop("downloads.tsv") != expected.pop("downloads.tsv")
    assert ours == expected

    # Ctrl-C while the next report is written leaves this one, and a sheet beside its tables.
    (folder / RESULTS / "tables" / "anna.xlsx").write_text("labels")
    before = (
        {path: path.read_bytes() for path in (folder / RESULTS).glob("*.*")},
        all_tables(folder),
    )
    configure(folder, **settings_of(folder) | {"report": {"sentences": False}})
    with started(folder, "--cores", "1") as first:
        wait_until(
            lambda: (
                (folder / RESULTS / "work/report/tables/columns.tsv").exists() and job_of(first)[0]
            ),
            first,
        )
        os.killpg(first.pid, signal.SIGINT)
        assert first.wait() == 130
    *_, stopped, kept = (folder / "background.log").read_text().splitlines()
    assert (stopped[:8], kept[-29:]) == ("Stopped.", " are those of an earlier run.")
    assert before == ({path: path.read_bytes() for path in before[0]}, all_tables(folder))
    run()
    assert "mentions.tsv" not in all_tables(folder)
    assert (folder / RESULTS / "tables" / "anna.xlsx").read_text() == "labels"


@pytest.mark.parametrize(
    ("message", "logged", "shown"),
    [
        ("SLURM-job '7' failed, SLURM status is: 'TIMEOUT'.", "", "SLURM ended job 7 with TIMEOUT"),
        ("SLURM sbatch failed. The error message was 'No account'.", "", "a job: No account."),
        ("SLURM-job '7' failed, SLURM status is: 'FAILED'.", "genuslab: error: Ours.", "Ours."),
        ("Something that only Snakemake knows.", "Tokenising", "only Snakemake knows"),
    ],
)
def test_snakemakes_account_is_shown_only_if_there_is_no_better(
    capsys, tmp_path, message, logged, shown
):
    (tmp_path / "ndl.log").write_text(logged)
    told = {
        "event": LogEvent.JOB_ERROR,
        "jobid": 1,
        "rule_msg": message,
        "log": [tmp_path / "ndl.log"],
    }
    handler = LogHandler(None, None)
    handler.emit(
        logging.makeLogRecord(told | {"msg": "Error in rule ndl", "levelno": logging.ERROR})
    )
    handler.close()
    [line] = capsys.readouterr().err.splitlines()
    assert shown in line


@pytest.mark.whole_run
def test_a_fault_in_a_step_is_named(tmp_path):
    (tmp_path / "sample").write_text("no parquet")
    files = {"shards": ".", "sample": "sample", "pipeline": ".", "marks": "marks"}
    call = {"function": "genuslab.studies.mentions.steps.mask_mentions", "doing": "Masking"}
    command = [sys.executable, "-m", "genuslab", "step", "mask_mentions"]
    told = json.dumps(call | {"files": files, "settings": {}})
    done = subprocess.run(command, input=told, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Masking ended with pyarrow" in done.stderr.splitlines()[-1]
