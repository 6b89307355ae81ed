"""Small games on boards drawn by hand."""

import sim

NO_TOKENS = {"fisherman": 0, "plankton": 0, "birth": 0, "spin": 0}


def played(game, actions):
    for action in actions.split():
        game.play(action)
    return game


def position(tile, first, second, actions="", token=None, **overrides):
    """A game after set-up and `actions`, on one tile unless `board__layout` repeats it.

    `first` and `second` are the spaces of their fish, `token` the effects of the pile's only token, `x`, and
    `a__b` stands for the key `a.b`.
    """
    settings = {
        "board.tiles.t": tile,
        "board.layout": "t",
        "board.shuffle": False,
        "board.rotate": False,
        "fish.start": {"first": len(first.split()), "second": len(second.split())},
        **{f"tokens.{name}": count for name, count in NO_TOKENS.items()},
        **({} if token is None else {"token_effects.x": token.split(), "tokens.x": 1}),
        **{key.replace("__", "."): value for key, value in overrides.items()},
    }
    placements = " ".join(f"place:{space}" for space in f"{first} {second}".split())
    return played(sim.Game(sim.load("base", settings)), f"{placements} {actions}")


def targets(game, origin):
    return {action.partition("-")[2] for action in game.legal_actions() if action.startswith(f"{origin}-")}
