"""What a person is asked to decide, in words."""

from sim.config import SEATS
from sim.engine.game import Game
from sim.report.grammar import counted
from sim.report.narration import waiting_effect

_TASKS = {
    "grow": "say whether your fish eats the plankton and grows",
    "pie": "keep your side, or swap and take over the fish that opened",
}
_VERBS = {
    "birth": "choose a space",
    "move": "choose a space",
    "hook": "pick a fish",
    "pick": "pick a fish",
    "spin": "name a tile by its bottom left space, and a way",
}


def task(game: Game) -> str:
    """A clause that follows the name of the player who is to move."""
    decision, config, seat = str(game.decision), game.config, str(game.to_move)
    if decision == "set_up":
        placed = sum(fish.seat == seat for fish in game.fish.values())
        size = config.fish.starting_sizes(SEATS.index(seat))[placed]
        rows = "row" if config.fish.home_rows == 1 else "rows"
        return f"place a {size} fish on your home {rows}"
    if decision == "step":
        hand = ", or use a token from your hand" if game.hands[seat] else ""
        return f"move a fish ({counted(game.steps_left, 'step')} left){hand}"
    if decision in _TASKS:
        return _TASKS[decision]
    return f"{_VERBS.get(decision, 'choose')} ({waiting_effect(game)})"
