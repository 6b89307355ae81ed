"""Each column of games.csv against a tally of the same game on the reference."""

import random
from itertools import pairwise

import pytest

import sim
from sim.bots.players import find_player
from sim.engine.encode import encode_rules
from sim.engine.events import usage_names
from sim.runner.chunks import action_texts, play_chunk
from sim.runner.match import Chunk, Match
from sim.runner.tally import comeback_deficit
from tests.reference import Reference
from tests.variants import composed_variant, invented_variant, plain_variant

SEED = 5


def tally(config, layout, actions):
    """The row, and what came into play."""
    game, step_options, leads = Reference(config, layout), [], []
    for action in actions:
        if game.decision == "step" and not action.startswith(("use:", "act:", "pass")):
            step_options.append(len(game.legal_actions()))
        game.play(action)
        if action == "pie:swap":
            leads = [-lead for lead in leads]  # a lead goes with its side
        leads.append(game.captures["first"] - game.captures["second"])
    (winner, reason), deficit = game.outcome, comeback_deficit(config)
    leaders = ["first" if lead > 0 else "second" for lead in leads if lead]
    return {
        "layout": layout,
        "winner": winner,
        "reason": reason,
        "turns": game.turn,
        "actions": len(actions),
        "first_captures": game.captures["first"],
        "second_captures": game.captures["second"],
        "first_to_capture": leaders[0] if leaders else "nobody",
        "comeback": {"first": min(leads) <= -deficit, "second": max(leads) >= deficit, "draw": False}[winner],
        "lead_changes": sum(earlier != later for earlier, later in pairwise(leaders)),
        "steps": len(step_options),
        "step_options": sum(step_options),
        "tokens_drawn": game.tokens_drawn,
        "pile_emptied": game.pile_emptied,
        "births": game.births,
        "growths": game.growths,
        "wreck_passes": game.wreck_passes,
        "big_fish": game.big_fish,
    }, game.uses


def checked_rows(config, bots, games):
    match = Match(config, tuple(find_player(name, config, {}) for name in bots), SEED)
    played, rules = play_chunk(Chunk(match, range(games)), trace_all=True), encode_rules(config)
    rows = sim.simulate(config, games, SEED, bots, jobs=1).to_dict("records")
    assert len(rows) == games
    for number, row in enumerate(rows):
        actions = action_texts(match, rules, played.events[played.events["game"] == number])
        labels = {"variant": config.name, "game": number, "first_bot": bots[0], "second_bot": bots[1]}
        counts, uses = tally(config, sim.Game(config, SEED, game=number).layout, actions)
        row.pop("fingerprint", None)
        assert row == labels | counts
        counted = dict(zip(usage_names(config), played.uses[number].tolist(), strict=True))
        assert counted == {name: uses[name] for name in counted}
        assert set(+uses) - set(counted) <= {("space", "sea")}
    return rows


def test_rows_of_the_built_in_games():
    rows = [
        *checked_rows(sim.load("base"), ("random", "random"), 40),
        *checked_rows(sim.load("retail"), ("greedy", "tactician"), 15),
        *checked_rows(sim.load("retail"), ("child", "random"), 10),
    ]
    assert [column for column in rows[0] if len({row[column] for row in rows}) == 1] == []


@pytest.mark.slow
@pytest.mark.parametrize("variant", [plain_variant, invented_variant, composed_variant])
def test_rows_of_random_variants(variant):
    configs = [variant(random.Random(seed)) for seed in range(2000, 2060)]
    short = [config for config in configs if config.win.turn_limit * max(config.turn.steps) <= 300]
    rows = [row for config in short for row in checked_rows(config, ("random", "greedy"), 2)]
    assert {row["winner"] for row in rows} == {"first", "second", "draw"}
    assert "nobody" in {row["first_to_capture"] for row in rows}
