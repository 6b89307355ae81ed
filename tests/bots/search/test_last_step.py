"""Weighing a last step without playing it changes neither a choice nor what is left of the budget."""

import random

import pytest

import sim
from tests.variants import random_variant

OPTIONS = {
    "rules.birth": ("same_tile", "anywhere"),
    "rules.empty_pile": ("nothing", "reshuffle"),
    "rules.fisherman_scores": (False, False, True),
    "rules.fisherman_takes": ("drawer", "drawer", "choice"),
    "rules.growth": ("forced", "forced", "optional"),
    "rules.kept_tokens": ([], [], ["birth"]),
    "turn.steps": (1, 2, 2, 3),
    "turn.backtrack": (True, False),
    "tokens.blank": (0, 2),
    "tokens.fisherman": (0, 2, 6),
    "fish.supply.small": (4, 6),
    "fish.supply.medium": (1, 4),
    "win.captures": (1, 3, 5),
    "win.min_fish": (1, 2, 3),
    "win.turn_limit": (9, 40),
}


def boxed_variant(rng):
    name = rng.choice(
        ["base", "retail", "retail", "currents", "hiding-places", "whale", "shark", "pearl", "catch-up", "big-board"]
    )
    return sim.load(name, {key: rng.choice(values) for key, values in OPTIONS.items()})


def marked_variant(rng):
    """The parts that the short cut understands, in games where it is much in use."""
    mark = {"stuck": rng.random() < 0.5, "safe": rng.random() < 0.3, "worth": rng.choice((0, 2))}
    overrides = {key: rng.choice(values) for key, values in OPTIONS.items()} | {
        "marks.tag": mark | {"lasts": rng.choice(("game", "turn"))},
        "token_effects.spin": [{"mark": {"as": "tag", "whose": "any", "where": "tile", "all": True}}],
        "spaces.birth": {"uses": rng.choice(("unlimited", "once")), "shelter": rng.random() < 0.5},
        "spaces.surprise.uses": rng.choice(("unlimited", "once_per_player")),
        "spaces.reef": {"symbol": "R", "home": True},
        "board.tiles.blue": "R?R/BWP/RWR",
    }
    return sim.load(rng.choice(["retail", "nets", "king-fish", "splitting"]), overrides)


def imagined_events(bot):
    return int(bot._searcher.log.counts.times.sum())


@pytest.mark.parametrize(
    ("variant", "kind"),
    [
        (boxed_variant, "tactician"),
        (boxed_variant, "expert"),
        (random_variant, "tactician"),
        (marked_variant, "tactician"),
        (marked_variant, "expert"),
    ],
)
def test_the_same_choice_with_the_same_nodes_left(variant, kind):
    rng, spared = random.Random(7), 0
    for seed in range(80):
        nodes, rules = rng.choice([40, 300, 2000]), variant(rng)
        config = sim.load(rules, {"bots.tested": {"kind": kind, "nodes": nodes, "mistakes": 0.1}})
        game, quick, slow = sim.Game(config, seed), *(sim.bot("tested", config, seed) for _ in range(2))
        for bot in (quick, slow):
            bot.choose(game)
        slow._searcher.has_last_step = False
        for _ in range(90):
            if game.outcome:
                break
            action = quick.choose(game)
            expected, left = slow.choose(game), [bot._searcher.nodes_left for bot in (quick, slow)]
            if not any(rule.when == "turn_start" for rule in rules.house_rules.values()):
                assert (action, left[0]) == (expected, left[1]), (seed, game)
            elif min(left) > 0:  # the two spend their budgets differently
                assert action == expected, (seed, game)
            game.play(action)
        spared += imagined_events(quick) < imagined_events(slow)
    assert spared >= 5, "the short cut was hardly in use"
