"""lbf tune and lbf layouts, on games with a planted answer."""

import shutil
from pathlib import Path

import pytest

import sim
from sim.config import Axis, Dealing, differences
from sim.studies.tune.search import Changes
from tests.support import manifest, page_text, reports, table

pytestmark = pytest.mark.slow

QUICK = "--bots random --out here"
IDLE = "--vary tokens.blank=0..3 --vary rules.spin=any_tile,own_tile --vary win.turn_limit=200..300:50"


@pytest.fixture
def rigged(lbf):
    Path("rigged.yaml").write_text("win.captures: {first: 3, second: 5}")
    return sim.load("rigged.yaml")


def test_tune_undoes_a_rigging_and_touches_nothing_else(lbf, rigged, tmp_path_factory):
    line = f"tune rigged.yaml --vary win.captures.first=2..7 {IDLE} --budget 60000 --bots random"
    assert "captures to win for the first player 5 (was 3)" in lbf(f"{line} --out here").out
    elsewhere = shutil.copy("here/tuned.yaml", tmp_path_factory.mktemp("elsewhere"))
    assert differences(sim.load(elsewhere), rigged) == {"win.captures.first": (3, 5)}
    assert manifest("here")["games_done"] <= 60000
    confirmed = table("here", "confirm_summary").query("variant == 'win.captures.first=5' and metric == 'first_score'")
    assert 0.48 <= confirmed["low"].item() < confirmed["high"].item() <= 0.52
    lbf(f"{line} --out again --jobs 1")
    lbf("report again")
    assert reports("again") == reports("here")


def test_tune_finds_two_changes_in_a_grid_too_large_to_try(lbf, rigged):
    many = (
        "--vary tokens.spin=0..20 --vary fish.supply.big=2..30 --vary fish.supply.medium=4..30 --vary turn.steps=1..4"
    )
    goals = "--goal first_score=0.45..0.55 --goal turns=..28"
    race = "--set win.captures.first=4 --set win.captures.second=8 --vary win.captures.second=2..8"
    lbf(f"tune rigged.yaml {race} {many} {IDLE} {goals} --budget 100000 {QUICK}")
    tuned = sim.load("here/tuned.yaml")
    assert set(differences(tuned, sim.load("rigged.yaml", {"win.captures": {"first": 4, "second": 8}}))) == {
        "win.captures.second",
        "turn.steps",
    }
    assert tuned.win.captures == (4, 4)
    assert manifest("here")["details"]["grid"] > 10**6


def test_tune_says_when_nothing_needs_to_change(lbf):
    assert lbf(f"tune base --vary win.captures=3..7 --budget 60000 {QUICK}").out.startswith(
        "base already meets the goals"
    )
    assert differences(sim.load("here/tuned.yaml"), sim.load("base")) == {}


def test_tune_reports_an_impossible_goal_as_impossible(lbf):
    out = lbf(
        f"tune base --vary win.captures=3..6 --goal turns=..5 --goal draw_rate=..0.5 --budget 9000 {QUICK}", status=1
    ).out
    assert out.startswith("No variant that was tried meets the goals.\nThe nearest variant: captures to win 3 (was 5).")
    assert "It fails on mean length at most 5 turns." in out
    assert not Path("here/tuned.yaml").exists()
    assert sim.load("here/nearest.yaml").win.captures == (3, 3)


def test_tune_does_not_make_a_game_fair_by_cutting_it_off(lbf, rigged):
    out = lbf(f"tune rigged.yaml --vary win.turn_limit=1,2 --budget 30000 {QUICK}", status=1).out
    assert "The nearest is rigged as it is" in out
    assert "win.turn_limit=2 misses" in page_text("here")
    assert not Path("here/tuned.yaml").exists()


@pytest.mark.parametrize("budget", [100, 700])
def test_a_tiny_budget_is_kept_and_claims_nothing(lbf, rigged, budget):
    lbf(f"tune rigged.yaml --vary win.captures.first=2..7 {IDLE} --budget {budget} {QUICK}", status=1)
    lbf(f"layouts base --budget {budget} --bots random --out deals")
    assert max(manifest("here")["games_done"], manifest("deals")["games_done"]) <= budget


def test_a_handicap_is_worded_for_two_players_and_saved_with_them(lbf):
    vary = "--vary win.captures.first=5..9 --vary win.captures.second=1..5"
    out = lbf(f"tune retail --bots tactician,child {vary} --tolerance 0.08 --budget 15000 --out here").out
    assert "for tactician against child" in out
    assert "tactician's score" in out
    assert "irst player" not in out
    assert "is an even game between tactician and child" in lbf("run here/tuned.yaml --games 3000 --tolerance 0.1").out


