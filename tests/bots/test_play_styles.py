"""What the bots do over many games."""

from functools import cache

import numpy as np
import pytest

import sim
from sim.bots.players import find_player
from sim.config import BUILTIN_BOTS, change
from sim.engine.codes import DRAW
from sim.runner import chunks
from sim.runner.match import Chunk, Match
from sim.runner.training.trainer import Trainer

pytestmark = pytest.mark.slow


@cache
def retail_games(bot):
    return sim.simulate("retail", 1_500, bots=bot, jobs=1)


def score(config, bot, opponent, games):
    first, second = (sim.simulate(config, games, bots=seats, jobs=1) for seats in ((bot, opponent), (opponent, bot)))
    draws = (first["winner"] == "draw").sum() + (second["winner"] == "draw").sum()
    return ((first["winner"] == "first").sum() + (second["winner"] == "second").sum() + draws / 2) / (2 * games)


def traced(name, games, config=None):
    config = config or sim.load("base")
    player = Trainer().ready(find_player(name, config, {}), [config])
    return chunks.play_chunk(Chunk(Match(config, (player, player), 1), range(games)), trace_all=True)


@pytest.mark.parametrize(("config", "turns", "wipeouts"), [("base", 50.6, 0.010), ("retail", 48.2, 0.145)])
def test_random_play_matches_an_independent_implementation(config, turns, wipeouts):
    games = sim.simulate(config, 100_000, bots="random", jobs=1)
    assert games["turns"].mean() == pytest.approx(turns, abs=0.2)
    assert (games["reason"] == "wipeout").mean() == pytest.approx(
        wipeouts, abs=0.0005 + 3 * (wipeouts / 100_000) ** 0.5
    )


@pytest.mark.parametrize(
    ("bot", "weaker", "deals", "least"),
    [
        ("greedy", "random", 300, 0.7),
        ("tactician", "greedy", 300, 0.7),
        # Three standard errors above even. Its games are slow, and tests/release holds them move for move.
        ("expert", "tactician", 100, 0.61),
    ],
)
@pytest.mark.parametrize("config", ["base", "retail"])
def test_each_bot_beats_the_one_before(config, bot, weaker, deals, least):
    assert score(config, bot, weaker, deals) >= least


def test_tactician_rarely_stalls():
    assert (sim.simulate("base", 4_000, bots="tactician", jobs=1)["reason"] == "turn_limit").mean() <= 0.03


@pytest.mark.parametrize(
    ("style", "column", "sign"),
    [("aggressive", "turns", -1), ("cautious", "turns", 1), ("grower", "growths", 1), ("gambler", "tokens_drawn", 1)],
)
def test_each_style_moves_its_metric(style, column, sign):
    usual, styled = (retail_games(bot)[column] for bot in ("tactician", style))
    change = (styled - usual) * sign
    assert change.mean() > 5 * change.sem()


def test_a_child_loses_to_a_tactician_and_beats_random():
    assert score("retail", "child", "tactician", 300) < 0.35
    assert score("retail", "child", "random", 300) > 0.8


def test_a_bot_that_always_errs_is_as_weak_as_random():
    config = change(sim.load("base"), {"bots.lost": {"kind": "expert", "mistakes": 1}})
    assert score(config, "lost", "random", 2_000) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("name", BUILTIN_BOTS)
def test_no_choice_depends_on_the_next_token(name, monkeypatch):
    """With another stream for the draws, two games can part only at a draw."""
    usual, real_key = traced(name, 12), chunks.stream_key
    monkeypatch.setattr(chunks, "stream_key", lambda seed, stage, use: real_key(seed + (use == "draw"), stage, use))
    other, parted = traced(name, 12), 0
    for game in range(12):
        ours, theirs = (played.events[played.events["game"] == game] for played in (usual, other))
        length = min(len(ours), len(theirs))
        if len(differing := np.flatnonzero(ours["action"][:length] != theirs["action"][:length])):
            assert ours["phase"][differing[0]] == DRAW
            parted += 1
    assert parted >= 5
