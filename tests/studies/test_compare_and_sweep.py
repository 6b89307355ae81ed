import json
import math
import re
from pathlib import Path

import pytest

import sim
from sim.studies.sweep.request import token_mixes
from tests.support import table

pytestmark = pytest.mark.slow

QUICK = "--bots random --out here"


def test_compare_says_what_changed_what_did_not_and_what_is_open(lbf):
    Path("rigged.yaml").write_text("win.captures.first: 3\nrun: {seed: 9}")
    Path("twin.yaml").write_text("")
    outcome = lbf(f"compare base rigged.yaml twin.yaml more-fishermen --games 2000 {QUICK}")
    headline = outcome.out.splitlines()[0]
    assert "towards the first player with rigged" in headline
    assert "stays the same with twin" in headline
    assert "do not settle whether the balance moves with more-fishermen" in headline
    assert re.search(r"rigged +favours first +[78]\d\.\d% ±\d\.\d\*", outcome.out)
    assert re.search(r"To settle the balance, repeat with --games \d+", outcome.out)
    assert "rigged has its own run section" in outcome.err
    rows = table("here", "comparison")
    promised = "variant baseline metric baseline_value value difference low high p_adjusted verdict"
    assert list(rows)[:10] == promised.split()
    assert (rows[rows["variant"] == "twin"]["p_adjusted"] == 1).all()
    assert table("here", "games").groupby("game")["layout"].nunique().max() == 1
    assert list(table("here", "variants")["win.captures.first"]) == [5, 3, 5, 5]


def test_compare_opens_with_length_and_comebacks_too(lbf):
    for captures in (2, 7):
        Path(f"to-{captures}.yaml").write_text(f"win.captures: {captures}")
    Path("twin.yaml").write_text("")
    assert lbf(f"compare base to-2.yaml to-7.yaml twin.yaml --games 2000 {QUICK}").out.splitlines()[1] == (
        "With to-2, games are shorter and comebacks are rarer. "
        "With to-7, games are longer and comebacks are more common."
    )
    assert lbf(f"compare base twin.yaml --games 100 {QUICK} --force").out.splitlines()[1].startswith("twin is the")


def test_a_sweep_plays_the_grid_skips_what_is_no_game_and_finds_the_main_effects(lbf):
    outcome = lbf(
        f"sweep base --vary win.captures=3,5 --vary fish.start=3,7 --vary tokens.blank=0,1 --games 1500 {QUICK}"
    )
    variants, skipped = table("here", "variants"), table("here", "skipped")
    assert sorted(zip(variants["win.captures"], variants["tokens.blank"], strict=True)) == [
        (3, 0),
        (3, 1),
        (5, 0),
        (5, 1),
    ]
    assert len(skipped) == 4
    assert skipped["reason"].str.contains("supply").all()
    assert "Skipped 4 combinations" in outcome.out
    effect = table("here", "effects").query("setting == 'win.captures' and level == 3 and metric == 'turns'").iloc[0]
    means = variants.groupby("win.captures")["turns"].mean()
    assert (effect["effect"], effect["verdict"]) == (pytest.approx(means[3] - means[5]), "lower")


def test_the_best_is_confirmed_on_games_that_stay_apart(lbf):
    outcome = lbf(f"sweep base --vary win.captures=2..7 --goal turns=28..36 --require turns=28..36 --games 300 {QUICK}")
    assert outcome.out.startswith("The best change tried: captures to win 3 (was 5).")
    assert "win.captures=3 ranks first; every other variant is measurably behind." in outcome.out
    screen, fresh = table("here", "games"), table("here", "confirm_games")
    assert set(screen.groupby("variant").size()) == {300}
    assert set(fresh.groupby("variant").size()) == {600}
    assert screen.merge(fresh).empty
    confirmed = fresh[fresh["variant"] == "win.captures=3"]["turns"]
    assert f"is met, at {confirmed.mean():.1f}" in outcome.out
    replayed = json.loads(lbf("replay here 4 --variant win.captures=3 --stage confirm --format json").out)
    assert replayed["turns"] == confirmed.iloc[4]


@pytest.mark.parametrize(
    ("goal", "opening"), [("20..60", "The present game, base, already meets"), ("100..", "No variant meets")]
)
def test_a_sweep_opens_with_whether_the_goal_is_met(lbf, goal, opening):
    assert lbf(f"sweep base --vary win.captures=3..4 --goal turns={goal} --games 300 {QUICK}").out.startswith(opening)


def test_a_sweep_does_not_call_a_variant_within_the_goal_behind(lbf):
    out = lbf(f"sweep base --vary win.captures=1,3 --goal turns=25.. --games 300 {QUICK}").out
    assert "base ranks first; 1 other also came within the goal, but nearer its edge." in out


