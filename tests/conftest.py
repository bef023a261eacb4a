import fcntl
import shutil

import pytest
from hypothesis import settings
from support import DATA, genuslab
from support.small_study import write_study

from genuslab.corpus.spacy_model import fetch_pipeline
from genuslab.corpus.tokenising import write_shard
from genuslab.resources import default_cache

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Files are dealt to three processes in this order, so that the long ones end together."""
    for item in items:
        if "undisturbed" in item.fixturenames:
            item.add_marker("whole_run")
    first = [
        f"test_{name}"
        for name in "cluster demo workflow faults small_corpora extending bert stats".split()
    ]
    items.sort(key=lambda item: [*first, item.path.stem].index(item.path.stem))


def pytest_runtest_setup(item):
    if item.get_closest_marker("real_data") and not DATA.is_dir():
        pytest.skip("the real corpora are not in ../shared/data")


@pytest.fixture(scope="session")
def pipeline():
    return fetch_pipeline("de_core_news_md", default_cache())


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    from support.tiny_bert import save_model

    return str(save_model(tmp_path_factory.mktemp("bert")))


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory, encoder, worker_id):
    """A copy of the small study and its results, which nothing changes. All processes share it."""
    base = tmp_path_factory.getbasetemp()
    base = base if worker_id == "master" else base.parent
    with (base / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (base / "undisturbed").exists():
            (base / "finished").mkdir()
            write_study(base / "finished", encoder)
            genuslab("run", "config.yaml", "--cores", 2, cwd=base / "finished")
            shutil.copytree(base / "finished", base / "undisturbed")
    return base / "undisturbed"


@pytest.fixture(scope="session")
def finished(undisturbed):
    """The run itself, for test_workflow.py alone."""
    return undisturbed.with_name("finished")


@pytest.fixture
def shard_of(tmp_path_factory):
    """Tokenise paragraphs, given as text or as (year, text), each a document."""

    def tokenise(paragraphs, pipeline=None):
        folder = tmp_path_factory.mktemp("shard")
        rows = [each if isinstance(each, tuple) else ("", each) for each in paragraphs]
        lines = [f"d{n}\t{year}\t{text}\n" for n, (year, text) in enumerate(rows)]
        (folder / "text.tsv").write_text("doc_id\tyear\ttext\n" + "".join(lines), "utf-8")
        write_shard([folder / "text.tsv"], folder, pipeline)
        return folder

    return tokenise
