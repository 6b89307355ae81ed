import io
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from sim.analysis.metrics import METRICS
from sim.analysis.summary import estimate, estimates, summarize, wilson
from tests.analysis.synthetic import LENGTH, covers, dice, play, table


def ends(found):
    return found.low, found.high


@pytest.fixture
def five_games():
    return table(
        "ffsds",
        reason=["captures", "wipeout", "captures", "turn_limit", "wipeout"],
        turns=np.int8([10, 20, 30, 120, 120]),
        first_captures=np.uint8([5, 1, 2, 3, 0]),
        second_captures=np.uint8([1, 3, 5, 3, 0]),
        first_to_capture=["first", "second", "second", "first", "nobody"],
        comeback=[0, 1, 0, 0, 0],
        lead_changes=[0, 1, 2, 2, 0],
        steps=np.uint8([20, 40, 60, 240, 240]),
        step_options=np.int16([100, 200, 300, 2400, 2400]),
        tokens_drawn=[1, 2, 8, 8, 1],
        pile_emptied=[0, 0, 1, 1, 0],
        births=np.int8([100, 100, 100, 0, 0]),
        growths=[1, 1, 1, 1, 6],
        wreck_passes=[0, 0, 0, 0, 5],
        big_fish=[False, False, False, False, True],
    )


def test_every_metric_matches_a_hand_calculation(five_games):
    expected = {
        "first_score": (0.5, 5),
        "first_win_rate": (0.4, 5),
        "second_win_rate": (0.4, 5),
        "draw_rate": (0.2, 5),
        "first_decisive_rate": (0.5, 4),
        "turn_limit_rate": (0.2, 5),
        "wipeout_rate": (0.4, 5),
        "turns": (60, 5),
        "turns_p10": (14, 5),
        "turns_p50": (30, 5),
        "turns_p90": (120, 5),
        "margin": ((4 - 2 + 3 + 0) / 4, 4),
        "first_capture_win_rate": (2 / 3, 3),
        "comeback_rate": (0.25, 4),
        "lead_changes": (1, 5),
        "branching": (5400 / 600, 5),
        "tokens_drawn": (4, 5),
        "pile_emptied_rate": (0.4, 5),
        "births": (60, 5),
        "growths": (2, 5),
        "wreck_passes": (1, 5),
        "big_fish_rate": (0.2, 5),
        "rule_win_rate": (0, 5),
        "quiet_rate": (0, 5),
    }
    found = {name: (each.value, each.n) for name, each in estimates(five_games).items()}
    assert found == {name: pytest.approx(pair) for name, pair in expected.items()}


def test_wins_by_a_rule_and_quiet_endings_are_counted():
    found = estimates(table("fsdd", reason=["rule", "quiet", "quiet", "turn_limit"]))
    assert [found[name].value for name in ("rule_win_rate", "quiet_rate", "turn_limit_rate")] == [0.25, 0.5, 0.25]


def test_the_metrics_of_learned_bots_match_a_hand_calculation(five_games):
    games = five_games.assign(
        drama=np.int16([0, 300, 100, 0, 400]),
        decided_turn=np.int8([5, 20, 15, 120, 80]),
        swings=[0, 3, 1, 4, 2],
        decisions=[10, 20, 30, 20, 20],
        decisions_mattered=[1, 2, 3, 4, 15],
    )
    expected = {"drama": 20, "decided_turn": 48, "after_decided_share": 0.2, "swings": 2, "decisions_mattered": 0.25}
    assert summarize(games).tail(5).set_index("metric")["value"].to_dict() == pytest.approx(expected)
    both = summarize(pd.concat([games, five_games.assign(variant="plain")]))
    assert set(both.query("variant == 'plain'")["metric"]) == set(METRICS) - {*expected, "deal_spread", "standoff_rate"}


@pytest.mark.parametrize("blank", [pd.NA, math.nan, ""])
def test_games_with_a_blank_cell_do_not_count_for_that_metric(five_games, blank):
    def column(*values):
        return pd.Series(values, dtype="Int16" if blank is pd.NA else None)

    games = five_games.assign(births=column(blank, 1, 2, blank, 6), comeback=column(1, blank, 0, 0, 0))
    games = games.assign(steps=column(blank, 40, 60, 240, 240), step_options=column(100, 200, 300, blank, blank))
    found = estimates(games.assign(growths=column(*[blank] * 5), fingerprint=column(blank, 1, 2, 3, 4)))
    assert [(found[name].value, found[name].n) for name in ("births", "comeback_rate", "branching")] == [
        (3, 3),
        (pytest.approx(1 / 3), 3),
        (5, 2),
    ]
    assert (found["growths"].n, found["turns"].n) == (0, 5)


def test_names_that_pandas_reads_as_something_else():
    def read_back(*names, **options):
        text = pd.concat([table("fs", name) for name in names]).to_csv(index=False)
        return list(dict.fromkeys(summarize(pd.read_csv(io.StringIO(text), **options))["variant"]))

    names = ["NA", "null", "1", "01", "1.0", "true"]
    assert read_back(*names, keep_default_na=False, dtype={"variant": str}) == names
    with pytest.raises(ValueError, match="keep_default_na=False"):
        read_back("NA", "base")
    with pytest.warns(UserWarning, match="not text"):
        read_back("1", "1.50")
    mixed = table("ffss").assign(variant=pd.Series([1, "1", True, 1.0], dtype=object))
    assert summarize(mixed).query("metric == 'turns'")[["variant", "n"]].to_numpy().tolist() == [
        ["1", 2],
        ["True", 1],
        ["1.0", 1],
    ]


