import csv
import json

import openpyxl
import pytest
from click.testing import CliRunner

from assistant.cli.analysis import analyse
from assistant.memory.analysis import count_words
from assistant.model.analysis import DEFAULT_WEIGHTS, Band
from assistant.model.errors import InputError
from assistant.store.library import Library
from assistant.workflow import analysis
from units import unit

STORED = ("Annual report", "The panel met twice.", "The duty rose by 5 points in all ports.")
LINES = {
    "Annual report": "101",
    "The panel met twice.": "100",
    "The duty rose by 7 points in all ports.": "95-99",
    "The duty rose by 5 points in some ports.": "85-94",
    "The panel met once.": "75-84",
    "The committee met once.": "50-74",
    "Nothing like it.": "new",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Library.open() as library:
        library.add("Main", map(unit, STORED))
    (tmp_path / "first.txt").write_text("\n".join([*LINES, "Nothing like it."]))
    (tmp_path / "=second.txt").write_text("The panel met once.\nThe panel met twice.")
    common = ["--from", "en", "--to", "fr", "--lines"]
    return lambda *more: CliRunner().invoke(analyse, [*common, *more], catch_exceptions=False)


def test_words_fall_in_the_band_of_their_best_match(run):
    first, second = map(json.loads, run("first.txt", "=second.txt", "--json").stdout.splitlines())
    expected = {band: len(line.split()) for line, band in LINES.items()} | {"repetitions": 3}
    assert {band: found["words"] for band, found in first["bands"].items()} == expected
    assert (first["segments"], first["words"]) == (8, sum(expected.values()))
    assert {band for band, found in second["bands"].items() if found["words"]} == {
        "repetitions",
        "100",
    }


def test_weights_are_remembered_and_can_be_overridden(run):
    analysis.save_weights({**DEFAULT_WEIGHTS, Band.FROM_75: 50})
    assert json.loads(run("=second.txt", "--weight", "100=0", "--json").stdout)["weighted"] == 2
    assert analysis.load_weights()[Band.EXACT] == DEFAULT_WEIGHTS[Band.EXACT]


def test_a_spreadsheet_has_totals_and_keeps_names_as_text(run, tmp_path):
    assert "All documents" in run("first.txt", "=second.txt", "-o", "out.xlsx").stdout
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    totals = [(row[0], row[3]) for row in sheet.values if row[1] == "total"]
    assert totals == [("first.txt", 38), ("=second.txt", 8), ("All documents", 46)]
    assert {box.data_type for box in sheet["A"]} == {"s"}
    run("=second.txt", "-o", "out.csv")
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert rows[-1] == ["'=second.txt", "total", "2", "8", "", "4.0"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "out.pdf"], "End it in"),
        (["-o", "first.txt"], "is an input"),
        (["--weight", "new=101"], "not a weight"),
        (["missing.txt", "-o", "out.csv"], "cannot be read"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(run, tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        run("first.txt", *arguments)
    assert not list(tmp_path.glob("out*"))


def test_damaged_weights_are_named(run, home):
    (home / "weights.json").write_text('{"new": "all"}')
    with pytest.raises(InputError, match=r"weights\.json is damaged"):
        run("first.txt")


@pytest.mark.parametrize(
    ("text", "count"), [("L’accord — un 30-day délai !", 4), ("会議を開く。", 5), ("* * *", 0)]
)
def test_words_are_counted_as_they_are_paid_for(text, count):
    assert count_words(text) == count
