"""What does not fit into a workbook."""

import openpyxl
import pandas as pd
import pytest

from sim.report.sheets.workbook import write_workbook
from tests.report.bare import bare_report


@pytest.fixture(scope="module")
def report(small_run):
    return bare_report(small_run().manifest.series[0])


@pytest.mark.parametrize(
    ("text", "fits"),
    [("a" * 32_767, True), ("a" * 32_768, False), ("🐟" * 16_383, True), ("a" + "🐟" * 16_384, False)],
    ids=["full", "over", "full-of-emoji", "over-in-utf-16"],
)
def test_a_text_is_whole_or_else_marked_and_noted(tmp_path, report, text, fits):
    notes = write_workbook(tmp_path / "book.xlsx", report, {"variants": [pd.DataFrame({"tiles": [text, "next"]})]})
    book = openpyxl.load_workbook(tmp_path / "book.xlsx")
    cell = book["variants"]["A2"].value
    assert len(cell.encode("utf-16-le")) <= 2 * 32_767
    assert book["variants"]["A3"].value == "next"
    if fits:
        assert (cell, notes) == (text, [])
    else:
        assert cell.endswith("[cut]") and text.startswith(cell.removesuffix("[cut]"))
        assert notes == [book["notes"]["A1"].value] and "variants.csv" in notes[0]


def test_columns_beyond_a_sheet_are_noted(tmp_path, report, monkeypatch):
    monkeypatch.setattr("sim.report.sheets.spreadsheets.SHEET_COLUMNS", 2)
    (note,) = write_workbook(tmp_path / "book.xlsx", report, {"wide": [pd.DataFrame({"a": [1], "b": [2], "c": [3]})]})
    assert "first 2 columns" in note