@pytest.mark.parametrize(("successes", "n"), [(0, 1), (0, 50), (3, 10), (50, 50), (5_100_000, 10_000_000)])
def test_wilson_matches_statsmodels(successes, n):
    assert ends(wilson(successes, n)) == pytest.approx(proportion_confint(successes, n, method="wilson"), abs=1e-12)


@pytest.mark.parametrize("wins", [0, 13, 40])
def test_score_without_draws_is_agresti_coull(wins):
    found = estimate(table("f" * wins + "s" * (40 - wins)), "first_score")
    assert ends(found) == pytest.approx(proportion_confint(wins, 40, method="agresti_coull"))


def test_draws_narrow_the_score_without_collapsing_it():
    # 100 draws and 3.84 made-up games at 0 or 1: variance 0.96 / 103.84, over 103.84 games.
    assert estimate(table("d" * 100), "first_score").half_width == pytest.approx(1.96 * 0.98 / 103.84, rel=1e-3)


def test_mean_and_quantiles_match_scipy():
    games = play(dice(np.random.default_rng(1), 400))
    turns = games["turns"].to_numpy(float)
    assert ends(estimate(games, "turns")) == pytest.approx(tuple(stats.ttest_1samp(turns, 0).confidence_interval()))
    for percent in (10, 50, 90):
        found = estimate(games, f"turns_p{percent}")
        assert found.value == pytest.approx(np.percentile(turns, percent))
        assert ends(found) == tuple(stats.quantile_test(turns, p=percent / 100).confidence_interval())


@pytest.mark.parametrize(("n", "most"), [(12, 1.0), (200, 0.98)])
def test_intervals_cover_the_truth(n, most):
    exact = {"first_score": 0.55, "comeback_rate": 0.2, "turns": 30, "margin": 3, "branching": 8}
    cautious = {"wreck_passes": 0.05} | {f"turns_p{percent}": LENGTH.ppf(percent / 100) for percent in (10, 50, 90)}
    truths, runs = exact | cautious, 400
    games = play(dice(np.random.default_rng(2), n * runs), score=0.55)
    found = [estimates(games.iloc[run * n : (run + 1) * n], truths) for run in range(runs)]
    for name, truth in truths.items():
        coverage = np.mean([covers(each[name], truth) for each in found])
        assert 0.92 <= coverage <= (most if name in exact else 1), name


@pytest.mark.parametrize("winners", ["", "f", "d", "ff", "fs", "ddddd", "sssss"])
def test_tiny_and_one_sided_samples(winners):
    for name, found in estimates(table(winners)).items():
        metric = METRICS[name]
        if found.n == 0:
            assert np.isnan([found.value, found.low, found.high]).all()
        elif found.n == 1 and not metric.is_rate:
            assert math.isfinite(found.value) and np.isnan(ends(found)).all()
        else:
            assert metric.lowest <= found.low <= found.value <= found.high <= metric.highest, name
            assert 0 < found.half_width < math.inf, name


def test_variants_keep_their_order_even_when_their_rows_are_mixed():
    games = pd.concat([table("fff", "zebra"), table("ssd", "ant")])
    for order in (games, games.sort_values("game", kind="stable")):
        scores = summarize(order).query("metric == 'first_score'")
        assert scores["variant"].tolist() == ["zebra", "ant"]
        assert scores["value"].tolist() == pytest.approx([1, 1 / 6])


def test_a_table_read_back_from_csv_gives_the_same_summary(five_games):
    summary = summarize(five_games)
    assert list(summary.columns) == ["variant", "metric", "value", "low", "high", "n"]
    pd.testing.assert_frame_equal(summarize(pd.read_csv(io.StringIO(five_games.to_csv(index=False)))), summary)


def test_no_games_give_an_empty_summary():
    assert summarize(table("")).shape == (0, 6)


def test_a_metric_whose_extra_column_is_missing_is_blank(five_games):
    assert estimate(five_games.drop(columns="births"), "births").n == 0


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda games: games.drop(columns="winner"), "no column 'winner'"),
        (lambda games: games.assign(winner="First"), "holds 'First'"),
        (lambda games: games.assign(reason=None), "'reason' has blanks"),
        (lambda games: games.assign(turns=math.nan), "'turns' must hold whole numbers"),
        (lambda games: games.assign(turns="many"), "'turns' must hold whole numbers"),
        (lambda games: "games.csv", "must be a DataFrame"),
    ],
)
def test_wrong_input_is_named(five_games, spoil, message):
    with pytest.raises((ValueError, TypeError), match=message):
        summarize(spoil(five_games))


def test_unknown_metric_suggests_the_nearest(five_games):
    with pytest.raises(ValueError, match="'turns'"):
        estimate(five_games, "turnz")


def test_metrics_and_goals_import_without_the_heavy_libraries():
    code = "import sys, sim.analysis.goals; print(sorted({'pandas', 'scipy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_the_docs_list_every_metric_with_its_tolerance():
    page = (Path(__file__).parents[2] / "docs" / "metrics.md").read_text(encoding="utf-8")
    for metric in METRICS.values():
        assert f"| `{metric.name}` | {metric.definition} | {metric.tolerance:g} |" in page


def test_pooling_two_runs_under_one_name_is_not_silent(recwarn):
    summarize(table("fsd", game=[2, 0, 1]))
    summarize(pd.concat([table("fs", "a"), table("fs", "b")]))
    assert not recwarn
    with pytest.warns(UserWarning, match="repeat within 'a'"):
        summarize(pd.concat([table("fs", "a"), table("fs", "a")]))
