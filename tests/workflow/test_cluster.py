"""A whole run on real SLURM, whose jobs have no network. This file is also the script run there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, genuslab
from support.small_study import RESULTS, all_tables, configure, copy_study, started, wait_until

pytestmark = pytest.mark.whole_run


LOCAL_SLURM = ROOT.parent / "shared" / "tools" / "local-slurm"
# The test cluster has two cores, and no accounting database.
PROFILE = """
cores: 2
retries: 1
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 2
"""
OPTIONS = ["--profile", "slurm", "--profile", "site"]


def squeue(*options):
    command = ["squeue", "--noheader", *options]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def on_the_cluster(folder):
    """Kill a run while it has jobs, and start it again."""
    with started(folder, *OPTIONS) as first:
        wait_until(lambda: list((folder / RESULTS / "logs").glob("tokenise*.log")), first)
        jobs = squeue("--format=%i", "--states=running")
        subprocess.run(["scontrol", "suspend", ",".join(jobs)], check=True)
    with started(folder, *OPTIONS) as second:
        wait_until(lambda: "Waiting for" in (folder / "background.log").read_text(), second)
        assert not list((folder / RESULTS / "logs").glob("select*"))
        subprocess.run(["scontrol", "resume", ",".join(jobs)], check=True)
        assert second.wait() == 0, (folder / "background.log").read_text()
    print(*squeue("--states=all", "--format=%k %m %l"), sep="\n")

    bad = folder / "bad"
    bad.mkdir()
    (bad / "a.tsv").write_text("year\ttext\nbald\tEs war.")
    configure(bad, historical={"files": "a.tsv"})
    (bad / "site").symlink_to(folder / "site")
    done = genuslab("run", "config.yaml", *OPTIONS, cwd=bad, status=2)
    assert 'line 2: "bald" is not one year' in done.stderr.splitlines()[-1]
    print(*squeue("--states=failed", "--format=failed %m %l"), sep="\n")


@pytest.mark.skipif(
    not (LOCAL_SLURM.exists() and shutil.which("slurmctld") and os.geteuid() == 0),
    reason="needs ../shared/tools/local-slurm, Debian's SLURM packages and root",
)
def test_slurm_gives_the_tables_of_a_local_run(undisturbed, tmp_path):
    folder = copy_study(undisturbed, tmp_path / "meine Übung")
    (folder / "site").mkdir()
    (folder / "site" / "config.yaml").write_text(PROFILE)
    path = os.pathsep.join([str(ROOT / "tests"), *sys.path])
    command = [LOCAL_SLURM, "env", f"PYTHONPATH={path}", sys.executable, __file__, folder]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all_tables(folder) == all_tables(undisturbed)

    jobs = [line.split() for line in done.stdout.splitlines()]
    names = [name for name, *_ in jobs]
    assert sum(name.startswith("rule_train_period") for name in names) == 2
    assert sum(name.startswith("rule_encode") for name in names) == 2
    assert not [name for name in names if "fetch" in name or "rule_survey" in name]
    # The killed run's two jobs had left no record, so they ran again.
    assert sum(name.startswith("rule_tokenise") for name in names) == 4
    first, retry = sorted(
        (int(mb.rstrip("M")), time) for name, mb, time in jobs if name == "failed"
    )
    assert (retry[0], first[1], retry[1]) == (2 * first[0], "10:00", "20:00")


if __name__ == "__main__":
    on_the_cluster(Path(sys.argv[1]))