def test_an_answer_file_keeps_its_form_its_bots_and_the_designers_edits(lbf):
    lbf(f"tune child-handicap --vary win.captures=3..5 --tolerance 0.1 --budget 3000 {QUICK}")
    written = Path("here/tuned.yaml").read_text()
    assert "extends: child-handicap" in written
    assert sim.load("here/tuned.yaml").run.bots == ("random", "random")
    Path("here/tuned.yaml").write_text(edited := written + "tokens.spin: 5\n")
    assert "kept as tuned-edited-1.yaml" in lbf("report here").err
    lbf(f"run here/tuned.yaml --games 5 --force {QUICK}")
    assert (Path("here/tuned.yaml").read_text(), Path("here/tuned-edited-1.yaml").read_text()) == (written, edited)


@pytest.mark.parametrize(
    "command", ["layouts base --budget 600 --bots random", "ladder base --games 50 --bots random,greedy"]
)
def test_games_that_stall_are_not_passed_off_as_even(lbf, command):
    out = lbf(f"{command} --set win.turn_limit=2").out
    assert "many games are drawn or cut off" in out
    assert "The fairest deal found" not in out
    assert "no edge" not in out


@pytest.mark.parametrize(
    "command",
    ["layouts base --budget 600", "compare base shark --games 200", "sweep base --vary tokens.spin=0,1 --games 50"],
)
def test_different_bots_are_named_in_place_of_the_seats(lbf, command):
    out = lbf(f"{command} --bots greedy,random").out
    assert "greedy's" in out  # a heading, which is wrapped
    assert "irst player" not in out
    assert "The fairest deal found" not in out


def test_the_size_of_a_change_counts_settings_and_then_shares_of_ranges():
    changes = Changes(sim.load("base"), [Axis("win.captures", (3, 4, 7)), Axis("rules.birth", ("anywhere",))])
    assert changes.counts() == [1, 4, 3]
    assert [each.size for each in changes.of_count(1)] == [(1, 0.25), (1, 0.5), (1, 0.5), (1, 1)]
    assert changes.size({"win.captures": 3, "rules.birth": "anywhere"}) == (2, 1.5)


def test_layouts_finds_a_planted_tile_on_the_right_side(lbf):
    # Whoever starts on the farm grows at once.
    tiles = "{farm: '..../PPPP/PPPP/....', open: '..../..../..../....'}"
    Path("farm.yaml").write_text(f"board: {{tiles: {tiles}, layout: farm/open, rotate: false}}\nwin.captures: 3")
    out = lbf("layouts farm.yaml --bots greedy --budget 6000 --out here").out
    assert out.startswith("The deal matters")
    confirmed = table("here", "layouts").query("stage == 'confirm'").set_index("layout")
    assert confirmed["low"]["open@0/farm@0"] > 0.6
    assert confirmed["high"]["farm@0/open@0"] < 0.4
    assert table("here", "tile_effects").query("tile == 'farm' and row == 1")["low"].min() > 0
    assert "farm at a1 (+" in page_text("here")


def test_layouts_finds_no_spread_where_every_deal_is_the_same_board(lbf):
    face = "'.W./WBW/.W.'"
    Path("same.yaml").write_text(f"board.tiles: {{blue: {face}, red: {face}, yellow: {face}, green: {face}}}")
    out = lbf(f"layouts same.yaml --budget 50000 {QUICK}").out
    assert out.startswith("These games show no spread")
    assert "all of the deals: 6,144" in page_text("here")
    assert "No tile, in any place or turn" in page_text("here")
    rows = table("here", "layouts")
    assert list(rows) == ["layout", "stage", "first_score", "low", "high", "n", "variant"]
    assert rows.query("stage == 'screen'")["layout"].nunique() == 6144
    assert abs(rows.query("stage == 'confirm'")["first_score"] - 0.5).max() < 0.05  # the screen's extremes were luck
    assert set(sim.simulate("here/fairest.yaml", 3, bots="random")["layout"]) <= set(
        rows.query("stage == 'confirm'")["layout"]
    )


def test_only_the_terminal_names_the_folder_of_the_deal_to_print(lbf):
    for folder in ("one", "two"):
        out = lbf(f"layouts retail --budget 300 --bots random --out {folder}").out
    assert reports("one") == reports("two")
    assert "lbf print fairest.yaml" in Path("two/report.html").read_text("utf-8")
    assert "fairest" in lbf(out.partition("  lbf ")[2].splitlines()[0]).out


def test_layouts_on_a_fixed_board_says_so(lbf):
    assert (
        "only one deal"
        in lbf(f"layouts base --set board.shuffle=false --set board.rotate=false --budget 500 {QUICK}").out
    )


@pytest.mark.parametrize(
    ("overrides", "deals"),
    [
        ({}, 24 * 256),
        ({"board.shuffle": False}, 256),
        ({"board.layout": "blue blue/red red", "board.rotate": False}, 6),
        ({"board.layout": "blue red", "board.spare": ["green"]}, 6 * 16),
    ],
)
def test_deals_are_counted(overrides, deals):
    board = sim.load("base", overrides).board
    assert len(set(Dealing(board).every(10_000))) == deals
    assert Dealing(board).every(deals - 1) is None
