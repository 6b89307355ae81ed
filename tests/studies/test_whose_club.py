"""A quoted figure comes from a club that learned that variant alone, and says so if it is not to be trusted."""

from dataclasses import replace
from pathlib import Path

import pytest

import sim
from sim.bots.network.weights import Exam
from sim.config import BUILTIN_BOTS, change
from sim.runner.store.folder import Run
from sim.runner.training.schedule import Schedule
from sim.runner.training.trainer import Trainer
from sim.studies.session.screening import Screening
from sim.studies.sweep.request import SweepRequest
from tests.support import manifest, table

pytestmark = pytest.mark.usefixtures("without_page")
QUICK = {"jobs": 1, "out": "here", "quiet": True}


@pytest.fixture
def untrained(monkeypatch):
    """Every club is the shipped one that its training would start from, under its own name."""
    shipped = Trainer._of_this_recipe

    def ensemble(trainer, schedule):
        parent = schedule if schedule.parent.is_foundation else schedule.parent
        return replace(shipped(trainer, parent), variants=len(schedule.variants))

    monkeypatch.setattr(Trainer, "_of_this_recipe", ensemble)


def own_club(series, seed=1):
    return Schedule.of([series.config], replace(BUILTIN_BOTS["club"], training_seed=seed)).id


def piles(size):
    return list(SweepRequest("retail", token_mixes=size).grid.configs.values())


def test_groups_are_of_neighbours_and_hold_every_variant_once():
    retail = sim.load("retail")
    configs = [retail, *(change(retail, {"win.turn_limit": limit}) for limit in (*range(20, 26), *range(190, 195)))]
    screening = Screening(configs)
    assert [[each.win.turn_limit for each in group] for group in screening.groups] == [
        [200, *range(190, 195)],
        [*range(20, 26)],
    ]
    assert screening.shared(retail) == ()
    assert screening.shared(change(retail, {"win.turn_limit": 40})) is screening.groups[1]
    assert screening.outlier is retail


def test_few_variants_share_no_club():
    configs = piles(1)
    assert not any(map(Screening(configs).shared, configs))


@pytest.mark.slow
def test_a_large_sweep_is_screened_by_shared_clubs_and_confirmed_by_own_ones(untrained):
    run = sim.sweep("retail", token_mixes=2, games=12, **QUICK).findings.run
    baseline, *screened = run.manifest.stage("main")
    assert all(each.is_screened and each.schedules[0] != own_club(each) for each in screened)
    for each in (baseline, *run.manifest.stage("confirm"), *run.manifest.stage("confirm_standoff")):
        assert each.schedules == (own_club(each),) * 2
    widened = table("here", "summary").query("metric == 'turns'").set_index("variant")
    plain = sim.summarize(table("here", "games")).query("metric == 'turns'").set_index("variant")
    assert list(widened.index[widened["high"] > plain["high"] + 1e-6]) == [each.name for each in screened]


@pytest.mark.slow
def test_a_small_sweep_has_the_games_of_lbf_run():
    sweep = sim.sweep("retail", vary="win.captures=2", games=8, **QUICK).tables["games"]
    alone = sim.run("retail", sets=["win.captures=2"], games=8, **QUICK | {"out": "alone"}).tables["games"]
    ours = sweep.query("variant != 'retail'").reset_index(drop=True)
    assert ours.drop(columns="variant").equals(alone.drop(columns="variant"))


@pytest.mark.slow
def test_tune_confirms_and_a_review_takes_parts_out_with_own_clubs(untrained):
    vary = ["win.captures=2..5", "turn.steps=1,2"]
    run = sim.tune("retail", vary=vary, goals=["turns=..16"], budget=1000, **QUICK).findings.run
    assert any(each.is_screened for each in run.manifest.stage("main"))
    assert all(each.schedules[0] == own_club(each) for each in run.manifest.stage("confirm"))
    assert sum(each.games for each in run.manifest.series) <= 1000
    run = sim.review("retail", ask=["worth"], games=2, **QUICK | {"out": "review"}).findings.run
    assert len({own_club(each) for each in run.manifest.series}) == 5  # retail, and it without each token
    assert all(each.schedules == (own_club(each),) * 2 for each in run.manifest.series)


