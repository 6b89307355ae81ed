"""`lbf mixes` from end to end, on small maps."""

import threading
from pathlib import Path

import pytest

import sim
from tests.support import manifest, reports, table

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("without_page")]

QUICK = {"bots": "greedy", "jobs": 1, "quiet": True}
SMALL = {"token_bounds": ["plankton=2", "birth=..2"], "budget": 4000, **QUICK}  # 7 + 6 + 5 piles
KEYS = [f"tokens.{kind}" for kind in ("fisherman", "plankton", "birth", "spin")]


def test_every_pile_has_a_row_and_only_fresh_games_are_called_confirmed():
    result = sim.mixes("retail", out="here", **SMALL)
    mixes, results, summary = (table("here", name) for name in ("mixes", "results", "summary"))
    assert len(mixes) == len(mixes[KEYS].drop_duplicates()) == 18 and (mixes[KEYS].sum(axis=1) == 8).all()
    for metric in ("first_score", "turns", "turns_p50", "wipeout_rate", "births"):
        assert mixes[metric].between(mixes[f"{metric}_low"], mixes[f"{metric}_high"]).all()
    played = summary[summary.metric == "turns"].value
    assert sorted(mixes[mixes.source == "confirmed"].turns) == pytest.approx(sorted(played), abs=0.001)
    assert set(mixes.source[len(played) :]) == {"modelled"}
    assert results[KEYS[0]].tolist() == mixes[KEYS[0]].tolist()
    best = sim.load("here/best.yaml").tokens
    assert [best[key.removeprefix("tokens.")] for key in KEYS] == mixes[KEYS].iloc[0].tolist()
    assert 3000 < manifest("here")["games_done"] <= 4000
    assert result.tables["mixes"].shape == mixes.shape

    # A fisherman takes fish off the board.
    swaps = table("here", "swaps").set_index(["more", "in_place_of", "metric"])
    assert swaps.low["fisherman", "spin", "wipeout_rate"] > 0

    # Errors average out only if each pile meets deals of its own.
    pooled = table("here", "pooled_games")
    assert pooled[pooled.game == 0].layout.nunique() == pooled.variant.nunique()


def test_it_resumes_rebuilds_and_extends(lbf):
    sim.mixes("retail", out="whole", **SMALL)
    stop = threading.Event()
    with pytest.raises(sim.Cancelled):
        sim.mixes(
            "retail", out="here", cancel=stop, progress=lambda task, *_: "Refining" in task and stop.set(), **SMALL
        )
    sim.mixes("retail", out="here", **SMALL)
    same = {name: content for name, content in reports("whole").items() if name.endswith((".csv", ".yaml"))}
    assert same.items() <= reports("here").items()
    Path("here/mixes.csv").unlink()
    lbf("report here")
    assert same.items() <= reports("here").items()
    words = "--token-bounds plankton=2 --token-bounds birth=..2 --bots greedy --budget 6000 --out here"
    assert "were in here already" in lbf(f"mixes retail {words}").err
    assert len(table("here", "pooled_games")) > len(table("whole", "pooled_games"))


def test_a_planted_token_that_favours_a_seat_is_named_and_left_out():
    """Whoever draws it wins, and the first player is the sooner at a surprise."""
    sets = ["token_effects.crown=[win]", "tokens={fisherman: 0, plankton: 0, birth: 2, spin: 1}"]
    result = sim.mixes("retail", sets=sets, one_of="crown", budget=4000, out="here", **QUICK)
    assert "The crown token favours the first player" in result.answer
    assert sim.load("here/best.yaml").tokens["crown"] == 0


def test_a_reprint_gets_a_pile_of_its_size_with_at_most_one_new_kind():
    sets = ["token_effects.prize=[score]", "token_effects.net=[slow_enemy]"]
    asked = {"size": 3, "one_of": "prize,net", "token_bounds": ["birth=0", "spin=0"], "goals": "turns=less"}
    sim.mixes("retail", sets=sets, budget=4000, out="here", **asked, **QUICK)
    mixes, best = table("here", "mixes"), sim.load("here/best.yaml").tokens
    assert len(mixes) == 16 and not (mixes["tokens.prize"] * mixes["tokens.net"]).any()
    assert sum(best.values()) == 3 and best["prize"] > 0  # free captures end a game sooner
    assert "retail" in table("here", "results").variant.tolist()


@pytest.mark.usefixtures("without_training")
def test_shared_clubs_map_the_piles_and_each_finalist_has_its_own():
    sim.mixes("retail", out="here", games=12, **SMALL | {"bots": "club"})
    variants = manifest("here")["variants"]
    pooled, finals = (
        [tuple(each["courses"]) for each in variants if each["stage"] == stage] for stage in ("pooled", "main")
    )
    assert len(set(pooled)) <= 4 < len(pooled)
    assert len(set(finals)) == len(finals) > 1 and not set(finals) & set(pooled)
