"""Sheets as people save them. The games in them are made up."""

import io
import shutil
import statistics
import subprocess
import sys
from datetime import date, time, timedelta
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from sim.config import ConfigError, load
from sim.playtest_sheets import files, parse_sheet, reading
from sim.playtest_sheets.contradictions import checked, odd_paces
from sim.playtest_sheets.template import template_bytes
from tests.support import missing

ROWS = [
    ["first", "second", "winner", "turns", "minutes", "first_captures", "second_captures", "reason"],
    ["bot é", "NA", "bot é", 23, 12.5, 5, 2, "captures"],
    ["007", "bot é", "second", 30, 25.25, 1, 3, "wipeout"],
    ["bot é", "NA", "NA", 18, 9, 4, 5, None],
]
GAMES = [
    ("bot é", "NA", "first", 23, 12.5, 5, 2, "captures"),
    ("007", "bot é", "second", 30, 25.25, 1, 3, "wipeout"),
    ("bot é", "NA", "second", 18, 9, 4, 5, None),
]


def text(delimiter=","):
    return "".join(delimiter.join("" if cell is None else str(cell) for cell in row) + "\n" for row in ROWS)


def workbook(formats=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    book.save(file)
    return file.getvalue()


def calculated(rows, *merges):
    """A workbook whose formulas have results: each is a pair of its text and its result."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for merge in merges:
            sheet.merge_range(merge, None)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                sheet.write(row, column, *((cell[0], None, cell[1]) if isinstance(cell, tuple) else (cell,)))
    return file.getvalue()


def read(data, *worksheets, columns=()):
    return parse_sheet(data if isinstance(data, bytes) else data.encode(), "sheet", worksheets, columns)


def winners(data, *columns):
    return " ".join(entry.winner for entry in read(data, columns=columns).entries)


def games(data, *worksheets):
    return [tuple(getattr(entry, column) for column in ROWS[0]) for entry in read(data, *worksheets).entries]


def refusal(data, *worksheets, columns=()):
    with pytest.raises(ConfigError) as refused:
        read(data, *worksheets, columns=columns)
    return str(refused.value)


SAVED = {
    "clean": text(),
    "semicolons and decimal commas": text(";").replace(".", ","),
    "quoted decimal commas": text().replace("12.5", '"12,5"'),
    "tabs in UTF-16": text("\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": text().encode("utf-16-le"),
    "Windows-1252": text(";").encode("cp1252"),
    "a byte order mark": text().encode("utf-8-sig"),
    "old Mac lines": text().replace("\n", "\r"),
    "Excel's hint": "sep=;\n" + text(";"),
    "capitals": text().replace("winner", "WINNER").replace("first_captures", "First Captures").replace("wipe", "Wipe"),
    "a name in another case": text().replace("NA,bot é,", "NA,BOT É,"),
    "stray spaces": text(" ,\u00a0 "),
    "a title with commas": "Games, in May, by bots; a sample\n\n" + text(";"),
    "empty rows": text().replace("\n", "\n,,,,,,,\n\n"),
    "trailing delimiters": text().replace("\n", ",,\n"),
    "totals": text() + "Total,,3,71,46.75,10,10,\n",
    "totals without a label": text() + ",,,71,,10,10,\n",
    "a footer": text() + "Made by bots\n",
    "the header again": text().replace("\n007", "\n" + ",".join(ROWS[0]) + "\n007"),
    "times": text().replace("12.5", "12:30").replace("25.25", "25:15"),
    "times as Excel saves them": text().replace("12.5", "12:30:00").replace("25.25", "25:15:00"),
    "times with hours": text().replace("12.5", "0:12:30").replace("25.25", "00:25:15"),
    "units": text().replace("12.5", "12m30s").replace("25.25", "25.25 min").replace("23", "23 turns"),
    "a workbook": workbook(games=ROWS),
    "line ends in a workbook's cells": workbook(
        games=[[f"{cell}_x000D_" if cell else None for cell in row] for row in ROWS]
    ),
    "very many empty columns": text().replace("\n", "," * 16_000 + "\n"),
    "other worksheets": workbook(notes=[["winner"]], games=[["Title"], [], *ROWS], sums=[["games", 3]]),
    "times in a workbook": workbook(
        {"E2": "h:mm", "E3": "[h]:mm:ss"},
        games=[
            ROWS[0],
            [*ROWS[1][:4], time(12, 30), *ROWS[1][5:]],
            [*ROWS[2][:4], timedelta(hours=25, minutes=15), *ROWS[2][5:]],
            ROWS[3],
        ],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_same_games(way):
    assert games(SAVED[way]) == GAMES


@pytest.mark.parametrize(
    ("sheet", "minutes"),
    [
        ("winner,minutes (h:mm)\nfirst,1:05\nfirst,0:45", [65, 45]),
        ("winner,minutes\nfirst,1:05:00\nfirst,1h05", [65, 65]),
        ("winner,minutes\nfirst,2:30\nfirst,12:00", [2.5, 12]),
        ("winner,minutes\nfirst,1:05\nfirst,0:45", [65, 45]),
        ("winner,minutes\nfirst,0.0125\nfirst,0.125", [18, 180]),
        (workbook({"B2": "h:mm"}, games=[["winner", "minutes"], ["first", time(0, 45)]]), [45]),
        (workbook({"B2": "h:mm"}, games=[["winner", "minutes"], ["first", 1.0]]), [24]),
        (workbook({"B2": "h:mm"}, games=[["winner", "minutes"], ["first", 26.5 / 24]]), [26.5]),
        (calculated([["winner", "minutes"], ["first", ("=NA()", "#N/A")]]), [None]),
        (calculated([["winner", "minutes", "a", "b"], ["first", ("=D2-C2", 0)]]), [None]),
        ("winner,minutes\nfirst,n/a\nfirst,-", [None, None]),
        (workbook({"B2": "mm:ss"}, games=[["winner", "minutes"], ["first", time(0, 2, 30)]]), [2.5]),
    ],
    ids=lambda _: "",
)
def test_times_that_can_mean_only_one_thing(sheet, minutes):
    assert [entry.minutes for entry in read(sheet).entries] == minutes


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("winner,minutes\nfirst,1:05", "row 2: column B (minutes): '1:05' is ambiguous"),
        ("winner,minutes\nfirst,12:30\nfirst,0:45", "row 3: column B (minutes): '0:45' is ambiguous"),
        ("winner,minutes\nfirst,12:30 PM", "time of day"),
        ("winner,minutes\nfirst,12,5", "row 2: the row has 3 cells"),
        ("winner,minutes,turns\nfirst,9,20\nfirst,12,5,", "row 3: the row has 4 cells"),
        ("winner,minutes,notes\nfirst,12,5,", "row 2: the row has 4 cells"),
        ("winner;turns\nfirst;1.234", "row 2: column B (turns): '1.234' is ambiguous"),
        ("winner;turns\nfirst;22,5", "not a whole number"),
        ("winner,turns\n\n\n,20\nfirst,3", "row 4: column A (winner): the game has no winner"),
        ("winner\nfirst\nfrist", "Did you mean 'first'?"),
        ("winner,turns\nfirst,20\nfrist,30", "row 3"),
        ("first,second,winner\nbot,Bot,bot", "both players are called"),
        ("first,second,winner\nDraw,bot,draw", "both a result and the first player's name"),
        ("first,second,winner\nbot 2,bot 1,1", "may stand for a seat"),
        ("winner,reason\nfirst,boredom", "Choose from: captures"),
        ("winner,turns,Turns\nfirst,1,2", "column B and C: both are headed turns"),
        ('winner,notes\nfirst,"close\nsecond,\ndraw,5"', "row 2: a quotation mark"),
        ("winer,turns\nfirst,2", '--column winner="winer"'),
        ("winner\n", "no game below the header"),
        ("", "empty"),
        (b"\xd0\xcf\x11\xe0....", "damaged"),
        (workbook(games=ROWS)[:500], "damaged"),
        (workbook(May=ROWS, June=ROWS), "several worksheets hold games: 'May', 'June'"),
        (workbook(games=[["winner", "turns"], ["first", "=2*11"]]), "row 2: column B (turns): its formula"),
        (workbook(games=[["winner", "minutes"], ["first", date(2026, 5, 12)]]), "is a date"),
        (workbook({"B2": "h:mm"}, games=[["winner", "minutes"], ["first", time(1, 45)]]), "'1:45' is ambiguous"),
        (calculated([["winner", "turns"], ["first", ("=1/0", "#DIV/0!")]]), "#DIV/0! is no value"),
        (calculated([["winner", "variant"], ["first", ("=NA()", "#N/A")]]), "#N/A is no value"),
        (calculated([["turns", "a", "winner"], [9, None, ('=IF(B2,"first","draw")', "draw")]]), "only empty cells"),
        (calculated([["winner", "turns"], ["first", 9], [None, 12]], "A2:A3"), "row 3: column A (winner)"),
        ("winner,minutes\nfirst,12\nfirst,0.01", "row 3: column B (minutes): '0.01' is no game's length"),
        ("winner,turns\nfirst,9\ndraw,\ndraw,0", "row 3: from here on, each row says only draw"),
        ("winner,turns\nfirst,9\nfirst,8\nsecond,7\nfirst,2\nsecond,1", "row 5: the rows from here on may be"),
        ("first,20\nwinner,turns\nsecond,30", "row 1: 'first, 20' may be a game"),
        ("game,winner\n1,first\n2,second\nAll,first", "row 4: column A (game): 'All' is no number"),
        ("game,winner\n1,first\n1,first", "row 3: it repeats row 2"),
        ("winner,turns\n1,20\n1,30", "a seat, a person or a tick"),
        ("1 = Pink\nwinner\n1\n2", "a seat, a person or a tick"),
        ("game,winner\n1,first\n1,first\n2,second\n2,second", "a row for each player"),
        ("Player 1,Player 2,Began,Winner\na,b,b,a", '--column first="Began"'),
        ("Red,Blue,winner\na,b,a\na,b,b", '--column first="Red" --column second="Blue"'),
        ("first,second,winner\nbot a,b,first\n,,Bot A again", "row 3: column C (winner)"),
        (calculated([["winner", "first_captures", "a"], ["second", ("=C2", 0)]]), "B (first_captures): its formula"),
        ("winner,turns\nfirst,20\nfirst,30\nsecond,40\n\nfirst,2\nsecond,1\nfirst,90", "row 8: 'first, 90' may be"),
        ("winner,turns\nfirst,20\nsecond,18\n,38", "row 4: column A (winner): the game has no winner"),
        ("winner,turns\nfirst?,20", "row 2"),
        ('winner,turns\nfirst,"', "no value above"),
    ],
    ids=lambda _: "",
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_place(sheet, told):
    assert told in refusal(sheet)


def test_all_bad_cells_are_told_at_once():
    assert refusal("winner,turns\nnobody,x\nfirst,0").startswith("3 mistakes")


def test_every_row_is_a_game_or_is_listed():
    found = read("May\ngame,winner,turns,mood\n1,first,9,average\n2,,,\n3,unfinished,4,\n4,first,9,\nSum,2,22,\n")
    assert [entry.place.row for entry in found.entries] == [3, 6]
    assert [(each.place.row, each.why) for each in found.left_out] == [
        (1, "above the header"),
        (4, "no result"),
        (5, "not finished"),
        (7, "totals"),
    ]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("result\n1-0\n0\u20131\n½-½\n1/2 - 1/2", "first second draw draw"),
        ("winner,result\nfirst,5-3", "first"),
        ('"winner (1=first, -1=second, 0=draw)"\n1\n-1\n0', "first second draw"),
        ("Player 1,Player 2,First player,Winner\na,b,b,a\na,b,b,b\na,b,a,b", "second first second"),
        ('first,second,winner\na,b,a\n",",b\nb,a,"', "first second first"),
        ('winner,notes\nfirst,"close,\nthen not"\nsecond,', "first second"),
        ("first,second,winner\nTotal,Count,Count\nCount,Total,Count", "second first"),
        ("winner,turns\nfirst,9\ndraw,?\ndraw,-", "first draw draw"),
    ],
)
def test_what_people_write_for_a_result(sheet, expected):
    assert winners(sheet) == expected


def test_column_names_the_columns_of_any_sheet():
    sheet = "Zeit;Wer begann?;Gegner;Sieger, knapp?;turns\n19:00;a;b;b;12\n19:30;b;a;b;9"
    assert '--column winner="Sieger, knapp?"' in refusal(sheet)
    given = 'winner="Sieger, knapp?"', "First=wer begann", "second=Gegner", "turns=none"
    assert winners(sheet, *given) == "second first"
    assert read(sheet, columns=given).ignored == ["Zeit", "turns"]
    assert "Did you mean 'Gegner'?" in refusal(sheet, columns=[given[0], "second=Gegnr"])
    assert "Did you mean 'winner'?" in refusal(sheet, columns=["winer=Gegner"])
    assert "Name each once" in refusal(sheet, columns=["first=Gegner", "second=Gegner"])


SAMPLES = Path(__file__).parents[1] / "data" / "sheets"
CAUSES = {
    "never-calculated.xlsx": "row 2: column B (first_captures): its formula was never calculated",
    "row-for-each-player.csv": "a row for each player",
    "signed.csv": "row 3: column A (winner): '-1' may stand for a seat, a person or a tick",
}


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_eighteen_sheets_of_the_same_eight_games(path):
    if path.name in CAUSES:
        assert CAUSES[path.name] in refusal(path.read_bytes())
        return
    entries, remarks = checked(read(path.read_bytes()).entries, load("retail"))
    assert [entry.winner[0] for entry in entries] == [*"fsfsffsf"]
    assert [entry.turns for entry in entries] in ([24, 31, 18, 36, 29, 15, 27, 22], [None] * 8)
    assert [remark.place.row for remark in remarks] == [4] * (path.name == "slip.csv")
    if path.name == "filled-down.xlsx":
        assert statistics.mean(abs(entry.first_captures - entry.second_captures) for entry in entries) == 2.625
    column, values = {
        "end-minus-start.xlsx": ("minutes", [12, 15]),
        "mac-1904.xlsx": ("minutes", [19.5, 26.5]),
        "merged.xlsx": ("variant", ["retail", "retail"]),
    }.get(path.name, ("minutes", [None, None]))
    assert [getattr(entry, column) for entry in entries[:2]] == values


def test_a_heading_that_may_mean_something_else_is_ignored_and_listed():
    found = read("winner,turns (each),rounds,time,\nfirst,12,12,10:30,x")
    assert found.ignored == ["turns (each)", "rounds", "time", "column E (no heading)"]
    assert (found.entries[0].turns, found.entries[0].minutes) == (None, None)


def test_worksheets_count_once_they_are_named():
    book = workbook(May=ROWS, June=ROWS[:2], July=ROWS)
    assert games(book, "may", "JUNE") == GAMES + GAMES[:1]
    assert read(book, "May").notes == ["Worksheets that were not read: 'June', 'July'."]


def test_the_limits(monkeypatch):
    assert "limit of 10,000 games" in refusal("winner\n" + "first\n" * 3 * files.MOST_GAMES)
    assert "limit of 200 columns" in refusal("winner\nfirst" + "," * 200 + "x")
    monkeypatch.setattr(reading, "MOST_BYTES", 10)
    assert "the file is past the limit" in refusal(text())


@pytest.mark.parametrize(
    ("other", "limit"),
    [([["x"] * 201], "200 columns"), ([[1]] * 2_000, "unpacked"), ([[]] * 400 + [{"XFD": 1}], "cells")],
)
def test_limits_apply_only_to_the_worksheets_that_are_read(other, limit, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 50_000)
    book = workbook(other=other, games=ROWS)
    assert games(book) == games(book, "games") == GAMES
    assert limit in refusal(book, "other")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_the_template_is_read_once_it_is_filled_in_and_saved_by_libreoffice(kind, tmp_path):
    if not (office := shutil.which("soffice")):
        missing("LibreOffice is missing: install libreoffice-calc")
    assert "no game below the header" in refusal(template_bytes())
    book = openpyxl.load_workbook(io.BytesIO(template_bytes()))
    book["games"].append([1, "retail", "bot é", "bot b", "bot b", "=2*12", "12:30", 2, 5, "captures", None, "by bots"])
    book["games"].append([2, "retail", "bot b", "bot é", "first", 30, timedelta(hours=25, minutes=15), 3, "=NA()"])
    book["games"].append([3, "retail"])
    book.save(tmp_path / "typed.xlsx")
    profile = f"-env:UserInstallation={(tmp_path.parent / 'libreoffice').as_uri()}"
    command = [office, profile, "--headless", "--convert-to", kind, "--outdir", "saved", "typed.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert games((tmp_path / "saved" / f"typed.{kind}").read_bytes()) == [
        ("bot é", "bot b", "second", 24, 12.5, 2, 5, "captures"),
        ("bot b", "bot é", "first", 30, 25.25, 3, None, None),
    ]


@pytest.mark.parametrize(
    ("row", "told", "blanked"),
    [
        ("first,2,5,,,", "the second player lost with 5 captures", "first_captures"),
        ("first,5,5,,,", "the second player lost", "second_captures"),
        ("first,3,2,captures,,", "the reason is captures, but the winner has 3", "reason"),
        ("draw,3,2,wipeout,,", "cannot give a draw", "reason"),
        ("second,,,turn limit,,", "cannot give a win", "reason"),
        ("first,,,,201,", "cannot give 201 turns", "turns"),
        ("draw,,,turn_limit,30,", "the turn limit is 200", "reason"),
        ("first,6,1,,,", "cannot give 6 captures", "first_captures"),
        ("first,,,,,blue red", "no deal of retail", "layout"),
    ],
)
def test_contradictions_are_pointed_out(row, told, blanked):
    (entry,) = read(f"winner,first_captures,second_captures,reason,turns,layout\n{row}").entries
    (kept,), remarks = checked([entry], load("retail"))
    remark = remarks[0]
    assert (told in remark.text, getattr(kept, blanked), kept.winner) == (True, None, entry.winner)


def test_a_handicap_and_a_wipeout_from_behind_contradict_nothing():
    sheet = "winner,first_captures,second_captures,reason\nsecond,5,3,captures\nfirst,1,2,wipeout\n"
    config = load("retail", {"win.captures": {"first": 6, "second": 3}})
    assert checked(read(sheet).entries, config) == (read(sheet).entries, [])


def test_a_game_far_off_the_pace_is_pointed_out():
    entries = read("winner,turns,minutes\nfirst,20,10\nfirst,20,12\nfirst,20,110").entries
    assert [remark.place.row for remark in odd_paces(entries)] == [4]


def test_a_sheet_is_checked_without_the_engine_or_pandas():
    code = "import sys, sim.studies.playtests.request; print(*sorted({'numba', 'pandas'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
