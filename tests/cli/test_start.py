"""A short command's time is mostly imports, so it must not load what it does not use."""

import os
import re

import pytest
from support import genuslab


@pytest.mark.parametrize(
    ("command", "used", "unused"),
    [
        ("--help", "typer", ["numpy", "pydantic"]),
        ("vectors neighbours vectors.txt a", "numpy", ["pandas", "scipy"]),
        ("evaluate similarity vectors.txt pairs.txt", "pandas", ["scipy.stats", "spacy"]),
        ("corpus pairs.txt --format text --tokens", "spacy", ["torch.nn"]),
    ],
)
def test_a_command_imports_only_what_it_needs(command, used, unused, tmp_path):
    (tmp_path / "vectors.txt").write_text("a 1 0\nb 1 1\nc 1 3\n")
    (tmp_path / "pairs.txt").write_text("a b 1\na c 2\nb c 3\n")
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = genuslab(*command.split(), cwd=tmp_path, env=environment)
    imported = re.findall(r"^import time:.*\| +(\S+)$", done.stderr, re.MULTILINE)
    assert any(name.startswith(used) for name in imported)
    assert not [name for name in imported if name.startswith(tuple(unused))]
