"""`lbf review` as a command: its files, its page, resuming, and what it refuses."""

import html
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import sim
from sim.analysis.stats.estimate import Estimate
from sim.report.studies.review.next_steps import Adviser
from sim.report.studies.review.warnings import wording
from sim.studies.review.thresholds import QUESTIONS, THRESHOLDS
from tests.support import manifest, reports, table

COLUMNS = ["question", "subject", "value", "low", "high", "n", "verdict", "variant"]


@pytest.mark.slow
def test_a_whole_review_keeps_its_budget_resumes_and_is_rebuilt(lbf):
    said = lbf("review retail --budget 1000 --jobs 1 --out here").out
    rows, written = table("here", "review"), reports("here")
    assert list(rows) == COLUMNS
    assert tuple(rows["question"].unique()) == QUESTIONS
    assert set(rows["verdict"]) <= {"ok", "warning", "undecided"}
    assert not rows.duplicated(["question", "subject"]).any()
    assert {"plankton", "wrecks", "big", "token spin"} <= set(rows.query("question == 'worth'")["subject"])
    assert 700 <= manifest("here")["games_done"] <= 1000
    assert said.startswith("Too few games to say")
    assert "does not show that there is none" in written["report.html"].decode()
    assert 'class="step"' in written["report.html"].decode()
    assert "and 0 were played now" in lbf("review retail --budget 1000 --jobs 1 --out here").err
    assert reports("here") == written
    Path("here/review.csv").unlink()
    lbf("report here")
    assert reports("here") == written


@pytest.mark.slow
def test_two_variants_stand_side_by_side_and_names_stay_text(lbf):
    odd = sim.load("base", sets=["name=<b>odd & co", "win.captures={first: 1, second: 9}"])
    result = sim.review("retail", odd, ask="seat", games=60, jobs=1, quiet=True)
    rows, page = result.tables["review"], result.page.read_text("utf-8")
    assert list(rows) == COLUMNS
    assert set(rows.query("verdict == 'warning'")["variant"]) == {odd.name}
    assert "Side by side" in page and html.escape(odd.name) in page and odd.name not in page
    assert "this may be meant" in page
    # It is in no file, so the commands name its copy in the run's folder.
    command = shlex.split(result.report.front[0].blocks[0].command)
    assert sim.load(command[2]).win == odd.win


@pytest.mark.slow
def test_every_warning_has_words_and_a_command_that_is_accepted(lbf, monkeypatch):
    """Whatever a figure is, the words for its warning and its command are made as if it were out of range."""
    sets = ["bots.quick={kind: club, training: 0.1}", "win.at_limit=most_captures", "turn.opening_steps=2"]
    sets += ["spaces.birth.shelter=true", "spaces.reef={symbol: X, shelter: true}", "board.tiles.red=.P./WXB/.?."]
    sets += ["marks.king.worth=1", "house_rules.crown={when: game_start, do: [{mark: {as: king, whose: own}}]}"]
    result = sim.review("retail", sets=sets, bots="quick", games=100, budget=2500, jobs=1, quiet=True)
    (review,) = result.findings.reviews
    adviser = Adviser(review.usual.config, "retail", sets, [], "quick")
    check_results = {each.check.kind: each for each in review.results if each.threshold.judges}
    assert check_results.keys() == {kind for kind, threshold in THRESHOLDS.items() if threshold.judges}

    class Accepted(BaseException):
        pass

    def accept(request, *_):
        request.check()
        raise Accepted

    monkeypatch.setattr("sim.lab.carry_out", accept)
    for each in check_results.values():
        for value in (0.01, 0.99):
            faulty = replace(each, measurement=each.measurement._replace(estimate=Estimate(value, 0, 1, 100)))
            assert all(wording(faulty)) and faulty.measurement.example
        with pytest.raises(Accepted):
            lbf("", *shlex.split(adviser.next_step(each).command)[1:])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("retail --ask luk", "Did you mean 'luck'"),
        ("retail --bots tactician", "one bot of the kind club"),
        ("retail --bots club,master", "one bot of the kind club"),
        ("retail retail", "Two variants are called 'retail'"),
        ("retail --budget 10", "--budget"),
        ("retail --require deal_spread=..0.1", "Give that to lbf run"),
    ],
)
def test_bad_requests_are_refused_before_anything_is_written(lbf, line, message):
    assert message in lbf(f"review {line}", status=2).err
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_the_seat_is_judged_as_in_a_run_and_the_parts_obey_the_tolerance(lbf):
    def check_results(**asked):
        result = sim.review(ask="seat,worth", games=8, jobs=1, quiet=True, out="here", **asked)
        return {(each.check.kind, each.check.subject): each for each in result.findings.reviews[0].results}

    usual, strict = check_results(), check_results(tolerance=0.0001)
    assert usual["seat", "club"].threshold[:2] == pytest.approx((0.48, 0.52))
    assert strict["seat", "club"].threshold[:2] == pytest.approx((0.4999, 0.5001))
    # The interval of a change in first_score reaches many points, which is thousands of such tolerances.
    assert usual["token", "token spin"].estimate.high < 1000 < strict["token", "token spin"].estimate.high
