"""Text stays text when Excel opens a table, and offsets stay right."""

import csv
import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from genuslab.files.tsv import write_rows, write_table


def read(file):
    return list(csv.reader(io.StringIO(file.getvalue()), delimiter="\t"))


def test_formulas_get_an_apostrophe_and_numbers_do_not():
    table = pd.DataFrame(
        {
            "word": ["=SUM(A1)", "-innen", "+49 Leute", "@anna", "a=b", "-1", None],
            "low": [-0.5, -float("inf"), -1e-9, 1234567.0, 0.25, None, 2],
            "used": True,
        }
    )
    write_table(table, file := io.StringIO())
    words, lows, used = zip(*read(file)[1:], strict=True)
    assert words == ("'=SUM(A1)", "'-innen", "'+49 Leute", "'@anna", "a=b", "-1", "")
    assert lows == ("-0.5", "-inf", "-1e-09", "1.23457e+06", "0.25", "", "2")
    assert set(used) == {"TRUE"}


@given(st.text("=+-@ \"\t\n'aä", max_size=4), st.text('=" \ta', max_size=3))
def test_offsets_still_find_the_mention(before, after):
    row = [f"{before}Lehrer{after}", len(before), len(before) + 6]
    write_rows(["sentence", "start", "end"], [row], file := io.StringIO())
    [(sentence, start, end)] = read(file)[1:]
    assert sentence[int(start) : int(end)] == "Lehrer"
    assert sentence[0] not in "=+-@\t"
