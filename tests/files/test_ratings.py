from genuslab.files import ratings


def test_missing_values_and_a_spreadsheets_sum_are_no_ratings(tmp_path):
    (tmp_path / "a.csv").write_text("word;change\nMagd;0,5\nWeib;NaN\nTotal;3\nSumme;3,5\n")
    assert ratings.read_ratings(tmp_path / "a.csv", ratings.CHANGE) == {"Magd": 0.5, "Total": 3}
