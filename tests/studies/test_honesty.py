"""The statistics, on real games."""

import numpy as np
import pytest

import sim
from sim.analysis.metrics import METRICS

pytestmark = pytest.mark.slow

SAMPLES, GAMES = 300, 400


@pytest.fixture(scope="module")
def many():
    return sim.simulate("retail", 2 * SAMPLES * GAMES, bots="random", jobs=1)


def sample(games, number):
    return games.iloc[number * GAMES : (number + 1) * GAMES].assign(game=np.arange(GAMES))


def test_intervals_cover_the_value_of_a_huge_run_about_95_times_in_100(many):
    truth = sim.summarize(many)["value"]
    found = [sim.summarize(sample(many, number)) for number in range(2 * SAMPLES)]
    covered = np.mean([(each["low"] <= truth) & (truth <= each["high"]) for each in found], axis=0)
    for name, share, value in zip(found[0]["metric"], covered, truth, strict=True):
        metric = METRICS[name]
        assert share >= 0.92, name
        # Whole-number quantiles and very rare events can only be covered more often than asked.
        if metric.kind != "quantile" and not (metric.is_rate and min(value, 1 - value) < 0.02):
            assert share <= 0.98, name


def test_a_config_rarely_differs_from_itself_on_independent_games(many):
    alarms = []
    for number in range(SAMPLES):
        rows = sim.compare(sample(many, 2 * number), sample(many, 2 * number + 1))
        found, is_headline = rows["verdict"].isin(["higher", "lower"]), rows["metric"] == "first_score"
        alarms.append((found[is_headline].any(), found[~is_headline].any()))
    assert (np.mean(alarms, axis=0) <= 0.05 + 2 * (0.05 * 0.95 / SAMPLES) ** 0.5).all()


@pytest.mark.parametrize(("seat", "verdict"), [("first", "higher"), ("second", "lower")])
def test_a_planted_handicap_is_found_with_its_sign(seat, verdict):
    configs = sim.load("base"), sim.load("base", {f"win.captures.{seat}": 3})
    rows = sim.compare(*(sim.simulate(config, 1000, bots="tactician", jobs=1) for config in configs)).set_index(
        "metric"
    )
    assert rows["verdict"]["first_score"] == verdict
    assert rows["verdict"]["turns"] == "lower"
