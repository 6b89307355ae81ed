"""A page with several variants or pairings, and boards to set up."""

import json
import re
import shlex

import pytest

from sim.config import load
from sim.report.document import Boards, Deal, Section
from sim.report.html import evidence, render_report
from sim.report.html.rendering import PageLimits
from sim.runner.replay import retrace
from tests.report.bare import bare_report

pytestmark = pytest.mark.slow

ODD_NAME = """it's "odd" $HOME; `x` & -y"""
CHANGES = {"name": ODD_NAME, "description": "Quicker.", "win.captures": 2, "tokens.spin": 0}
CHANGES |= {"board.tiles.red": ".P./WBW/.B."}


@pytest.fixture(scope="module")
def run(small_run):
    return small_run(beside=[load("retail", CHANGES)], games=30)


def comparison(run):
    baseline, *others = run.manifest.series
    return render_report(bare_report(others[0], baseline=baseline, beside=others), run, {})


@pytest.fixture
def page(run, open_page):
    return open_page(comparison(run))


def test_a_variant_stands_beside_its_baseline_with_its_changes_marked(page):
    baseline, variant = page.locator(".card").all()
    assert baseline.locator(".tag, .marked, [href='#mark-changed']").count() == 0
    assert "Quicker." in variant.inner_text()
    assert variant.locator("table").first.locator("tbody td:first-child").all_inner_texts() == [
        "Tile red",
        "Spin tokens",
        "Captures to win",
    ]
    (mark,) = variant.locator("[href='#mark-changed']").all()
    assert (mark.get_attribute("x"), mark.get_attribute("y")) == ("1", "2")
    assert variant.locator(".marked td").all_inner_texts()[:2] == ["spin", "0 (was 2)"]
    assert not re.search(r"\bbase\b|win\.captures", page.inner_text("#variant").replace(load("retail").description, ""))


def test_each_variant_has_its_own_charts_and_games(run, page):
    for series in run.manifest.series:
        page.locator(".switch").get_by_role("button", name=series.name).click()
        shown, games = page.locator(".showing:visible"), run.games(series)
        first_wins = shown.locator(".intervals").nth(1).locator(".value b").first.inner_text()
        assert first_wins == f"{100 * (games['winner'] == 'first').mean():.1f}%"
        visits = [float(text) for text in shown.locator(".heat").first.locator("rect title").all_text_contents()]
        assert sum(visits) == pytest.approx(games["steps"].mean(), rel=0.05)
        assert f"of {series.config.win.captures.first}" in shown.locator(".player").first.inner_text()
    ids = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))


def test_a_link_to_a_definition_shows_the_variant_that_holds_it(page):
    page.locator(".switch button").first.click()
    page.evaluate("document.querySelector('header').innerHTML = '<a href=#metric-turns>Length</a>'")
    page.locator("header a").click()
    assert page.locator(":target").is_visible()


def test_games_traced_again_are_those_that_were_stored(run):
    traced = run.manifest.series[0]
    assert retrace(run, traced, traced.games, {}).equals(run.events(traced))


def test_slow_bots_play_fewer_games_again_and_the_chart_says_so(run, monkeypatch):
    actions = int(run.games(run.manifest.series[1])["actions"][:4].sum())
    monkeypatch.setattr(evidence, "action_seconds", lambda *_: evidence._RETRACING_SECONDS / 2 / (actions + 0.5))
    assert "From the first 4 of the 30 games of it" in comparison(run)


def test_charts_that_cannot_be_made_are_told(small_run, open_page):
    run = small_run(beside=[load("short-race")], games=5)
    run.manifest.seed = 2
    page = open_page(comparison(run))
    assert "went differently" in page.inner_text("#course")
    assert page.locator("#wins .dot").count() > 0


def test_the_command_under_each_replay_gives_that_game(run, open_page, lbf):
    run.save_manifest()
    page = open_page(comparison(run), run.path / "report.html")
    shown = page.locator(".replay").evaluate_all(
        """all => all.map(one => [
          ...[".command", ".panel code", ".result"].map(part => one.querySelector(part).textContent),
          one.querySelector(".viewer").dataset.actions])"""
    )
    assert len(shown) >= 4
    for command, layout, result, actions in shown:
        assert shlex.split(command)[:3] == ["lbf", "replay", run.path.as_posix()]
        game = json.loads(lbf(command.removeprefix("lbf"), "--format", "json").out)
        assert (game["layout"], len(game["actions"])) == (layout, int(actions))
        assert f"turn {game['turns']}" in result


def test_many_variants_stay_small_and_those_left_out_are_counted(small_run, monkeypatch):
    run = small_run(beside=[load("retail", {"name": f"v{n}", "win.captures": n}) for n in range(1, 6)], games=3)
    html = comparison(run)
    assert html.count('class="showing"') == 6
    assert len(html) < 6 * 80_000
    monkeypatch.setattr("sim.report.html.page.PageLimits", lambda: PageLimits(variants=4))
    assert comparison(run).count("Only 4 of the 6 variants") == 2


def test_pairings_share_one_variant_and_none_is_the_game(small_run, open_page):
    run = small_run(pairings=[("random", "random"), ("greedy", "random")], games=5)
    series = run.manifest.series
    page = open_page(render_report(bare_report(series[0], beside=series), run, {}))
    assert page.locator(".card").count() == 0
    assert all(f"{bot}:" in page.inner_text("#variant") for bot in ("greedy", "random"))
    assert page.locator(".switch button").all_inner_texts() == [each.name for each in series]
    assert "none of them is the game" in page.inner_text("#each")


def test_the_deal_to_set_up_is_marked_named_and_explained(run, report_html, open_page):
    deals = [
        Deal("red@0 blue@0/green@0 yellow@0", "Lopsided.", "Deal B"),
        Deal("blue@90 red@0/yellow@180 green@270", "Fair.", "Deal A", marked=True),
    ]
    page = open_page(report_html(run, sections=[Section("Deals", [Boards(load("retail"), deals)])]))
    chosen = page.locator(".set-up")
    assert [row.locator("td").all_inner_texts() for row in chosen.locator("tbody tr").all()] == [
        ["a4 to c6", "blue", "a quarter turn clockwise"],
        ["d4 to f6", "red", "not turned"],
        ["a1 to c3", "yellow", "a half turn"],
        ["d1 to f3", "green", "a quarter turn anticlockwise"],
    ]
    assert chosen.locator(".tile-names text").all_text_contents() == ["blue 90°", "red", "yellow 180°", "green 270°"]
    assert chosen.locator(".side.first").bounding_box()["y"] > chosen.locator(".board").bounding_box()["y"]
    assert "Deal A" in chosen.inner_text()
    assert "Deal B" in page.inner_text(".deals")
