"""results.csv, the workbook, the picture and the page's first screen, against the games and against each other."""

import math
import struct
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest

import sim
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.report.chart.picture import NARROW, chart_svg, picture_svg
from sim.report.results import Column, Figure, Results
from sim.report.sheets.workbook import write_workbook

METRICS = ["first_score", "turns_p50", "comeback_rate", "wipeout_rate", "standoff_rate"]
ODD_NAMES = ["5-3", "1.10", "=1+1", "{=A1}", "</text><script>alert(1)</script>", "鱼" * 200, "a\x07b"]


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    return sim.sweep(
        "retail",
        vary={"win.captures": [2, 3, 4], "fish.start": [2, 3]},
        goals=["turns=..14", "first_score=0.3..0.7"],
        games=60,
        bots="greedy",
        jobs=1,
        quiet=True,
        out=str(tmp_path_factory.mktemp("sweep") / "run"),
    )


@pytest.fixture
def odd(sweep):
    figures = [Estimate(0.5205, 0.0895, 0.6, 9), BLANK, Estimate(1, 0.9, math.inf, 9), *[Estimate(0, 0, 0, 9)] * 4]
    columns = [Column("variant", "Variant", ODD_NAMES), Column("x", "X", [Figure("first_score", e) for e in figures])]
    return replace(sweep.report, answer=[ODD_NAMES[3], ODD_NAMES[4]], results=Results(columns, 1))


def cells(sheet):
    return [list(row) for row in sheet.iter_rows(values_only=True)]


def test_the_columns_are_the_documented_ones_in_the_file_and_in_python(sweep):
    stored = pd.read_csv(sweep.folder / "results.csv")
    parts = ("", "_low", "_high", "_change", "_verdict")
    assert list(stored) == list(sweep.results)
    assert stored.columns[0] == "variant" and set(stored.columns[1:3]) == {"win.captures", "fish.start"}
    assert list(stored.columns[3:]) == [
        *("rank", "goal:turns=..14", "goal:first_score=0.3..0.7", "verdict"),
        *(metric + part for metric in [*METRICS, "turns"] for part in parts),
        *("games", "first_bot", "second_bot", "source", "changes"),
    ]
    assert stored["turns"].tolist() == pytest.approx(sweep.results["turns"].tolist())
    assert stored["standoff_rate"].isna().all()


def test_finalists_come_first_and_each_row_has_the_figures_of_its_own_games(sweep):
    results = sweep.results.set_index("variant")
    assert list(results["source"]) == sorted(results["source"]) and set(results["source"]) == {"confirmed", "screened"}
    assert results["rank"].iloc[0] == 1 and sorted(results["rank"]) == list(range(1, 8))
    for name, row in results.iterrows():
        stage = sweep.tables["confirm_games" if row["source"] == "confirmed" else "games"]
        games = stage[stage["variant"] == name]
        score = games["winner"].map({"first": 1, "draw": 0.5, "second": 0}).astype(float).mean()
        expected = len(games), score, games["turns"].mean()
        assert (row["games"], row["first_score"], row["turns"]) == pytest.approx(expected)
        outcome = "met" if row["turns_high"] <= 14 else "not met" if row["turns_low"] > 14 else "undecided"
        assert row["goal:turns=..14"] == outcome
    best = results.iloc[0]
    assert best["turns_change"] == pytest.approx(best["turns"] - results.loc["retail", "turns"])
    assert best["turns_verdict"] == "lower"


def test_the_workbook_opens_on_the_answer_and_the_table(sweep):
    book = openpyxl.load_workbook(sweep.folder / "report.xlsx")
    assert book.sheetnames == ["Results", "Grid", "Legend"] and book.active.title == "Results"
    sheet = book.active
    rows = cells(sheet)
    first = [row[0] for row in rows].index("Variant") + 1
    assert rows[1][0] == sweep.answer.splitlines()[0]
    assert [row[0] for row in rows[first:]] == list(sweep.results["variant"])
    assert sheet.freeze_panes == f"B{first + 1}"
    score = sheet.cell(first + 1, rows[first - 1].index("Value") + 1)
    assert (score.value, score.number_format) == (pytest.approx(sweep.results["first_score"][0]), "0.0%")
    shades = [
        cell.fill.fgColor.rgb
        for row in book["Grid"].iter_rows()
        for cell in row
        if cell.data_type == "n" and cell.value
    ]
    assert len(shades) == 6 and len(set(shades)) > 1


