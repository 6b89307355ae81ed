"""Game number i depends on the rules, the bots, the seed and i, and on nothing else."""

import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sim
from sim.bots.players import find_player
from sim.runner.chunks import play_chunk
from sim.runner.game_loop import play_games
from sim.runner.match import Chunk, Match, gaps
from tests.support import chunks, table
from tests.variants import random_variant


@pytest.mark.slow
def test_any_number_of_jobs_gives_the_same_bytes_and_fewer_games_a_prefix(lbf, eager_workers, without_page):
    lbf("run base --bots tactician --games 600 --jobs 1 --out one")
    lbf("run base --bots tactician --games 600 --jobs 2 --out two")
    lbf("run base --bots tactician --games 140 --out short")
    whole = Path("one/games.csv").read_bytes()
    assert len(chunks("two")) > 2
    assert whole == Path("two/games.csv").read_bytes()
    assert whole.startswith(Path("short/games.csv").read_bytes())


@pytest.mark.parametrize("bot", ["random", "child", "expert"])
def test_a_game_does_not_depend_on_those_before_it(bot):
    config = sim.load("retail")
    match = Match(config, (find_player(bot, config, {}),) * 2, seed=5)
    together = play_chunk(Chunk(match, range(8))).tallies
    apart = [play_chunk(Chunk(match, range(game, game + 1))).tallies for game in reversed(range(8))]
    assert together.tolist() == np.concatenate(apart[::-1]).tolist()


def test_the_order_of_keys_does_not_matter(tmp_path):
    (tmp_path / "a.yaml").write_text("name: x\ntoken_effects: {eel: [score], ray: [grow]}\ntokens: {eel: 1, ray: 2}")
    (tmp_path / "b.yaml").write_text("tokens: {ray: 2, eel: 1}\ntoken_effects: {ray: [grow], eel: [score]}\nname: x")
    pd.testing.assert_frame_equal(
        *(sim.simulate(tmp_path / name, 50, bots="tactician") for name in ("a.yaml", "b.yaml"))
    )


def test_variants_with_one_board_meet_the_same_deals_whoever_plays():
    base, other = sim.simulate("base", 50, bots="random"), sim.simulate("shark", 50, bots="greedy")
    assert list(base["layout"]) == list(other["layout"])
    assert sim.Game(sim.load("base"), seed=1, game=17).layout == base["layout"][17]


def test_neighbouring_seeds_share_no_games():
    one, two = (sim.simulate("base", 2000, seed, "random").drop(columns="game") for seed in (1, 2))
    assert one.merge(two).empty


def test_other_variants_do_not_matter_and_python_gives_the_files_tables(lbf):
    lbf("compare shark retail short-race --games 200 --bots greedy --out many")
    played = table("many", "games")
    baseline, alone, short = (sim.simulate(name, 200, bots="greedy") for name in ("shark", "retail", "short-race"))
    pd.testing.assert_frame_equal(played[played["variant"] == "retail"].reset_index(drop=True), alone)
    summary = table("many", "summary")
    pd.testing.assert_frame_equal(pd.concat(map(sim.summarize, (baseline, alone, short)), ignore_index=True), summary)
    # A table that is read back does not know what its rules rule out, so only such an interval may be wider.
    is_possible = summary["high"] > 0
    pd.testing.assert_frame_equal(sim.summarize(played)[is_possible], summary[is_possible])
    read_back, stored = sim.compare(baseline, played[played["variant"] != "shark"]), table("many", "comparison")
    is_possible, figures = stored["metric"].isin(summary["metric"][is_possible]), stored.columns[:8]
    pd.testing.assert_frame_equal(read_back.loc[is_possible, figures], stored.loc[is_possible, figures])
    lbf("compare shark retail --games 200 --bots greedy --out two")
    stored = table("two", "comparison").astype({"games_needed": "Int64"}).drop(columns="obstacle")
    pd.testing.assert_frame_equal(sim.compare(baseline, alone).drop(columns="obstacle"), stored)


def test_no_config_causes_a_recompile():
    rng = random.Random(3)
    for _ in range(10):
        assert len(sim.simulate(random_variant(rng), 1, bots=("greedy", "tactician"))) == 1
    assert len(play_games.signatures) == 1


@pytest.mark.parametrize("wrong", [{"games": 0}, {"seed": -1}, {"bots": "tactitian"}, {"bots": "a,b,c"}, {"jobs": 0}])
def test_simulate_refuses_bad_arguments(wrong):
    with pytest.raises(sim.ConfigError):
        sim.simulate("base", **{"games": 1, **wrong})


def test_gaps():
    assert gaps(range(2, 20), [range(12, 30), range(0, 4), range(6, 9), range(7, 8)]) == [range(4, 6), range(9, 12)]
    assert gaps(range(5), [range(8, 9)]) == [range(5)]
