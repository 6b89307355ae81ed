"""Proofs, held luck and policies, on games whose answers follow from the rules."""

from dataclasses import replace

import numpy as np
import pytest

import sim
from sim.bots.players import Player
from sim.bots.position_analysis.action_values import ActionValues
from sim.bots.position_analysis.forced_wins import can_force
from sim.config import BUILTIN_BOTS, change
from sim.engine.codes import DRAW
from sim.runner.chunks import play_chunk
from sim.runner.match import Chunk, Held, Match
from sim.runner.training.trainer import Trainer
from sim.studies.review.players import things_to_avoid
from sim.studies.review.questions.opening import first_turn_chances, turn_forced_by

pytestmark = pytest.mark.slow

RETAIL = sim.load("retail")
RANDOM = Player("random", BUILTIN_BOTS["random"])
EMPTY_SEA = {f"board.tiles.{tile}": ".../.../..." for tile in ("blue", "red", "yellow", "green")}


@pytest.fixture(scope="module")
def club():
    return Trainer().ready(Player("club", BUILTIN_BOTS["club"]), [RETAIL])


def two_lone_fish(first="a1", second="a6", **changes):
    settings = {key.replace("__", "."): value for key, value in changes.items()}
    game = sim.Game(change(RETAIL, EMPTY_SEA | {"fish.start": 1, "win.min_fish": 1} | settings))
    game.play(f"place:{first}")
    game.play(f"place:{second}")
    return game


def test_a_win_is_proven_only_if_the_prey_is_within_the_steps():
    """The fish are five steps apart."""
    assert turn_forced_by(two_lone_fish(turn__opening_steps=5), capture_will_do=False) == 1
    assert turn_forced_by(two_lone_fish(turn__steps=1), capture_will_do=False) == 0
    # After one step of the opener's they are at most six apart.
    assert turn_forced_by(two_lone_fish(turn__steps=6, turn__opening_steps=1), capture_will_do=False) == 2
    assert not can_force(two_lone_fish(turn__steps=5, turn__opening_steps=1), "second", 2, 10**6, False)


def test_a_capture_that_does_not_win_is_told_from_a_win():
    game = two_lone_fish(turn__opening_steps=5, fish__start="{first: 1, second: 2}")
    game.play("place:f6")
    assert [can_force(game, "first", 1, 10**6, capture_will_do) for capture_will_do in (True, False)] == [True, False]


@pytest.mark.parametrize(("blanks", "is_forced"), [(0, True), (4, False)])
def test_a_win_that_needs_luck_is_not_forced(blanks, is_forced):
    pile = {f"tokens__{name}": 0 for name in RETAIL.tokens} | {"tokens__blank": blanks, "tokens__jackpot": 9}
    rule = {"when": "step", "do": ["draw"]}
    game = two_lone_fish(**pile, token_effects__jackpot=["win"], house_rules__lottery=rule)
    assert can_force(game, "first", 1, 10**6, capture_will_do=False) == is_forced


def test_first_turns_are_counted_by_where_they_lead(club):
    """Two steps from the corner a1 end on a1, a3, b2 or c1."""
    game = two_lone_fish()
    assert len(first_turn_chances(game, ActionValues(club.ensemble, game.config))) == 4


def test_held_games_share_their_deal_or_their_draws_in_blocks():
    config = change(RETAIL, EMPTY_SEA | {"house_rules.lottery": {"when": "step", "do": ["draw"]}})

    def blocks(held):
        played = play_chunk(Chunk(Match(config, (RANDOM, RANDOM), 1, held=held), range(60)), trace_all=True)
        draws = played.events[played.events["phase"] == DRAW]
        first_draws = draws["action"][np.unique(draws["game"], return_index=True)[1]]
        each = played.deals.reshape(10, 6, -1), first_draws.reshape(10, 6)
        assert all((part != part[:1, :1]).any() for part in each)
        return [bool((part == part[:, :1]).all()) for part in each]

    assert blocks(Held()) == [False, False]
    assert blocks(Held(deal=6)) == [True, False]
    assert blocks(Held(draws=6)) == [False, True]


@pytest.mark.parametrize(("policy", "sign"), [("hide", 1), ("seek_draw", -1)])
def test_a_hider_is_the_club_until_its_moment_comes(club, policy, sign):
    hider, differing = replace(club, source=replace(club.source, policy=policy)), 0
    for game in range(20):
        chunks = (Chunk(Match(RETAIL, (first, club), 1), range(game, game + 1)) for first in (club, hider))
        usual, hiding = (play_chunk(chunk, trace_all=True).events for chunk in chunks)
        moments = np.flatnonzero(sign * (usual["first_captures"] - usual["second_captures"]) > 0)
        until = moments[0] + 1 if len(moments) else len(usual)
        assert np.array_equal(usual[:until], hiding[:until])
        differing += not np.array_equal(usual, hiding)
    assert differing >= 5


def test_only_what_a_game_has_is_avoided():
    assert things_to_avoid(RETAIL) == ["birth", "plankton", "surprise", "wrecks", "medium", "big"]
    assert things_to_avoid(change(RETAIL, EMPTY_SEA)) == []
    for name, thing in {"currents": "current", "pearl": "pearl", "pocket-tokens": "hand"}.items():
        assert thing in things_to_avoid(sim.load(name))
    # Each player's only huge figure begins on the board.
    assert "huge" not in things_to_avoid(sim.load("whale"))
    for spare in ({"fish.supply.huge": 2}, {"rules.lost_figures": "return"}, {"token_effects.spin": ["shrink"]}):
        assert "huge" in things_to_avoid(sim.load("whale", spare))
