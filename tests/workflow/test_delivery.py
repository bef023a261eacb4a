"""A run and `publish` replace and remove only what genuslab wrote."""

import os
import shutil

import pytest

from genuslab import UserError
from genuslab.workflow.delivery import PUBLIC_PAGE, deliver, is_incomplete, publish_run

REPORT = {
    "report.html": "<code>figures/map.svg</code> with sentences",
    PUBLIC_PAGE: "<code>figures/map.svg</code>",
    "provenance.json": "{}",
    "tables/columns.tsv": "table\ncolumns\nmentions\nlean\n",
    "tables/mentions.tsv": "sentences",
    "tables/lean.tsv": "1",
    "figures/map.svg": "<svg/>",
}
OWN = ["tables/anna.xlsx", "tables/mine.tsv", "tables/old/a.tsv", "figures/edited.svg", "notes.txt"]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return {name: folder / name for name in files}


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_text() for path in files}


@pytest.fixture
def run(tmp_path):
    deliver(write(tmp_path / "draft", REPORT), tmp_path / "run")
    return tmp_path / "run"


@pytest.mark.parametrize("recorded", [True, False])
def test_a_new_report_removes_the_old_tables_and_keeps_the_users(run, tmp_path, recorded):
    if not recorded:
        next(run.glob(".*.json")).unlink()
    write(run, dict.fromkeys(OWN, "mine"))
    later = {"report.html": "new", "tables/lean.tsv": "2"}
    deliver(write(tmp_path / "later", later), run)
    assert contents(run) == later | dict.fromkeys(OWN, "mine")


def test_a_table_that_the_user_edited_is_neither_replaced_nor_removed(run, tmp_path):
    write(run, {"tables/lean.tsv": "edited"})
    with pytest.raises(UserError, match=r"lean\.tsv is not as genuslab wrote it"):
        deliver(write(tmp_path / "draft", REPORT | {"report.html": "new"}), run)
    assert contents(run) == REPORT | {"tables/lean.tsv": "edited"}
    with pytest.raises(UserError, match="is not as the run wrote it"):
        publish_run(run, tmp_path / "copy")
    deliver(write(tmp_path / "draft", {"report.html": "new"}), run)
    assert contents(run) == {"report.html": "new", "tables/lean.tsv": "edited"}


def test_an_edited_table_is_kept_in_a_folder_without_the_record(run, tmp_path):
    next(run.glob(".*.json")).unlink()
    [edited] = write(run, {"tables/mentions.tsv": "my labels"}).values()
    os.utime(edited, (0, edited.stat().st_mtime + 3600))
    with pytest.raises(UserError, match=r"mentions\.tsv is not as genuslab wrote it"):
        deliver(write(tmp_path / "later", dict.fromkeys(REPORT, "new")), run)
    assert contents(run) == REPORT | {"tables/mentions.tsv": "my labels"}


def test_all_files_in_the_way_are_named_at_once_but_none_that_would_stay_the_same(tmp_path):
    write(tmp_path / "run", {"same.tsv": "1", "a.tsv": "mine", "b.tsv": "mine"})
    new = write(tmp_path / "draft", {"same.tsv": "1", "a.tsv": "2", "b.tsv": "3"})
    with pytest.raises(UserError, match=r"/a\.tsv is not .* The same holds for b\.tsv\.$"):
        deliver(new, tmp_path / "run")


def test_a_delivery_that_was_broken_off_can_be_done_again(run, tmp_path, monkeypatch):
    later, copy = write(tmp_path / "later", dict.fromkeys(REPORT, "new")), shutil.copyfile

    def interrupted(source, target):
        if source.name == "lean.tsv":
            raise KeyboardInterrupt
        return copy(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "copyfile", interrupted)
        deliver(later, run)
    assert contents(run).keys() == REPORT.keys()
    deliver(write(tmp_path / "third", dict.fromkeys(REPORT, "third")), run)
    assert set(contents(run).values()) == {"third"}


def test_a_missing_table_is_noticed(run):
    assert not is_incomplete(run)
    (run / "tables" / "lean.tsv").unlink()
    assert is_incomplete(run)


def test_publishing_again_keeps_the_users_files_and_copies_none(run, tmp_path):
    write(run, dict.fromkeys(OWN, "private"))
    publish_run(run, tmp_path / "copy")
    write(tmp_path / "copy", dict.fromkeys(OWN, "mine"))
    publish_run(run, tmp_path / "copy")
    public = {name: REPORT[name] for name in REPORT.keys() - {PUBLIC_PAGE, "tables/mentions.tsv"}}
    public["report.html"] = REPORT[PUBLIC_PAGE]
    assert contents(tmp_path / "copy") == public | dict.fromkeys(OWN, "mine")