@pytest.mark.slow
def test_a_standoff_is_told_at_the_top_and_its_games_replay(lbf):
    result = sim.run("base", games=112, **QUICK)
    unpushed, row = table("here", "standoff_games"), table("here", "results").iloc[0]
    assert row["standoff_rate"] == pytest.approx((unpushed["reason"] == "turn_limit").mean())
    assert row["standoff_rate_low"] > 0.1 > (table("here", "games")["reason"] == "turn_limit").mean()
    assert "base is a stand-off" in result.report.answer[1]
    assert manifest("here")["bots"][unpushed["first_bot"][0]]["pressing"] == 0
    lbf("replay here 0 --stage standoff")


def test_other_bots_have_no_standoff_rate():
    assert sim.run("base", bots="greedy", games=4, **QUICK).tables["results"]["standoff_rate"].isna().all()
    with pytest.raises(sim.ConfigError, match="both seats"):
        sim.run("base", bots="club,greedy", require=["standoff_rate=..0.1"], **QUICK)


@pytest.mark.slow
def test_a_standoff_is_recommended_only_if_asked_for(untrained):
    # Any game ends at this limit, and so is short.
    asked = {"vary": "win.quiet_turns=2", "games": 30, **QUICK}
    found = sim.sweep("retail", goals=["turns=less"], **asked).findings.finalists
    assert (found.best.name, found.passed_over) == ("retail", {"win.quiet_turns=2": "standoff"})
    assert sim.load("here/best.yaml").win.quiet_turns is None
    sim.sweep("retail", goals=["turns=less", "standoff_rate=..1"], **asked)
    assert sim.load("here/best.yaml").win.quiet_turns == 2
    assert not sim.tune("retail", goals=["turns=..5"], budget=3000, **asked | {"out": "tune", "games": 100}).succeeded
    assert not Path("tune/tuned.yaml").exists()


@pytest.mark.slow
def test_a_variant_whose_club_failed_its_check_is_not_recommended(untrained, monkeypatch):
    failing, read = Schedule.of([sim.load("retail", sets=["win.captures=2"])], BUILTIN_BOTS["club"]).id, Run.ensemble
    level = {"exams": (Exam(1, 400, 205, 0),)}
    monkeypatch.setattr(Run, "ensemble", lambda run, name: replace(read(run, name), **level if name == failing else {}))
    result = sim.sweep("retail", vary="win.captures=2,3", goals=["turns=less"], games=30, **QUICK)
    assert result.findings.finalists.best.name == "win.captures=3"
    assert "has not clearly learned win.captures=2" in result.report.answer[1]


@pytest.mark.slow
def test_a_review_warns_of_a_standoff_and_looks_for_a_rule(untrained):
    (review,) = sim.review("base", ask=["stalling"], games=84, **QUICK).findings.reviews
    assert review.warnings[0].check.kind == "standoff"
    tried = [each for each in (*review.remedied, *review.hungry) if each.check.kind == "standoff"]
    assert tried[-1].verdict == "ok"


@pytest.mark.slow
def test_a_comparison_tells_where_careless_players_disagree(untrained, monkeypatch):
    result = sim.compare_configs("retail", "short-race", games=112, **QUICK)
    lengths = result.tables["witness"].query("metric == 'turns'")
    assert (list(lengths["bot"]), set(lengths["verdict"])) == (["club", "careless club"], {"lower"})
    assert "Careless" not in result.answer
    read = Run.games

    def longer_for_the_careless(run, series, numbers=None):
        games = read(run, series, numbers)
        return (
            games.assign(turns=games["turns"].astype(int) + 40)
            if (series.stage, series.name) == ("witness", "short-race")
            else games
        )

    monkeypatch.setattr(Run, "games", longer_for_the_careless)
    result = sim.compare_configs("retail", "short-race", games=112, **QUICK)
    assert {"turns"} <= {each.metric for each in result.findings.witness.disagreements} <= {"turns", "turns_p50"}
    assert "Careless players disagree: in short-race" in result.answer
