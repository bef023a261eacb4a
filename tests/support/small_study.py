"""A user's study on synthetic files, with models small enough to run it several times."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import yaml

from genuslab.config.settings import Demo
from genuslab.demo import write_corpora

MARKUP = "<b>&amp; {x}"
RESULTS = "results/mine"


def configure(folder, **settings):
    (folder / "config.yaml").write_text(yaml.safe_dump({"name": "mine", **settings}))


def settings_of(folder):
    return yaml.safe_load((folder / "config.yaml").read_text())


def write_study(folder, encoder):
    demo = Demo(documents=300, period_words=8000)
    write_corpora(folder / "old.tsv", folder / f"{MARKUP}.tsv", folder / "planted", demo, seed=2)
    years = {"first_year": 1500, "last_year": 1699, "period_years": 100}
    configure(
        folder,
        historical={"files": ["old.tsv"]},
        modern={"files": [f"{MARKUP}.tsv"]},
        change=years | {"min_words": 5000, "seeds": 2},
        ndl={"permutations": 9},
        word2vec={"dimensions": 16, "epochs": 2},
        fasttext={"dimensions": 16, "epochs": 2, "buckets": 1000},
        instance_vectors={"windows": [3]},
        bert={"model": encoder, "windows": [], "contexts": ["paragraph"], "max_mentions": 300},
    )


def copy_study(source, target):
    """Its files and config, without its results."""
    return shutil.copytree(source, target, ignore=shutil.ignore_patterns("results", ".*", "*.xlsx"))


def all_tables(folder):
    return {path.name: path.read_bytes() for path in (folder / RESULTS / "tables").glob("*.tsv")}


def rules_in(done):
    return set(re.findall(r"^ *(?:local)?rule (\w+):", done.stdout + done.stderr, re.M)) - {"all"}


@contextmanager
def started(folder, *arguments):
    """A run in the background. At the end, all of its processes on this computer are killed."""
    command = [sys.executable, "-m", "genuslab", "run", "config.yaml", *arguments]
    with (folder / "background.log").open("w") as log:
        process = subprocess.Popen(
            command,
            cwd=folder,
            stdout=log,
            stderr=log,
            start_new_session=True,
            # What is started in the background would otherwise ignore Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait_until(condition, process):
    while not (outcome := condition()):
        assert process.poll() is None, "the run ended too early"
        time.sleep(0.02)
    return outcome
