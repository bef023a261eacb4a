"""A step runs again when the code that computes its result changes, and only then."""

import shutil
from copy import deepcopy

import pytest

from genuslab.resources import PACKAGE
from genuslab.studies.declarations import declarations
from genuslab.workflow import fingerprint

CODE = {
    "steps.py": """
import genuslab.whole
import genuslab.aliased as other
from genuslab import module
from genuslab.errors import UserError
from genuslab.settings import Section
from .relative import near
from math import floor as rounded
from genuslab.whole import f as either


def step(settings: Section, unused=0):
    from genuslab.late import late

    if unused:
        remedy = "Try again."
        raise UserError(f"That is wrong. {remedy}")
    advice = f"Look at {unused}"
    say(f"Working. {advice}")
    warn("Take care")
    Reader().read(rounded(either()))
    tables = {name: declared(name) for name in ("periods", "targets")}
    return genuslab.whole.f() + other.f() + module.f() + near() + late() + settings.size


class Reader:
    def read(self, number):
        if warning := self.warning():
            say(warning)
        if number:
            raise self._mistake()

    def warning(self) -> str:
        return "Odd letters"

    def _mistake(self) -> UserError:
        return UserError("No text")


def unused():
    return "other step"
""",
    "whole.py": "def f():\n    return 1 + LIST\n\nLIST = ['role_nouns.txt']\nLIST.append('added')",
    "aliased.py": "def f():\n    return 2\n\ndef g():\n    return 'not called'",
    "module.py": "def f():\n    'Words.'\n    return 3  # comment",
    "relative.py": "def near():\n    raise Skipped('goes into a table')",
    "late.py": "def late():\n    return 5",
    "errors.py": "class UserError(Exception):\n    prefix = 'error'",
    "settings.py": """
def helper():
    return 6

class Base:
    def inherited(self):
        return 7

class Section(Base):
    given: int = 8

    @property
    def size(self):
        return helper()

    @model_validator(mode="after")
    def _check(self):
        return 9
""",
    "role_nouns.txt": "Lehrer",
}


def forget():
    for each in [*vars(fingerprint).values(), fingerprint._Module.named]:
        if hasattr(each, "cache_clear"):
            each.cache_clear()


@pytest.fixture
def checksum_of(tmp_path, monkeypatch):
    """Return the checksum of `step` in a package that has these files."""
    package = tmp_path / "genuslab"
    package.mkdir()
    shutil.copy(PACKAGE / "__init__.py", package)
    for name in "PACKAGE", "CONFIGS":
        monkeypatch.setattr(fingerprint, name, package)

    def checksum(files):
        for name, text in files.items():
            (package / name).write_text(text)
        forget()
        return fingerprint.code_checksum("genuslab.steps.step")

    yield checksum
    forget()


@pytest.mark.parametrize(
    ("words", "reruns"),
    [
        *[(f"return {n}", True) for n in (1, 2, 3, 5, 6, 7)],
        ("added", True),
        ("goes into a table", True),
        ("Lehrer", True),
        ("That is wrong", False),
        ("Try again", False),
        ("Working", False),
        *[(words, False) for words in ("Look at", "Take care", "Odd letters", "No text")],
        ("Words", False),
        ("comment", False),
        ("other step", False),
        ("not called", False),
        ("'error", False),
        # A step is given the value of a setting, so its default and its checks do not count.
        ("int = 8", False),
        ("return 9", False),
    ],
)
def test_what_counts(checksum_of, words, reruns):
    changed = {name: text.replace(words, f"{words}0") for name, text in CODE.items()}
    assert changed != CODE
    assert (checksum_of(changed) != checksum_of(CODE)) == reruns


@pytest.mark.parametrize(
    ("old", "new"), [("floor as", "ceil as"), ("whole import f as", "module import f as")]
)
def test_an_import_that_gives_a_name_another_meaning_counts(checksum_of, old, new):
    changed = CODE | {"steps.py": CODE["steps.py"].replace(old, new)}
    assert checksum_of(changed) != checksum_of(CODE)


def test_the_columns_count_of_a_table_that_is_named_by_a_variable(checksum_of, monkeypatch):
    before = checksum_of(CODE)
    changed = deepcopy(declarations())
    changed["periods"].columns["further"] = "a new column"
    monkeypatch.setattr(fingerprint, "declarations", lambda: changed)
    assert checksum_of(CODE) != before


def test_the_version_of_pandas_counts(checksum_of, monkeypatch):
    code = {"steps.py": "import pandas as pd\ndef step():\n    return pd.Series([1]).sample()"}
    before = checksum_of(code)
    monkeypatch.setattr(fingerprint, "version", lambda _: "99")
    assert checksum_of(code) != before


def test_masking_counts_the_bundled_noun_list(monkeypatch):
    read = []
    forget()
    monkeypatch.setattr(fingerprint, "file_checksum", lambda path: read.append(path.name) or "")
    fingerprint.code_checksum("genuslab.studies.mentions.steps.mask_mentions")
    forget()
    assert {"role_nouns.txt", "role_nouns.tsv", "names.tsv"} <= set(read)


def test_a_remembered_checksum_is_forgotten_when_the_code_changes(checksum_of, tmp_path):
    for files in CODE, CODE | {"late.py": "def late():\n    return 50"}, CODE:
        expected = checksum_of(files)
        assert fingerprint.remembered_checksum(tmp_path, "genuslab.steps.step") == expected
    assert len(list(tmp_path.glob("fingerprints/*"))) == 2
