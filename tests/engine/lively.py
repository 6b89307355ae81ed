"""Random play that seeks out the subtle rules."""


def lively_choice(rng, game):
    """Captures and special spaces more often than chance would give them."""
    actions = sorted(game.legal_actions())
    if game.decision == "step" and rng.random() < 0.4:
        lures = {space for space, kind in game.spaces.items() if kind not in ("sea", "birth")} | set(game.fish)
        actions = [action for action in actions if action.partition("-")[2] in lures] or actions
    return rng.choice(actions)
