import math

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from sim.analysis.columns import Columns, on_common_games
from sim.analysis.comparison import compare, compare_all
from sim.analysis.metrics import METRICS, metric_named
from sim.analysis.significance import holm
from sim.analysis.stats.paired import difference
from sim.analysis.stats.sample import sample_of
from tests.analysis.synthetic import LENGTH, covers, dice, play, row, table


def paired_difference(games, baseline_games, metric):
    """One metric's value minus the baseline's, and the two-sided p-value before any correction."""
    ours, theirs = on_common_games(Columns(games), Columns(baseline_games))
    return difference(sample_of(ours, metric_named(metric)), sample_of(theirs, metric_named(metric)))[:2]


def two_runs(seed, n, redrawn=0.5, **changes):
    rng = np.random.default_rng(seed)
    luck = dice(rng, n)
    return play(luck), play(dice(rng, n, luck, redrawn), "other", **changes)


def test_columns_and_planted_effects():
    baseline, other = two_runs(1, 8000, score=0.44, longer=4)
    found = compare(baseline, other)
    assert " ".join(found.columns) == (
        "variant baseline metric baseline_value value difference low high p_adjusted verdict n games_needed obstacle"
    )
    assert set(zip(found["variant"], found["baseline"], strict=True)) == {("other", "base")}
    assert (found["difference"] == found["value"] - found["baseline_value"]).all()
    expected = {"first_score": "lower", "turns": "higher", "turns_p50": "higher", "turns_p90": "higher"}
    expected |= {"margin": "same", "branching": "same", "pile_emptied_rate": "same"}
    assert {name: row(found, metric=name)["verdict"] for name in expected} == expected


def test_means_and_scores_match_the_paired_t_test():
    baseline, other = two_runs(2, 600, score=0.53, longer=1)
    points = {"first": 1, "draw": 0.5, "second": 0}
    for metric, values in [
        ("turns", lambda games: games["turns"].astype(float)),
        ("first_score", lambda games: games["winner"].map(points).astype(float)),
    ]:
        found, p = paired_difference(other, baseline, metric)
        reference = stats.ttest_rel(values(other), values(baseline))
        assert (found.low, found.high, p) == pytest.approx((*reference.confidence_interval(), reference.pvalue))


def test_a_metric_over_some_games_matches_a_bootstrap():
    baseline, other = two_runs(3, 1000, draws=0.4)
    picks = np.random.default_rng(0).integers(1000, size=(2000, 1000))

    def resampled(games):
        return games["comeback"].to_numpy()[picks].sum(1) / (games["winner"] != "draw").to_numpy()[picks].sum(1)

    found, _ = paired_difference(other, baseline, "comeback_rate")
    assert found.half_width == pytest.approx(1.96 * np.std(resampled(other) - resampled(baseline)), rel=0.05)


@pytest.mark.parametrize(("gained", "lost"), [(7, 1), (0, 3), (0, 0), (40, 25)])
def test_rates_get_mcnemars_exact_test_and_the_score_interval(gained, lost):
    n = 200
    rest = n - gained - lost
    other = table([0] * n, big_fish=[1] * gained + [0] * lost + [0] * rest)
    baseline = table([0] * n, big_fish=[0] * gained + [1] * lost + [0] * rest)
    found, p = paired_difference(other, baseline, "big_fish_rate")
    assert p == pytest.approx(mcnemar([[0, gained], [lost, rest]], exact=True).pvalue)
    for end in (found.low, found.high):
        likeliest = optimize.minimize_scalar(
            lambda loss, end=end: (
                -stats.multinomial.logpmf([gained, lost, rest], n, [loss + end, loss, 1 - 2 * loss - end])
            ),
            bounds=(max(0, -end), (1 - end) / 2),
            options={"xatol": 1e-9},
        ).x
        z = (gained - lost - n * end) / math.sqrt(n * (2 * likeliest + end * (1 - end)))
        assert z == pytest.approx(1.96 if end == found.low else -1.96, abs=1e-3)


def test_quantile_interval_matches_a_bootstrap_of_the_rows():
    rng = np.random.default_rng(4)
    before = rng.integers(1, 2000, 500)
    after = before + rng.integers(0, 600, 500)
    found, _ = paired_difference(table([0] * 500, turns=after), table([0] * 500, turns=before), "turns_p50")
    picks = rng.integers(500, size=(2000, 500))
    reference = np.percentile(np.median(after[picks], axis=1) - np.median(before[picks], axis=1), [2.5, 97.5])
    assert (found.low, found.high) == pytest.approx(reference, abs=0.1 * np.ptp(reference))


def test_a_huge_quantile_shift_survives_correction_among_thousands():
    baseline, other = two_runs(5, 2000, redrawn=1, longer=8)
    for metric in ("turns_p10", "turns_p50", "turns_p90"):
        assert paired_difference(other, baseline, metric)[1] < 0.05 / 100_000


def test_a_median_on_the_edge_between_two_lengths_raises_no_false_alarms():
    rng = np.random.default_rng(6)
    tables = [table([0] * 400, turns=rng.integers(30, 32, 400)) for _ in range(25)]
    tests = [paired_difference(one, other, "turns_p50") for at, one in enumerate(tables) for other in tables[:at]]
    assert np.mean([found.value != 0 for found, _ in tests]) > 0.3
    assert np.mean([p < 0.05 for _, p in tests]) <= 0.05


