"""Which variant a study crowns, and what it keeps of it."""

from pathlib import Path

import pytest

import sim
from sim.analysis.goals import anchored, parse_goal
from sim.analysis.stats.estimate import Estimate
from sim.studies.design.objective import Objective
from sim.studies.findings.groups import Difference
from tests.support import table

pytestmark = pytest.mark.usefixtures("without_page")
QUICK = {"bots": "greedy", "jobs": 1, "out": "here", "quiet": True}
RACES = {"vary": "win.captures=2,3", "games": 60, **QUICK}


def around(value):
    return Estimate(value, value - 3, value + 3, 100)


@pytest.mark.parametrize(
    ("word", "value", "status"),
    [
        ("more", 25, "met"),
        ("more", 24, "undecided"),
        ("Longer", 15, "failed"),
        ("less", 15, "met"),
        ("less", 20, "failed"),
    ],
)
def test_a_direction_is_met_beyond_what_the_two_intervals_allow(word, value, status):
    (goal,) = anchored([parse_goal(f"turns={word}")], {"turns": around(20)})  # they allow 4.24
    assert goal.status(around(value)) == status


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"goals": ["turns=more", "turns=less"]}, "cannot both be met"),
        ({"require": ["turns=more"]}, "not a range"),
        ({"goals": ["length=less"]}, "The mean is turns, and the median is turns_p50"),
        ({"goals": ["turns=bigger"]}, "METRIC=more"),
    ],
)
def test_unclear_goals_are_refused(asked, told):
    with pytest.raises(sim.ConfigError, match=told):
        sim.sweep("retail", **asked, **RACES)


@pytest.mark.parametrize(
    ("goals", "captures"), [(["turns=less"], 2), (["turns=more"], 5), (["turns=less", "margin=1.75.."], 3)]
)
def test_a_sweep_follows_a_direction_within_the_ranges_and_never_to_a_worse_game(goals, captures):
    sim.sweep("retail", goals=goals, **RACES | {"games": 300})
    assert sim.load("here/best.yaml").win.captures.first == captures


def test_finalists_play_on_only_while_they_are_tied():
    clear = sim.sweep("retail", goals=["turns=less"], **RACES).findings.finalists
    assert (clear.tied, clear.best.series.games, clear.beats_present) == ([], 120, True)
    result = sim.sweep("retail", **RACES | {"vary": "win.turn_limit=198,199", "out": "tie"})
    close = result.findings.finalists
    assert (len(close.tied), close.best.series.games, close.best.name) == (2, 480, "retail")
    assert "tie for first place" in result.answer


def test_tune_finds_the_smallest_change_in_a_direction():
    result = sim.tune("retail", vary="win.captures=3..7", goals=["turns=less"], budget=6000, **QUICK)
    assert (result.succeeded, sim.load("here/tuned.yaml").win.captures.first) == (True, 4)


@pytest.mark.parametrize(("word", "helps"), [("more", True), ("less", False)])
def test_new_tiles_help_if_they_move_a_metric_the_wanted_way(word, helps):
    objective = Objective(anchored([parse_goal(f"turns={word}")], {"turns": around(20)}), 0.02)
    assert objective.are_served({"turns": Difference("turns", 20, 25, around(5), "higher", None)}) == helps
    assert (objective.loss({"turns": 30}) < objective.loss({"turns": 25})) == helps


@pytest.mark.slow
def test_the_kept_config_has_the_description_and_only_the_run_settings_that_were_chosen():
    Path("mine.yaml").write_text('extends: retail\ndescription: "Mine: for Ana"\nrun: {seconds_per_turn: 20}\n')
    sim.sweep("mine.yaml", goals=["turns=less"], **RACES)
    kept = sim.load("here/best.yaml")
    assert (kept.description, kept.run.bots, kept.run.games) == ("Mine: for Ana", ("greedy", "greedy"), None)
    sim.sweep("mine.yaml", vary="win.captures=2", games=2, jobs=1, out="club", quiet=True)
    assert Path("club/best.yaml").read_text().partition("run:")[2].split() == ["seconds_per_turn:", "20.0"]


def test_a_new_question_of_the_same_games_keeps_the_earlier_answer():
    sim.sweep("retail", goals=["turns=less"], **RACES)
    first = table("here", "results")
    sim.sweep("retail", goals=["turns=shorter"], **RACES)
    assert not Path("here/earlier-answers").exists()
    sim.sweep("retail", goals=["turns=more"], **RACES)
    (kept,) = Path("here/earlier-answers").iterdir()
    assert table(kept, "results").equals(first)
    assert (sim.load(kept / "best.yaml").win.captures.first, sim.load("here/best.yaml").win.captures.first) == (2, 5)
