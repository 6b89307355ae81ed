"""The report in a browser: its blocks, its limits, and text that tries to be more than text."""

import math
import re

import pandas as pd
import pytest

from sim.analysis.stats.estimate import BLANK, Estimate
from sim.config import from_dict, load
from sim.report.document import Boards, Cell, Deal, Grid, Intervals, Point, Section, Table

HOSTILE = """</script></title><img src=x onerror=alert(1)> "q" 'q' $x$ {{ 7*7 }} &amp; <!--"""
DEAL = "blue@90 red@0/yellow@180 green@270"


@pytest.fixture(scope="module")
def run(small_run):
    return small_run()


@pytest.fixture
def show(run, report_html, open_page):
    return lambda *blocks: open_page(report_html(run, sections=[Section("Study", blocks)])).locator("#section-1")


def test_the_page_runs_from_the_answer_to_the_command(run, report_html, open_page):
    page = open_page(report_html(run, answer=["Yes.", "More."], sections=[Section("Study", ["Text."])]))
    assert page.inner_text(".headline") == "Yes."
    parts = page.eval_on_selector_all("main > *", "parts => parts.map(part => part.id || part.localName)")
    evidence = ["wins", "course", "usage", "tokens", "metrics", "replays"]
    assert parts == ["header", "results", "notes", "rules", "section-1", "games", "again"]
    assert page.eval_on_selector_all("#games > section", "parts => parts.map(part => part.id)") == evidence
    assert page.inner_text("footer pre") == "lbf run retail --seed 1"
    assert "What differs" not in page.inner_text("#variant")


def test_another_game_than_the_boxed_one_is_told_against_it(small_run, report_html, open_page):
    text = open_page(report_html(small_run(load("base"), games=2))).inner_text("#variant")
    assert re.search(r"What differs from retail.*A player loses with\s+fewer than 2 fish\s+no fish", text, re.S)


def test_the_same_games_give_the_same_bytes_in_any_folder(run, small_run, report_html):
    assert report_html(run) == report_html(small_run())


def test_win_shares_are_those_of_the_games(run, report_html, open_page):
    winners = run.games(run.manifest.series[0])["winner"].tolist()
    first, second, drawn = (winners.count(winner) * 5 for winner in ("first", "second", "draw"))
    shown = open_page(report_html(run)).locator("#wins .value b").all_inner_texts()
    assert shown == [f"{share:.1f}%" for share in (first + drawn / 2, first, second, drawn)]


def test_unlike_bots_are_two_players_and_not_two_seats(small_run, report_html, open_page):
    text = open_page(report_html(small_run(bots=("greedy", "random")))).inner_text("#wins")
    assert "Score of greedy against random" in text
    assert "random (second) wins" in text
    assert "First player" not in text


def test_marks_lie_where_the_axis_says(show):
    section = show(Intervals("T", "turns", [Point("a", Estimate(30, 20, 40, 9))], reference=10, band=(40, math.inf)))

    def edges(locator):
        box = locator.bounding_box()
        return box["x"], box["x"] + box["width"]

    tick = {n: sum(edges(section.locator(".axis").get_by_text(str(n), exact=True))) / 2 for n in (10, 20, 30, 40)}
    assert sum(edges(section.locator(".dot"))) / 2 == pytest.approx(tick[30], abs=1)
    assert edges(section.locator(".whisker")) == pytest.approx((tick[20], tick[40]), abs=1)
    assert edges(section.locator(".reference"))[0] == pytest.approx(tick[10], abs=1)
    assert edges(section.locator(".band")) == pytest.approx(
        (tick[40], edges(section.locator(".track").first)[1]), abs=1
    )
    assert "40.0 or more" in section.inner_text()


def test_a_figure_names_the_featured_bots_unless_it_has_a_row_for_each_bot(show):
    found = Estimate(1, 0, 2, 9)
    section = show(*(Intervals("T", None, [Point(label, found)]) for label in ("a variant", "greedy")))
    named = ["greedy in both seats" in text for text in section.locator("figure").all_inner_texts()]
    assert named == [True, False]


def test_a_metric_in_a_table_leads_to_its_definition(show):
    section = show(Table(("Metric",), [("Comebacks",)]))
    section.get_by_role("link", name="Comebacks").click()
    assert "trailed by two fish" in section.page.inner_text(":target")


def test_blanks_are_dashes(show):
    section = show(
        Intervals("Blank", "margin", [Point("a", BLANK)], band=(-math.inf, math.inf)),
        Intervals("Empty", None, []),
        Grid("Blank", "turns", "down", "across", pd.DataFrame([[math.nan]])),
        Table(("Empty",), []),
    )
    assert section.locator(".value b, .grid tbody td").all_inner_texts() == ["-", "-"]
    assert not re.search(r"\b(nan|inf)\b", section.inner_html())


