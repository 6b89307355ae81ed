"""The rules that turn figures into verdicts, on made-up games whose truth is known."""

import math

import numpy as np
import pandas as pd
import pytest

from sim.analysis.columns import Columns
from sim.analysis.stats.estimate import BLANK, Estimate, of_repeats
from sim.report.studies.review.labels import sound_range
from sim.studies.review.checks import estimate_of
from sim.studies.review.findings import is_suspect, verdict_on
from sim.studies.review.questions.deals import lopsided_share
from sim.studies.review.thresholds import THRESHOLDS, Threshold
from tests.support import ROOT

NORM = Threshold(high=0.45)
CHECKS, GAMES, MEMBERS = 30, 560, 8
NUMBERS = np.arange(GAMES)
FIRST = NUMBERS % MEMBERS
SECOND = (FIRST + 1 + NUMBERS // MEMBERS % (MEMBERS - 1)) % MEMBERS
SEATED = Columns(pd.DataFrame({"first_member": FIRST, "second_member": SECOND, "fingerprint": NUMBERS}))


def review_warns(dice, truths, members_differ_by):
    """The same members play the first look and the fresh games, as in a real review."""
    leanings = dice.normal(0, members_differ_by, (len(truths), MEMBERS))
    chances = np.array(truths)[:, None] + leanings[:, FIRST] + leanings[:, SECOND]

    def look(check):
        return estimate_of(SEATED, "score", (dice.random(GAMES) < chances[check]).astype(float))

    suspects = [check for check in range(len(truths)) if is_suspect(look(check), NORM)]
    return [check for check in suspects if verdict_on(look(check), NORM, len(suspects)) == "warning"]


@pytest.mark.slow
@pytest.mark.parametrize("members_differ_by", [0, 0.02])
def test_a_game_with_every_figure_on_its_threshold_is_warned_once_in_twenty_at_most(members_differ_by):
    dice = np.random.default_rng(1)
    assert np.mean([bool(review_warns(dice, [0.45] * CHECKS, members_differ_by)) for _ in range(400)]) <= 0.05


def test_a_clear_fault_among_sound_figures_is_found():
    dice = np.random.default_rng(2)
    assert all(review_warns(dice, [0.6] + [0.35] * CHECKS, 0.01) == [0] for _ in range(20))


def test_a_first_look_never_warns_and_many_suspects_need_more_evidence():
    beyond = Estimate(0.5, 0.46, 0.54, 600)
    assert [verdict_on(beyond, NORM, suspects) for suspects in (0, 1, 10)] == ["undecided", "warning", "undecided"]
    assert verdict_on(Estimate(0.4, 0.36, 0.44, 600), NORM, 1) == "ok"
    assert verdict_on(Estimate(0.43, 0.39, 0.47, 600), NORM) == "undecided"


@pytest.mark.parametrize("found", [BLANK, of_repeats(1.0, 500), of_repeats(0.0, 500)])
def test_games_without_an_interval_decide_nothing(found):
    assert (is_suspect(found, NORM), verdict_on(found, NORM), verdict_on(found, NORM, 1)) == (
        False,
        "undecided",
        "undecided",
    )


def test_the_share_of_lopsided_deals():
    """Of a bell curve, 31.7% lies beyond one deviation and 4.55% beyond two."""
    found = lopsided_share(Estimate(0.075, 0, 0.15, 9))
    assert (found.value, found.low, found.high) == pytest.approx((0.0455, 0, 0.3173), abs=1e-4)
    assert math.isnan(lopsided_share(BLANK).value)


def test_the_manual_has_every_threshold():
    manual = (ROOT / "docs/review.md").read_text("utf-8")
    assert [
        kind
        for kind, threshold in THRESHOLDS.items()
        if threshold.judges and f"| {sound_range(threshold)} |" not in manual
    ] == []
