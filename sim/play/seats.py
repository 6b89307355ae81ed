"""Who sits where, and what a person is asked to decide."""

from collections.abc import Mapping

from sim.bots.players import Player, find_player
from sim.bots.plugins import Plugin
from sim.config import SEATS, Config, normalise
from sim.engine.game import Game
from sim.playtest_sheets.columns import PERSON as PERSON
from sim.report.grammar import counted, listed
from sim.report.narration import waiting_effect

Players = tuple[Player | None, Player | None]  # a seat without a player is a person's


def seated(names: tuple[str, str], config: Config, plugins: Mapping[str, Plugin]) -> Players:
    first, second = (None if normalise(name) == PERSON else find_player(name, config, plugins) for name in names)
    return first, second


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


def task(game: Game, by_pointing: bool = False) -> str:
    """A clause that follows the name of the player who is to move, by typing or else by pointing at the board."""
    decision, config, seat = str(game.decision), game.config, str(game.to_move)
    if decision == "set_up":
        placed = sum(fish.seat == seat for fish in game.fish.values())
        size = config.fish.starting_sizes(SEATS.index(seat))[placed]
        rows = "row" if config.fish.home_rows == 1 else "rows"
        return f"place a {size} fish on your home {rows}"
    if decision == "step":
        return _step_task(game)
    if decision in _TASKS:
        return _TASKS[decision]
    cause = f" for the {game.token} token" if game.token else f" for the house rule {game.house_rule}"
    verb = "pick a tile" if by_pointing and decision == "spin" else _VERBS.get(decision, "choose")
    return f"{verb}{cause * bool(game.token or game.house_rule)} ({waiting_effect(game)})"


def _step_task(game: Game) -> str:
    legal, left = game.legal_actions(), f"({counted(game.steps_left, 'step')} left)"
    names = dict.fromkeys(action.split(":")[1] for action in legal if action.startswith("act:"))
    act = f"take the action {listed(names, 'or')}" if names else ""
    hand = "use a token from your hand" * bool(game.hands[game.mover])
    choices = (f"{act} {left}", hand, "pass") if "pass" in legal else (f"move a fish {left}", act, hand)
    return ", or ".join(filter(None, choices))
