"""CSV."""

import csv
import io

import numpy as np

from explorer import MDP, World, compare
from explorer.files import spreadsheet

HOSTILE = MDP.from_rows([("=1+1", r"@a_b \input{x} 5%", None, 1, -2)])


def rows_of(runs):
    return list(csv.reader(io.StringIO(b"".join(spreadsheet.iterations_csv(runs)).decode("utf-8-sig"))))


def test_csv_holds_every_iteration_exactly():
    runs = compare(World.from_text(".#\n.T"))
    heading, *rows = rows_of(runs)
    assert heading == ["algorithm", "k", "error", "quantity", "r1c1", "r2c1", "r2c2"]
    assert len(rows) == 2 * sum(run.iterations + 1 for run in runs.values())
    for algorithm, k, error, _, *values in rows[::2]:
        expected = runs[algorithm].values(int(k))
        assert list(map(float, values)) == expected[~np.isnan(expected)].tolist()
        assert float(error) == runs[algorithm].errors[int(k)]
    assert rows[-1][3:] == ["action", "down", "right", "stay"]


def test_a_thinned_csv_keeps_the_last_iteration(monkeypatch):
    monkeypatch.setattr(spreadsheet, "MOST_VALUES", 50)
    runs = compare(World.from_text(".T"))
    kept = [int(row[1]) for row in rows_of(runs)[1::2] if row[0] == "vi"]
    assert (kept[1], kept[-1]) == (spreadsheet.csv_stride(runs), runs["vi"].iterations)
    assert kept[1] > 1


def test_names_stay_text_in_csv():
    heading, *rows = rows_of(compare(HOSTILE))
    assert (heading[-1], rows[-1][-1], rows[-2][-1]) == ("'=1+1", r"'@a_b \input{x} 5%", "-2.0")
