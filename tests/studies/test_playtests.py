"""`lbf playtests` from end to end, on sheets made by bots; and lengths in minutes."""

import csv
from pathlib import Path

import openpyxl
import pytest

import sim
from sim.playtest_sheets.entries import rules_cell
from sim.runner.store.claim import default_folder
from sim.studies.playtests.request import PlaytestsRequest
from sim.studies.playtests.study import plan
from tests.support import chunks, manifest, page_text, reports, table

QUICK = "--bots greedy --games 40 --jobs 1 --out here"
COLUMNS = ["winner", "turns", "first_captures", "second_captures", "reason"]


def by_bots(games, share=0.3):
    config = sim.load("retail", {"bots.sloppy": {"kind": "greedy", "mistakes": share}})
    played = sim.simulate(config, games, 99, "sloppy", jobs=1)
    return played[COLUMNS].assign(minutes=played["turns"] / 2, notes="made by bots")


@pytest.mark.slow
def test_a_sheet_gives_figures_a_bot_and_a_pace_that_later_studies_use(lbf):
    games = by_bots(150)
    games.to_csv("bots.csv", sep=";", decimal=",", index=False, encoding="utf-16")
    out = lbf("playtests bots.csv retail --bots greedy --games 600 --jobs 1 --out here").out
    assert "here/" not in Path("here/report.html").read_text("utf-8"), "a page that names its folder cannot be moved"
    people = table("here", "people").set_index("metric")
    assert list(table("here", "people")) == list(table("here", "summary"))
    assert people.loc["first_win_rate", "value"] == pytest.approx((games["winner"] == "first").mean())
    assert people.loc["seconds_per_turn", "value"] == pytest.approx(30)
    fit = table("here", "fit").iloc[0]
    assert 0.05 < fit["low"] <= 0.3 <= fit["high"] < 0.7
    assert "Columns that were ignored: notes." in out
    assert set(table("here", "disagreement")["verdict"]) > {"undecided"}

    fitted = sim.load("here/fitted.yaml")
    assert (fitted.bots["group"].kind, fitted.bots["group"].mistakes) == ("greedy", fit["mistakes"])
    assert "At 30 seconds a turn" in lbf("run here/fitted.yaml --games 10 --jobs 1 --out later").out
    assert set(table("later", "games")["first_bot"]) == {"group"}

    written = reports("here")
    Path("bots.csv").unlink()
    lbf("report here")
    assert reports("here") == written


@pytest.mark.slow
def test_winners_alone_invent_no_bot_and_no_minutes_and_more_rows_reuse_the_games(lbf):
    Path("few.csv").write_text("winner\nfirst\n")
    out = lbf(f"playtests few.csv retail {QUICK}").out
    assert "cannot tell which bot" in out
    assert "How long a turn takes is not known" in page_text("here")
    assert (sim.load("here/fitted.yaml").bots, sim.load("here/fitted.yaml").run.seconds_per_turn) == ({}, None)
    stored = chunks("here")
    Path("few.csv").write_text("winner\nfirst\ndraw\n")
    sim.playtests("few.csv", "retail", bots="greedy", games=40, jobs=1, out="here", quiet=True)
    assert (chunks("here"), table("here", "people")["value"][0]) == (stored, 0.75)


@pytest.mark.slow
def test_variants_deals_names_and_contradictions(lbf):
    deal = "blue@90 red@0/yellow@180 green@270"
    rows = [f"Retail,<i>bot</i>,=bot,first,2,{5 if number == 3 else 1},{deal.upper()}" for number in range(9)]
    Path("mine.yaml").write_text("name: Mine\nwin.captures: 2\n")
    header = "variant,first,second,winner,first_captures,second_captures,layout"
    Path("two.csv").write_text("\n".join([header, *rows, "mine,,,draw,?,,"]))
    out = lbf(f"playtests two.csv mine.yaml {QUICK}").out
    assert "the first player wins more often in retail, which may be down to the players" in out.splitlines()[0]
    assert "<i>bot</i> scored 100% and had the first seat in 9 of 9 games" in out
    assert "two.csv, row 5: column first_captures and second_captures: a contradiction" in out
    assert "<i>bot" not in Path("here/report.html").read_text("utf-8")
    deals = table("here", "games").groupby("variant")["layout"].unique()
    assert (list(deals["retail"]), len(deals["Mine"]) > 1) == ([deal], True)
    people = table("here", "people").set_index(["variant", "metric"])["n"]
    assert (people["retail", "first_score"], people["retail", "margin"], people["Mine", "first_score"]) == (9, 8, 1)


@pytest.mark.parametrize(
    ("sheet", "words", "told"),
    [
        ("variant,winner\nretial,first\nshark,first", "", "row 2: column variant: no config is called 'retial'"),
        ("variant,winner\nretail,first\n,first\nshark,first", "", "row 3: column variant: the game does not say"),
        ("variant,winner\nretail,first\n,first", "mine.yaml", "row 3: column variant: the game does not say"),
        ("variant,winner\nshark,first\n,first", "", "row 3: column variant: the game does not say"),
        ("variant,winner\nretial,first", "mine.yaml", "no config is called 'retial'. Did you mean 'retail'?"),
        ("variant,winner\nhouse,first", "retail", "no config is called 'house'"),
        ("variant,winner\nmine.yaml,first", "", "no config is called"),
        ("winner\nfirst", "retail shark", "does not say which variant"),
        ("winner\nfirst", "--bots random", "no share of mistakes"),
        ("winner\nfirst", "--require turns=..9", "--require"),
        ("winner,first_bot\nfirst,nobody", "", "row 2: column first_bot: There is no bot called 'nobody'"),
        ("winner,rules\nfirst,[1]", "", "row 2: column rules"),
    ],
)
def test_what_cannot_be_studied_is_refused_before_anything_is_written(sheet, words, told, lbf):
    Path("mine.yaml").write_text("")
    Path("sheet.csv").write_text(sheet)
    assert told in lbf(f"playtests sheet.csv {words}", status=2).err
    assert not Path("reports").exists()


