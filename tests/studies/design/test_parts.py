"""What `lbf design` may draw, what it refuses, and how it words a remedy."""

from collections import Counter

import numpy as np
import pytest

from sim.analysis.goals import parse_goal
from sim.analysis.stats.estimate import Estimate
from sim.config import ConfigError, change, load
from sim.report.studies.design import remedy_sentence
from sim.runner.store.manifest import Series
from sim.studies.design.connectivity import Connectivity
from sim.studies.design.objective import Objective
from sim.studies.design.request import DesignRequest
from sim.studies.design.surrogate import Moments
from sim.studies.findings.groups import Difference

RETAIL = load("retail")
REEF = change(RETAIL, {"spaces": {"reef": {"symbol": "R", "open_to": []}}})


def moves(config=RETAIL, **asked):
    return list(DesignRequest(config, **asked).redrawing.moves({}))


def test_by_default_a_tile_keeps_its_spaces():
    found = moves(freeze="Blue,green")
    assert len(found) == 2 * (36 - 6 - 1)  # pairs of spaces, but for those of two seas and of two wrecks
    for faces in found:
        ((tile, face),) = faces.items()
        assert tile in ("red", "yellow")
        assert Counter("".join(face)) == Counter("".join(RETAIL.board.tiles[tile]))


def test_kinds_are_added_and_removed_only_as_allowed():
    was, changes = Counter("".join(RETAIL.board.tiles["red"])), Counter()
    for faces in moves(REEF, add="reef", remove="W", freeze="blue,green,yellow"):
        now = Counter("".join(faces["red"]))
        changes["".join(was - now), "".join(now - was)] += 1
    assert changes == {("", ""): 29, (".", "R"): 4, ("W", "."): 2, ("W", "R"): 2}


def test_a_face_that_is_another_one_turned_is_a_twin():
    yellow_turned = {"red": (".B.", "WPW", ".?.")}
    assert not DesignRequest(RETAIL).redrawing.keeps_faces_apart(yellow_turned)
    assert DesignRequest(RETAIL, twins=True).redrawing.keeps_faces_apart(yellow_turned)
    redrawing = DesignRequest(RETAIL).redrawing
    assert redrawing.identity({"red": (".?.", "WBW", ".P.")}) == redrawing.identity({})


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"freeze": "rde"}, "Did you mean 'red'"),
        ({"add": "reef"}, "no kind of space called 'reef'"),
        ({"remove": "sea"}, "Name the other kind"),
        ({"edits": 20, "budget": 10_000}, "at least 24000"),
        ({"edits": 1}, "Moving a space changes two"),
        ({"goals": ["turns=..10", "turns=20.."]}, "cannot both be met"),
    ],
)
def test_refusals(asked, cause):
    with pytest.raises(ConfigError, match=cause):
        DesignRequest(RETAIL, **asked).check()


def test_what_a_wall_cuts_off():
    def board(red, **more):
        tiles = {name: ["...", "...", "..."] for name in REEF.board.tiles} | {"red": red}
        return change(REEF, {"board": {"tiles": tiles, **more}, "fish.start": 2})

    walls = Connectivity(board(["...", "...", "..."]), seed=1)
    reefs, wrecks = board([".R.", "R..", "..."]), board([".W.", "W..", "..."])
    assert [walls.cut_off(reefs, "small"), walls.cut_off(wrecks, "small"), walls.cut_off(wrecks, "big")] == [1, 0, 1]
    assert walls.is_worse_in(reefs)
    assert not walls.is_worse_in(wrecks)
    assert walls.cut_off(board([".R.", "R..", "..."], wrap=True), "small") == 0
    assert walls.cut_off(change(reefs, {"sizes.small.moves": "any"}), "small") == 0


def test_the_luck_of_single_tries_is_no_spread():
    dice = np.random.default_rng(1)
    found = Moments.of(0.4 + dice.normal(0, 0.05, (4000, 1)) + dice.normal(0, 0.2, (4000, 8)))
    assert (found.mean, found.variance**0.5) == pytest.approx((0.4, 0.05), abs=0.004)


def differences(**moved):
    values = {
        "deal_spread": (0.08, 0.04),
        "first_score": (0.55, 0.55),
        "turns": (30, 30),
        "branching": (10, 10),
    } | moved
    return {
        name: Difference(name, was, now, Estimate(now - was, now - was - 1e-3, now - was + 1e-3, 99), verdict, None)
        for name, (was, now) in values.items()
        for verdict in ["same" if now == was else "higher" if now > was else "lower"]
    }


def test_fairness_is_not_bought_with_a_dull_game_or_a_worse_seat():
    usual = Objective([], 0.02)
    assert usual.are_served(differences())
    assert usual.harms(differences(turns=(30, 35), branching=(10, 14))) == []
    assert usual.harms(differences(turns=(30, 37), branching=(10, 8), first_score=(0.55, 0.58))) == [
        "first_score",
        "turns",
        "branching",
    ]
    assert not usual.are_served(differences(deal_spread=(0.0, 0.0), first_score=(0.55, 0.5)))
    longer = Objective([parse_goal("turns=40..")], 0.02)
    assert longer.harms(differences(turns=(30, 45), deal_spread=(0.05, 0.08))) == ["deal_spread"]


@pytest.mark.parametrize(
    ("kind", "settings", "words"),
    [
        ("limited turns", {"board.turns.red": [0, 180]}, "the red tile only upright or with a half turn"),
        ("pinned tile", {"board.pinned": ["red"]}, "the red tile on d4 to f6"),
        ("shorter first turn", {"turn.opening_steps": 1}, "only 1 step."),
    ],
)
def test_a_remedy_can_be_followed_at_the_table(kind, settings, words):
    assert words in remedy_sentence(kind, Series("x", change(RETAIL, settings), ("a", "a"), 1, ""), RETAIL)