def test_names_stay_text_and_a_half_is_rounded_as_in_the_answer(odd, tmp_path):
    write_workbook(tmp_path / "book.xlsx", odd, {})
    sheet = openpyxl.load_workbook(tmp_path / "book.xlsx").active
    rows = list(sheet.iter_rows())[-len(ODD_NAMES) :]
    assert [(row[0].value, row[0].data_type) for row in rows[:-1]] == [(name, "s") for name in ODD_NAMES[:-1]]
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("{=A1}", "s")
    shown = [str((Decimal(str(cell.value)) * 100).quantize(Decimal("0.1"), ROUND_HALF_UP)) for cell in rows[0][1:3]]
    assert shown == [f"{0.5205 * 100:.1f}", f"{0.0895 * 100:.1f}"]


def test_xlsx_adds_the_detailed_tables_and_a_later_command_keeps_them(lbf, without_page, tmp_path):
    def sheets(flag=""):
        lbf(f"run retail --bots greedy --games 10 --out run {flag}")
        return openpyxl.load_workbook(tmp_path / "run" / "report.xlsx").sheetnames

    assert sheets() == ["Results", "Legend"]
    detailed = sheets("--xlsx")
    assert detailed[0] == "Results" and {"summary", "games"} <= set(detailed)
    assert sheets() == detailed


def texts_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_the_picture_stands_alone_and_quotes_no_screened_row(sweep):
    texts = texts_in((sweep.folder / "results.svg").read_text("utf-8"))
    whole = " ".join(texts)
    assert sweep.answer.splitlines()[0] in whole and "95% interval" in texts and "greedy" in whole
    scores = [text.rstrip("*") for text in texts]
    for row in sweep.results.itertuples():
        assert (row.variant in whole) == (row.source == "confirmed")
        assert row.source != "confirmed" or f"{row.first_score * 100:.1f}%" in scores


def test_any_name_and_any_figure_give_a_valid_picture(odd):
    for svg in (picture_svg(odd), chart_svg(odd, NARROW)):
        assert "5-3" in texts_in(svg)
        assert "<script" not in svg and "nan" not in svg and "inf" not in svg


def test_the_page_opens_on_the_answer_and_saves_its_files_offline(sweep, open_page, tmp_path):
    page = open_page(sweep.page.read_text("utf-8"), unfolded=False)
    assert page.inner_text(".headline") == sweep.answer.splitlines()[0]
    assert page.locator("svg[role=img]:visible").count() == page.locator("table:visible").count() == 1
    assert page.locator("#results tbody td:first-child").all_inner_texts() == list(sweep.results["variant"])

    def saved(name):
        with page.expect_download() as download:
            page.click(f"#save-{name}")
        assert download.value.suggested_filename == f"results.{name}"
        return download.value.path().read_bytes()

    assert saved("csv") == (sweep.folder / "results.csv").read_bytes()
    png, picture = saved("png"), ElementTree.parse(sweep.folder / "results.svg").getroot()
    assert png.startswith(b"\x89PNG") and len(png) > 30_000  # a blank one is far smaller
    assert struct.unpack(">II", png[16:24]) == (2 * int(picture.get("width")), 2 * int(picture.get("height")))


def test_a_link_into_a_fold_unfolds_it(sweep, open_page):
    page = open_page(sweep.page.read_text("utf-8"), unfolded=False)
    page.evaluate("location.hash = 'metric-turns'")
    page.wait_for_selector("#metric-turns", state="visible")
