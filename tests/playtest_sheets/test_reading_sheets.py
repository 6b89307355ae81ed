"""Sheets as people save them. The games in them are made up."""

import io
import subprocess
import sys
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest

from sim.config import ConfigError, load
from sim.playtest_sheets import MOST_BYTES, MOST_GAMES, parse_logbook
from sim.playtest_sheets.contradictions import checked, odd_paces
from sim.playtest_sheets.template import template_bytes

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


def read(data, *worksheets):
    return parse_logbook(data if isinstance(data, bytes) else data.encode(), "sheet", worksheets)


def games(data, *worksheets):
    return [tuple(getattr(entry, column) for column in ROWS[0]) for entry in read(data, *worksheets).entries]


def refusal(data):
    with pytest.raises(ConfigError) as refused:
        read(data)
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
        ("winner,minutes\nfirst,12,5", "row 2: column C: the row has 3 cells"),
        ("winner,minutes,turns\nfirst,9,20\nfirst,12,5,", "row 3: column D: the row has 4 cells"),
        ("winner,minutes,notes\nfirst,12,5,", "row 2: column D: the row has 4 cells"),
        ("winner;turns\nfirst;1.234", "row 2: column B (turns): '1.234' is ambiguous"),
        ("winner;turns\nfirst;22,5", "not a whole number"),
        ("winner,turns\n\n\n,20\nfirst,3", "row 4: column A (winner): the game has no winner"),
        ("winner\nfirst\nfrist", "Did you mean 'first'?"),
        ("winner,turns\nfirst,20\nfrist,30", "row 3"),
        ("first,second,winner\nbot,Bot,bot", "both players are called"),
        ("first,second,winner\nDraw,bot,draw", "both a result and the first player's name"),
        ("first,second,winner\nbot 2,bot 1,1", "no seat and no player"),
        ("winner,reason\nfirst,boredom", "Choose from: captures"),
        ("winner,turns,Turns\nfirst,1,2", "column B and C: both are headed turns"),
        ('winner,notes\nfirst,"close\nsecond,\ndraw,', "row 2: column B: a quotation mark"),
        ("winer,turns\nfirst,2", "Is 'winer' meant?"),
        ("winner\n", "no game below the header"),
        ("", "empty"),
        (b"\xd0\xcf\x11\xe0....", "old Excel file"),
        (workbook(games=ROWS)[:500], "damaged"),
        (workbook(May=ROWS, June=ROWS), "several worksheets hold games: 'May', 'June'"),
        (workbook(games=[["winner", "turns"], ["first", "=2*11"]]), "row 2: column B (turns): its formula"),
        (workbook(games=[["winner", "minutes"], ["first", date(2026, 5, 12)]]), "is a date"),
        (workbook({"B2": "h:mm"}, games=[["winner", "minutes"], ["first", time(0, 45)]]), "'0:45' is ambiguous"),
    ],
    ids=lambda _: "",
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_place(sheet, told):
    assert told in refusal(sheet)


def test_all_bad_cells_are_told_at_once():
    assert refusal("winner,turns\nnobody,x\nfirst,0").startswith("3 mistakes")


def test_every_row_is_a_game_or_is_mentioned():
    found = read(
        "May\ngame,winner,turns,mood\n1,first,9,average\n2,,,\n3,unfinished,4,\n1,first,9,average\nSum,2,22,\n"
    )
    assert [entry.place.row for entry in found.entries] == [3, 6]
    assert [remark.place.row for remark in found.remarks] == [4, 5, 6, 7]
    assert (found.ignored, "row 1 ('May')" in found.notes[0]) == (["mood"], True)


def test_a_summary_below_the_games_is_not_taken_for_games_unseen():
    found = read("date,first,winner,turns\n,Total,first,9\nTotal:,,first,1\n,,second,1\n")
    assert [entry.place.row for entry in found.entries] == [2, 4]
    assert [(remark.place.row, "totals" in remark.text) for remark in found.remarks] == [(3, True), (4, True)]


def test_a_heading_that_may_mean_something_else_is_ignored_and_listed():
    found = read("winner,turns (each),rounds,time,\nfirst,12,12,10:30,x")
    assert found.ignored == ["turns (each)", "rounds", "time", "column E (no heading)"]
    assert (found.entries[0].turns, found.entries[0].minutes) == (None, None)


def test_worksheets_count_once_they_are_named():
    book = workbook(May=ROWS, June=ROWS[:2], July=ROWS)
    assert games(book, "may", "JUNE") == GAMES + GAMES[:1]
    assert read(book, "May").notes == ["Worksheets that were not read: 'June', 'July'."]


def test_the_limits():
    assert "limit of 20 MB" in refusal(b" " * (MOST_BYTES + 1))
    assert "limit of 10,000 games" in refusal("winner\n" + "first\n" * 3 * MOST_GAMES)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 51_000_000)
    assert "unpacked" in refusal(file.getvalue())


def test_the_template_is_read_once_it_is_filled_in():
    assert "no game below the header" in refusal(template_bytes())
    book, file = openpyxl.load_workbook(io.BytesIO(template_bytes())), io.BytesIO()
    book["games"].append([1, "retail", "bot a", "bot b", "bot b", 24, "12:30", 2, 5, "captures", None, "by bots"])
    book.save(file)
    assert games(file.getvalue()) == [("bot a", "bot b", "second", 24, 12.5, 2, 5, "captures")]


@pytest.mark.parametrize(
    ("row", "told", "blanked"),
    [
        ("first,2,5,,,", "the second player lost with 5 captures", "first_captures"),
        ("first,5,5,,,", "the second player lost", "second_captures"),
        ("first,3,2,captures,,", "the reason is captures, but the winner has 3", "reason"),
        ("draw,3,2,wipeout,,", "cannot give a draw", "reason"),
        ("second,,,turn limit,,", "cannot give a win", "reason"),
        ("first,,,,201,", "the turn limit is 200", "reason"),
        ("first,,,,,blue red", "no deal of retail", "layout"),
    ],
)
def test_contradictions_are_pointed_out(row, told, blanked):
    (entry,) = read(f"winner,first_captures,second_captures,reason,turns,layout\n{row}").entries
    kept, (remark,) = checked(entry, load("retail"))
    assert (told in remark.text, getattr(kept, blanked), kept.winner) == (True, None, entry.winner)


def test_a_handicap_and_a_wipeout_from_behind_contradict_nothing():
    sheet = "winner,first_captures,second_captures,reason\nsecond,5,3,captures\nfirst,1,2,wipeout\n"
    config = load("retail", {"win.captures": {"first": 6, "second": 3}})
    assert [checked(entry, config) for entry in read(sheet).entries] == [(entry, []) for entry in read(sheet).entries]


def test_a_game_far_off_the_pace_is_pointed_out():
    entries = read("winner,turns,minutes\nfirst,20,10\nfirst,20,12\nfirst,20,110").entries
    assert [remark.place.row for remark in odd_paces(entries)] == [4]


def test_a_sheet_is_checked_without_the_engine_or_pandas():
    code = "import sys, sim.studies.playtests.request; print(*sorted({'numba', 'pandas'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