def test_singly_changes_one_setting_at_a_time(lbf):
    lbf(f"sweep base --singly --vary win.captures=3..5 --vary rules.birth=anywhere --games 200 {QUICK}")
    variants = table("here", "variants").set_index("variant")
    assert list(variants.index) == ["base", "win.captures=3", "win.captures=4", "rules.birth=anywhere"]
    effect = table("here", "effects").query("level == 'anywhere' and metric == 'turns'")["effect"].item()
    assert effect == pytest.approx(variants["turns"]["rules.birth=anywhere"] - variants["turns"]["base"])


def test_layouts_can_be_varied(lbf):
    lbf(
        f"sweep base --games 20 {QUICK} --vary",
        "board.layout=blue red,blue red/yellow green/red blue",
        "--vary",
        "turn.opening_steps=null,1",
    )
    assert {layout.count("@") for layout in table("here", "games")["layout"]} == {2, 4, 6}


def test_the_mixes_are_counted_by_stars_and_bars():
    base, shark = sim.load("base"), sim.load("shark")
    assert len(token_mixes(base, 8, [])) == math.comb(11, 3) == 165
    assert len(token_mixes(shark, 4, [])) == math.comb(8, 4)
    bounded = token_mixes(base, 8, ["fisherman=2", "Spin=..1", "blank=1..1"])
    assert len(bounded) == 6 + 5
    assert {sum(mix.values()) for mix in bounded} == {8}


def test_token_mixes_say_what_one_more_of_each_does(lbf):
    Path("prize.yaml").write_text(
        "token_effects.prize: [score]\ntokens: {fisherman: 0, plankton: 0, birth: 0, spin: 0, blank: 2, prize: 1}"
    )
    outcome = lbf(f"sweep prize.yaml --token-mixes 3 --vary win.captures=4,5 --games 500 {QUICK}")
    assert len(table("here", "variants")) == 4 * 2
    turns = table("here", "token_effects").query("metric == 'turns'").set_index("token")
    assert dict(turns["verdict"]) == {"blank": "higher", "prize": "lower"}
    assert turns["effect"].sum() == pytest.approx(0, abs=1e-9)
    assert "one more prize" in outcome.out


def test_a_panel_tells_what_holds_from_what_flips(lbf):
    # Both players start beside prizes that win at once. Greedy always takes one; random sometimes does not.
    board = f"board: {{tiles.t: '......../????????/{'......../' * 4}????????/........', layout: t, rotate: false}}"
    prizes = "token_effects.prize: [score]\ntokens: {prize: 9, fisherman: 0, plankton: 0, birth: 0, spin: 0}"
    Path("tiny.yaml").write_text(f"{board}\n{prizes}\nwin.captures: 1\nturn.steps: 1\nfish.start: 3")
    lbf("run tiny.yaml --games 3000 --tolerance 0.45 --bots greedy --panel-bots random,greedy --out run")
    rows = table("run", "panel")
    assert set(rows["agreement"]) == {"flips"}
    assert rows["verdict"].nunique() == 2
    assert set(table("run", "games")["variant"]) == {"tiny", "tiny [random]"}

    outcome = lbf("compare retail short-race --games 300 --panel-bots random,greedy --bots greedy --out compare")
    turns = table("compare", "panel").query("metric == 'turns'")
    assert list(zip(turns["agreement"], turns["verdict"], strict=True)) == [("holds", "lower")] * 2
    assert "panel of random and greedy" in outcome.out

    lbf(f"sweep base --vary win.captures=3,5 --games 300 --panel-bots random,greedy {QUICK}")
    assert set(table("here", "panel").query("subject == 'win.captures=3' and metric == 'turns'")["agreement"]) == {
        "holds"
    }


def test_a_ladder_swaps_seats_on_the_same_deals_and_orders_the_bots(lbf):
    outcome = lbf("ladder base --bots tactician,random,greedy --games 150 --out here")
    assert outcome.out.startswith("Skill matters a great deal in base: tactician scores")
    games, ladder = table("here", "games"), table("here", "ladder").set_index(["bot", "opponent"])
    assert list(ladder) == ["score", "low", "high", "n"]
    assert games.groupby("game")["layout"].nunique().max() == 1
    ours = games.query("variant in ['greedy vs random', 'random vs greedy']")
    points = (ours["winner"] == ours["first_bot"].map({"greedy": "first", "random": "second"})) + (
        ours["winner"] == "draw"
    ) / 2
    assert ladder["score"]["greedy", "random"] == pytest.approx(points.mean())
    assert ladder["score"]["random", "greedy"] == pytest.approx(1 - points.mean())
    assert list(table("here", "ratings")["bot"]) == ["tactician", "greedy", "random"]


@pytest.mark.parametrize(("bots", "is_swept"), [("random,tactician", True), ("child,tactician", False)])
def test_a_ladder_says_when_a_gap_has_no_upper_bound(lbf, bots, is_swept):
    out = lbf(f"ladder retail --bots {bots} --games 30 --out here").out
    assert (table("here", "ladder")["score"].min() == 0) == ("took no point" in out) == is_swept


def test_compare_forecasts_nothing_from_a_handful_of_games(lbf):
    out = lbf(f"compare retail shark --games 2 {QUICK}").out
    assert "too few games to say" in out
    assert "(about " not in out