@pytest.mark.parametrize("redrawn", [0.02, 1])
def test_differences_cover_the_truth(redrawn):
    n, runs = 300, 200
    baseline, other = two_runs(7, n * runs, redrawn, score=0.51, draws=0.12, comebacks=0.21, emptied=0.02)
    usual = {"first_score": 0.01, "comeback_rate": 0.01, "turns": 0, "margin": 0, "branching": 0}
    cautious = {"pile_emptied_rate": 0.01, "turns_p50": 0, "turns_p90": 0}
    pairs = [(other.iloc[at : at + n], baseline.iloc[at : at + n]) for at in range(0, n * runs, n)]
    for name, truth in (usual | cautious).items():
        coverage = np.mean([covers(paired_difference(*pair, name)[0], truth) for pair in pairs])
        assert 0.91 <= coverage <= (0.985 if name in usual and redrawn == 1 else 1), name


@pytest.mark.slow
def test_false_alarms_stay_rare_in_each_family():
    rng = np.random.default_rng(8)
    runs, alarms = 100, np.zeros(2)
    for _ in range(runs):
        found = compare_all(play(dice(rng, 150)), [play(dice(rng, 150), name) for name in "ab"])
        changed = set(found["metric"][found["verdict"].isin(["higher", "lower"])])
        alarms += ["first_score" in changed, bool(changed - {"first_score"})]
    assert alarms.max() <= stats.binom.ppf(0.975, runs, 0.05)


def test_holm_matches_statsmodels_and_skips_blanks():
    raw = [0.04, 0.001, 0.03, 0.03, 0.9, 0.2]
    assert holm([math.nan, *raw]) == pytest.approx([math.nan, *multipletests(raw, method="holm")[1]], nan_ok=True)


def test_the_headline_is_corrected_apart_and_rows_do_not_depend_on_other_variants():
    rng = np.random.default_rng(9)
    baseline, *others = (play(dice(rng, 300), str(score), score) for score in (0.5, 0.58, 0.45))
    found = compare_all(baseline, iter(others))
    names = [name for name, metric in METRICS.items() if metric.is_usual]
    raw = np.array([paired_difference(other, baseline, name)[1] for other in others for name in names])
    for family in (found["metric"] == "first_score", found["metric"] != "first_score"):
        assert found["p_adjusted"][family].tolist() == pytest.approx(multipletests(raw[family], method="holm")[1])
    alone = compare(baseline, others[1])
    assert np.array_equal(alone[["low", "high"]], found[["low", "high"]].tail(len(names)))
    pd.testing.assert_frame_equal(compare(baseline, pd.concat(others)), found)


@pytest.mark.parametrize(("n", "verdict"), [(1, "undecided"), (2, "undecided"), (10, "undecided"), (2000, "same")])
def test_identical_games_are_the_same_only_when_there_are_enough(n, verdict):
    for games in (play(dice(np.random.default_rng(10), n), draws=0), table([0] * n)):
        found = compare(games, games)
        assert set(found["difference"]) == {0} and set(found["p_adjusted"]) == {1}
        assert set(found["verdict"]) == {verdict}


@pytest.mark.parametrize(("before", "after"), [("f", "s"), ("ff", "ss"), ("ddd", "ffs"), ("dfd", "sdd")])
def test_tiny_samples_decide_nothing(before, after):
    found = compare(table(before), table(after, turns=LENGTH.rvs(len(after), random_state=1)))
    assert set(found["verdict"]) == {"undecided"}
    filled = found.dropna(subset="low")
    assert ((filled["low"] <= filled["difference"]) & (filled["difference"] <= filled["high"])).all()
    assert (filled["low"] < filled["high"]).all()


def test_a_metric_with_no_games_on_one_side_is_blank():
    margin = row(compare(table("ddd"), table("ffs")), metric="margin")
    assert margin[["baseline_value", "difference", "low", "high", "p_adjusted", "games_needed"]].isna().all()


def test_games_are_paired_by_number_not_by_row():
    baseline, other = two_runs(11, 300, longer=2)
    found = compare(baseline.iloc[100:], other.iloc[:250].sample(frac=1, random_state=1))
    pd.testing.assert_frame_equal(found, compare(baseline.iloc[100:250], other.iloc[100:250]))
    assert row(found, metric="turns")["n"] == 150


def test_games_needed_and_the_headline_tolerance():
    baseline, other = table("fs" * 500), table("sf" * 500)
    # Every pair differs by 1 either way, so 1.96^2 / 0.02^2 = 9,604 pairs bring the half-width down to 0.02.
    assert row(compare(baseline, other), metric="first_score")["games_needed"] == pytest.approx(9604, rel=0.03)
    lenient = row(compare(baseline, other, tolerance=0.1), metric="first_score")
    assert lenient["verdict"] == "same" and pd.isna(lenient["games_needed"])


@pytest.mark.parametrize(
    ("baseline", "other", "message"),
    [
        (table("fs"), table("fs", game=[2, 3]), "no game number in common"),
        (table("fs"), table("fs", game=[1, 1]), "1 is repeated"),
        (pd.concat([table("f", "a"), table("s", "b")]), table("fs"), "one variant"),
        (table(""), table("fs"), "no games"),
        (table("fs"), table(""), "no games"),
    ],
)
def test_tables_that_cannot_be_paired(baseline, other, message):
    with pytest.raises(ValueError, match=message):
        compare(baseline, other)
