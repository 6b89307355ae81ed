"""With every worth and threshold multiplied alike, a game is the same game."""

import random
from pathlib import Path

import pytest
from numpy.lib.recfunctions import rename_fields

import sim
from sim.analysis.metrics import METRICS
from sim.config import SEATS, change
from sim.config.effects import Trait
from sim.config.possibilities import Possibilities
from sim.runner import replay
from sim.runner.store.folder import open_run
from tests.support import table
from tests.variants import random_variant

pytestmark = pytest.mark.usefixtures("short_replays")

DOUBLED = " ".join(f"--set sizes.{size}.worth=2" for size in ("small", "medium", "big")) + " --set win.captures=10"
RUN = "run retail --bots greedy --jobs 1"


def scaled(config, worths, goals, unit):
    changes = {f"sizes.{size}.worth": worth * unit for size, worth in zip(config.sizes, worths, strict=True)}
    changes["win.captures"] = {seat: goal * unit for seat, goal in zip(SEATS, goals, strict=True)}
    for name, rule in config.house_rules.items():
        leads = rule.conditions.keys() & {"behind_by", "ahead_by"}
        changes |= {f"house_rules.{name}.if.{lead}": rule.conditions[lead] * unit for lead in leads}
    return change(config, changes)


def rates(config, bot):
    summary = sim.summarize(sim.simulate(config, 40, bots=bot, jobs=1))
    return summary[[METRICS[name].is_rate for name in summary["metric"]]].set_index("metric")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*are repeated")
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_no_rate_depends_on_the_unit(bot):
    rng, with_comebacks = random.Random(5), 0
    for _ in range(30):
        config = change(random_variant(rng), {"win.at_limit": "draw", "win.turn_limit": 40})
        if config.board.width > 12 or Possibilities(config).can(Trait.ADDS_CAPTURE | Trait.TAKES_CAPTURE):
            continue  # those effects count one capture, whatever a fish is worth
        worths, goals = rng.choices((0, 1, 1, 1, 2, 3), k=4), [rng.choice((4, 5))] * 2
        plain, larger = (rates(scaled(config, worths, goals, unit), bot) for unit in (1, rng.choice((2, 3))))
        assert plain.equals(larger)
        with_comebacks += plain.loc["comeback_rate", "value"] > 0
    assert with_comebacks >= 2


@pytest.mark.parametrize(
    ("overrides", "unit"),
    [
        ({"sizes.big.worth": 3}, 1),
        ({"sizes": {"small.worth": 0, "medium.worth": 2, "big.worth": 3}}, 2),
        ({"sizes": {"small.worth": 3, "medium.worth": 3, "big.worth": 1}, "fish.supply.big": 0}, 3),
        ({"sizes": {"small.worth": 2, "medium.worth": 2, "big": {"worth": 1, "eats": ["small"]}}}, 2),
        ({"sizes": {"small.worth": 0, "medium.worth": 0, "big.worth": 0}}, 1),
    ],
)
def test_the_unit_is_the_least_worth_that_can_be_scored(overrides, unit):
    assert Possibilities(sim.load("retail", overrides)).least_worth == unit


@pytest.fixture
def comebacks(lbf):
    """Those of 60 games. The folder `old` has the first 40 at double worths, each marked as a comeback by two."""
    lbf(f"{RUN} --games 60 --out plain")
    lbf(f"{RUN} {DOUBLED} --games 40 --out old")
    run = open_run(Path("old"))
    for played in list(run.store.read(run.manifest.series[0].key, range(40))):
        tallies = rename_fields(played.tallies, {"comeback_by_4": "comeback"})
        tallies["comeback"] = 1
        run.store.save(played._replace(tallies=tallies))
    found = table("plain", "games")["comeback"].tolist()
    assert 0 < sum(found) < 30
    return found


@pytest.mark.slow
def test_stored_games_are_counted_again(lbf, comebacks):
    lbf("report old")
    assert table("old", "games")["comeback"].tolist() == comebacks[:40]


@pytest.mark.slow
def test_stored_games_that_are_slow_to_count_are_blank(lbf, comebacks, monkeypatch):
    monkeypatch.setattr(replay, "_MOST_BACKFILL_SECONDS", 0)
    lbf("report old")
    lbf("replay old 3")
    lbf(f"{RUN} {DOUBLED} --games 60 --out old")
    games = table("old", "games")
    assert list(games) == list(table("plain", "games"))
    assert games["comeback"][:40].isna().all()
    assert games["comeback"][40:].tolist() == comebacks[40:]