def test_games_against_a_bot_are_kept_apart_and_the_bot_keeps_its_seat(tmp_path):
    rows = "winner,first_bot,second_bot\nfirst,human,greedy\nfirst,,\nfirst,greedy,greedy\n"
    (tmp_path / "sheet.csv").write_text(rows)
    request = PlaytestsRequest(tmp_path / "sheet.csv", ["retail"])
    seats = {each.name: [bot.name for bot in request.seated(each, request.pair[0])] for each in request.grouping.groups}
    assert seats == {"retail [human vs greedy]": ["club", "greedy"], "retail": ["club", "club"]}
    assert [each.place.row for each in request.grouping.left_out] == [4]


@pytest.mark.slow
def test_the_answer_opens_with_what_was_read_and_column_works_everywhere(lbf):
    Path("form.csv").write_text("May\nNr,Wer gewann?,turns\n1,first,20\n2,second,999\n3,,\n4,,\n5,first,24\n")
    opening = lbf(f"playtests form.csv --column 'winner=Wer gewann?' {QUICK}").out.splitlines()[0]
    assert opening.startswith("Read 3 games, and left out row 1 (above the header) and rows 5 to 6 (no result).")
    assert "Check row 4" in opening
    assert list(table("here", "remarks")["row"]) == [1, 4, 5, 6]
    assert set(table("here", "people")["variant"]) == {"retail"}
    assert len(PlaytestsRequest("form.csv", columns={"winner": "Wer gewann?"}).sheet.entries) == 3


def test_two_sheets_or_worksheets_never_share_a_default_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book, name = openpyxl.Workbook(), "log" * 20 + ".xlsx"
    for title in ("May", "June"):
        sheet = book.create_sheet(title)
        sheet.append(["winner"])
        sheet.append(["first"])
    for folder in (".", "a", "b"):
        Path(folder).mkdir(exist_ok=True)
        book.save(Path(folder, name))

    def folder(path, *worksheets):
        return default_folder(plan(PlaytestsRequest(path, worksheets=worksheets)).name, "0")

    asked = [(name, "May"), (name, "June"), (name, "May", "June"), (f"a/{name}", "May"), (f"b/{name}", "May")]
    assert len({folder(*each) for each in asked}) == len(asked)
    assert folder(tmp_path / "a" / name, "may") == folder(f"a/{name}", "May")


def test_the_record_of_lbf_play_is_read_whatever_was_played(tmp_path):
    configs = [sim.load("retail", {"name": "Total", "win.turn_limit": 100 + number}) for number in range(25)]
    rows = [[config.name, "first", "", "a1", rules_cell(config)] for config in configs]
    with (tmp_path / "played-games.csv").open("w", newline="") as file:
        header, by_plugin = ["variant", "winner", "second_bot", "moves", "rules"], [*rows[0][:2], "mine", *rows[0][3:]]
        csv.writer(file).writerows([header, *rows, by_plugin])
    request = PlaytestsRequest(tmp_path / "played-games.csv")
    request.check()
    assert [group.config.win.turn_limit for group in request.grouping.groups] == list(range(100, 125))
    assert len({group.name for group in request.grouping.groups}) == 25
    assert [each.place.row for each in request.grouping.left_out] == [27]


def test_the_template_replaces_no_file(lbf):
    lbf("playtests --template")
    assert "no game below the header" in lbf("playtests", status=2).err
    assert "exists already" in lbf("playtests --template playtests.xlsx", status=2).err


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "run retail --games 20",
        "compare retail short-race --games 20",
        "sweep retail --vary win.captures=2,3 --games 20",
        "tune retail --vary win.captures=2,3 --goal turns=1.. --budget 300",
        "layouts retail --budget 300",
        "ladder retail --games 10 --bots random,greedy",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_pace_adds_minutes_to_every_report_and_changes_no_game(command, lbf):
    line = f"{command} {'' if '--bots' in command else '--bots greedy'} --jobs 1 --out here"
    assert "minutes" not in lbf(line).out + Path("here/report.html").read_text("utf-8")
    before = manifest("here")["id"], chunks("here"), table("here", "summary")
    assert "At 45 seconds a turn" in lbf(f"{line} --set run.seconds_per_turn=45").out
    assert (manifest("here")["id"], chunks("here")) == before[:2]
    assert "Length in minutes" in Path("here/report.html").read_text("utf-8")
    summary = table("here", "summary")
    turns, minutes = (summary[summary["metric"] == name]["value"].to_numpy() for name in ("turns_p50", "minutes_p50"))
    assert minutes == pytest.approx(0.75 * turns)
    assert not before[2]["metric"].str.startswith("minutes").any()
