from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from sim.analysis.average_effects import main_effects, token_effects
from tests.analysis.synthetic import dice, play, row, table


def grid(combinations, columns):
    return pd.DataFrame(combinations, columns=columns, index=[str(each) for each in combinations], dtype=object)


def played(settings, rng, n, rules, redrawn=0.5):
    luck = dice(rng, n)
    return {name: play(dice(rng, n, luck, redrawn), **rules(*levels)) for name, *levels in settings.itertuples()}


def test_planted_main_effects_and_their_intervals():
    settings = grid(list(product([4, 5, 6], ["on", "off"])), ["captures", "idle"])
    tables = played(settings, np.random.default_rng(1), 4000, lambda goal, _: {"score": goal / 10, "longer": 3 * goal})
    found = main_effects(settings, tables.__getitem__, ["first_score", "turns", "turns_p50"], {"captures": 5})
    for metric in ("first_score", "turns", "turns_p50"):
        verdicts = [row(found, level=level, metric=metric)["verdict"] for level in (4, 5, 6, "off")]
        assert verdicts == ["lower", "reference", "higher", "same"]

    def per_game(level):
        return np.mean([tables[name]["turns"] for name in settings.index[settings["captures"] == level]], axis=0)

    six = row(found, level=6, metric="turns")
    assert [six["low"], six["high"]] == pytest.approx(stats.ttest_1samp(per_game(6), 0).confidence_interval())
    reference = stats.ttest_rel(per_game(6), per_game(5)).confidence_interval()
    assert [six["effect_low"], six["effect_high"]] == pytest.approx(reference)


def test_holes_do_not_confound():
    settings = grid([(1, "short"), (1, "long"), (2, "long"), (3, "odd")], ["idle", "length"])
    tables = {name: table("fs" * 50, turns=50 if "long" in name else 20) for name in settings.index}
    found = main_effects(settings, tables.__getitem__, ["turns"], {"idle": 99})
    assert row(found, level=1)[["value", "verdict"]].tolist() == [35, "reference"]
    assert row(found, level=2)[["value", "effect", "pairs"]].tolist() == [35, 0, 1]
    assert row(found, level="long")["effect"] == 30
    assert np.isnan(row(found, level=3)["effect"]) and row(found, level=3)["verdict"] == "undecided"


def test_levels_may_be_null_or_lists_and_metrics_blank():
    settings = pd.DataFrame({"steps": [None, 1], "effects": [["grow"], ["grow"]]}, index=["a", "b"], dtype=object)
    found = main_effects(settings, {"a": table("fs"), "b": table("dd")}.__getitem__, ["margin"], {"steps": 1})
    assert found["level"].tolist() == [None, 1, ["grow"]]
    assert found["verdict"].tolist() == ["undecided", "reference", "reference"]


LEVELS = [None, "null", "None", "nan", "NA", 0, 1, "1", 2, True, False, "true", "", ["grow"], {"first": 1, "second": 2}]


@pytest.mark.parametrize("seed", range(12))
def test_effects_match_a_recount_on_grids_of_every_type_of_level(seed):
    rng = np.random.default_rng(seed)
    axes = [rng.choice(len(LEVELS), rng.integers(2, 5), replace=False).tolist() for _ in range(3)]
    points = [point for point in product(*axes) if rng.random() < 0.8]
    lengths = {point: rng.integers(10, 90, 6) for point in points}
    settings = pd.DataFrame([[LEVELS[at] for at in point] for point in points], map(str, points), list("abc"), object)
    tables = {str(point): table("fs" * 3, turns=lengths[point]) for point in points}
    start = points[rng.integers(len(points))]
    found = main_effects(
        settings, tables.__getitem__, ["turns"], {key: LEVELS[at] for key, at in zip("abc", start, strict=True)}
    )
    expected = {}
    for axis, key in enumerate("abc"):
        for level in {point[axis] for point in points}:
            twins = {
                point: (*point[:axis], start[axis], *point[axis + 1 :]) for point in points if point[axis] == level
            }
            gaps = [lengths[point].mean() - lengths[twin].mean() for point, twin in twins.items() if twin in lengths]
            expected[key, repr(LEVELS[level])] = np.mean(gaps) if gaps else np.nan
    effects = {(each.setting, repr(each.level)): each.effect for each in found.itertuples()}
    assert effects == pytest.approx(expected, nan_ok=True)


def test_levels_that_a_table_has_turned_into_floats_are_restored():
    settings = pd.DataFrame({"steps": [None, 1]}, index=["a", "b"])
    found = main_effects(settings, {"a": table("fs"), "b": table("ff")}.__getitem__, ["turns"], {"steps": None})
    assert list(map(repr, found["level"])) == ["None", "1"]


def test_effects_cover_the_truth_although_variants_share_their_games():
    rng = np.random.default_rng(2)
    settings = grid(list(product([0, 1], [0, 1])), ["a", "b"])
    runs, n, truths = 150, 300, {"first_score": 0.05, "turns_p50": 2}
    tables = played(settings, rng, n * runs, lambda a, _: {"score": 0.5 + a / 20, "longer": 2 * a}, redrawn=0.2)
    found = pd.concat(
        main_effects(settings, lambda name, at=at: tables[name].iloc[at : at + n], list(truths))
        for at in range(0, n * runs, n)
    ).query("setting == 'a' and level == 1")
    for metric, truth in truths.items():
        rows = found[found["metric"] == metric]
        assert 0.91 <= ((rows["effect_low"] <= truth) & (truth <= rows["effect_high"])).mean() <= 0.99, metric


def test_many_games_are_pooled_into_blocks_without_changing_the_error():
    settings = grid([(0,), (1,)], ["a"])
    tables = played(settings, np.random.default_rng(3), 30_000, lambda _: {})
    found = row(main_effects(settings, tables.__getitem__, ["turns"]), level=1)
    low, high = stats.ttest_rel(*(games["turns"].astype(float) for games in tables.values())).confidence_interval()
    assert found["effect_high"] - found["effect_low"] == pytest.approx(high - low, rel=0.04)


MIXES = [mix for mix in product(range(4), repeat=3) if sum(mix) == 3]


def test_one_more_token_is_measured_against_the_ones_it_replaces():
    counts = grid(MIXES, ["shark", "spin", "blank"])
    tables = played(counts, np.random.default_rng(4), 2000, lambda sharks, *_: {"score": 0.4 + 0.08 * sharks})
    found = token_effects(counts, tables.__getitem__, ["first_score"])
    assert found["token"].tolist() == ["shark", "spin", "blank"]
    assert found["effect"].tolist() == pytest.approx([0.08, -0.04, -0.04], abs=0.01)
    assert found["verdict"].tolist() == ["higher", "lower", "lower"]


def test_token_effects_stay_within_their_groups():
    counts = pd.DataFrame([(0, 2), (1, 1), (1, 1), (2, 0)], index=list("abcd"), columns=["shark", "blank"])
    tables = {name: table("fs" * 50, turns=turns) for name, turns in zip("abcd", (20, 21, 60, 63), strict=True)}
    for groups in ([0, 0, 1, 1], {"d": 1, "c": 1, "b": 0, "a": 0}):
        assert token_effects(counts, tables.__getitem__, ["turns"], groups)["effect"].tolist() == [2, -2]
    with pytest.raises(ValueError, match="same number"):
        token_effects(counts.assign(blank=0), tables.__getitem__, ["turns"])