def test_a_grid_diverges_from_its_centre(show):
    cells = show(Grid("G", "first_score", "r", "c", pd.DataFrame([[0.3, 0.5, 0.7]]), 0.5)).locator("tbody td")
    colours = cells.evaluate_all("cells => cells.map(cell => cell.style.backgroundColor.match(/\\d+/g).map(Number))")
    low, middle, high = colours
    assert cells.all_inner_texts() == ["30.0%", "50.0%", "70.0%"]
    assert low[0] > low[2] and high[2] > high[0] and min(middle) > 240


def test_a_deal_is_drawn_with_its_tiles_turned(show):
    births = show(Boards(load("base"), [Deal(DEAL, "A deal")])).locator('.board [href="#birth"]')
    places = births.evaluate_all("all => all.map(each => [each.x.baseVal.value, each.y.baseVal.value])")
    assert places == [[1, 0], [4, 1], [2, 4], [4, 5]]


def test_sorting_is_by_number_with_blanks_last(show):
    orders = {"b": 10, "blank": math.nan, "a": 9, "c": -math.inf}
    section = show(Table(("Name", "Value"), [(name, Cell("x", order)) for name, order in orders.items()], True))
    names = section.locator("tbody td:first-child")
    section.get_by_role("button", name="Value").click()
    assert names.all_inner_texts() == ["c", "a", "b", "blank"]
    section.page.keyboard.press("Enter")
    assert names.all_inner_texts() == ["b", "a", "c", "blank"]
    section.get_by_role("button", name="Name").click()
    assert names.all_inner_texts() == ["a", "b", "blank", "c"]


def test_five_thousand_variants_are_cut_but_keep_the_marked_one(show):
    rows = [(f"variant {number}", Cell(str(number), number)) for number in range(5_000)]
    points = [Point(name, Estimate(0.5, 0.4, 0.6, 9)) for name, _ in rows]
    section = show(
        Table(("Name", "Rank"), rows, marked=[4_321]),
        Intervals("All", "first_score", points),
        Grid("All", "turns", "down", "across", pd.DataFrame([range(5_000)])),
    )
    assert section.locator(".marked td").first.inner_text() == "variant 4321"
    notes = section.locator(".cut").all_inner_texts()
    assert len(notes) == 3
    assert all("of the 5,000" in note and "CSV" in note for note in notes)


def test_a_page_shrinks_until_it_fits(run, report_html):
    table = Table(("Name",), [("&" * 3_000,)] * 500 + [("the present game",)], marked=[500])
    html = report_html(run, answer=["<" * 2_000_000], sections=[Section("Study", [table] * 3)])
    assert len(html.encode()) < 5_000_000
    assert html.count("the present game") == 3


def test_print_shows_every_row_of_a_long_table(show):
    section = show(Table(("Name",), [(str(number),) for number in range(100)]))
    section.page.emulate_media(media="print")
    assert section.locator(".scroll").evaluate("box => box.scrollHeight - box.clientHeight") <= 1


def test_hostile_text_stays_text(small_run, report_html, open_page):
    tile, token, bot = "o'tile", "__proto__", "o'bot"
    config = from_dict(
        {
            "name": HOSTILE,
            "description": HOSTILE + "W" * 200,
            "board": {"tiles": {tile: ". . .\n? ? ?\n. . .\n"}, "layout": f"{tile}\n{tile}\n"},
            "fish": {"start": 2},
            "token_effects": {token: ["grow"]},
            "tokens": {token: 50},
            "bots": {bot: {"kind": "random"}},
        }
    )
    run = small_run(config, bots=(bot, "random"))
    run.manifest.command_line = HOSTILE
    blocks = [
        HOSTILE,
        Table((HOSTILE, HOSTILE), [(HOSTILE, Cell(HOSTILE, 1))], sortable=True),
        Intervals(HOSTILE, None, [Point(HOSTILE, Estimate(1, 0, 2, 3), HOSTILE)]),
        Grid(HOSTILE, "turns", HOSTILE, HOSTILE, pd.DataFrame([[1]], index=[HOSTILE], columns=[HOSTILE])),
        Boards(config, [Deal(f"{tile}@0/{tile}@90", HOSTILE)]),
    ]
    page = open_page(report_html(run, HOSTILE, [HOSTILE], [Section(HOSTILE, blocks)]))
    assert (
        page.title()
        == page.inner_text("h1")
        == page.inner_text(".headline")
        == page.inner_text("footer pre")
        == HOSTILE
    )
    assert page.text_content("#section-1").count(HOSTILE) == 15
    assert page.locator("img").count() == 0
    assert all(name in page.inner_text("#variant") for name in (HOSTILE, tile, token, bot))
    assert f"50 {token}" in page.inner_text("#replay-1 .pile")


def test_one_game_with_no_tokens_and_no_captures(small_run, report_html, open_page):
    overrides = {f"tokens.{name}": 0 for name in load("base").tokens} | {"win.turn_limit": 1}
    page = open_page(report_html(small_run(load("base", overrides=overrides), games=1)))
    text = page.inner_text("main")
    assert "This variant has no tokens." in text
    assert "No step captured a fish." in text
    assert page.locator(".choices button").all_inner_texts() == ["Typical", "Shortest", "Stalled"]
    assert not re.search(r"\b(nan|inf|None)\b", page.inner_html("main"))
