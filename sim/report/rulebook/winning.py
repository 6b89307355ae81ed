"""The rules of the game's end."""

from collections.abc import Iterator

from sim.config import Config
from sim.report.grammar import counted
from sim.report.rulebook.clauses import each_player, per_seat
from sim.report.rulebook.statements import Fact, Rule, option

_AT_LIMIT = {"draw": "is a draw", "most_captures": "goes to whoever has more captures"}


def end_rules(config: Config) -> Iterator[Rule]:
    win, result = config.win, _AT_LIMIT[config.win.at_limit]
    yield Rule(f"{_race(config)}.", [per_seat("win.captures", "captures to win", win.captures)])
    yield Rule(
        f"A player also wins when the opponent has {_too_few(config)} on the board. "
        "If both players win at once, the game is a draw.",
        [Fact("win.min_fish", "a player loses with", _too_few(config))],
    )
    yield Rule(
        f"Counting both players' turns, the game stops after turn {win.turn_limit:,}, and {result}.",
        [
            Fact("win.turn_limit", "turn limit", f"{win.turn_limit:,}"),
            Fact("win.at_limit", "a stopped game", result),
        ],
    )
    quiet = counted(win.quiet_turns or 0, "turn")
    yield option(
        win.quiet_turns,
        f"After {quiet} in a row in which no step captures a fish, the game stops, and {result}.",
        Fact("win.quiet_turns", "limit on turns without a capture", str(win.quiet_turns or "none")),
    )


def goal_summary(config: Config) -> str:
    return (
        f"{_race(config)}. A player left with {_too_few(config)} loses. "
        f"A game is stopped after turn {config.win.turn_limit:,}."
    )


def _race(config: Config) -> str:
    return each_player(config.win.captures, lambda count: f"needs {counted(count, 'capture')} to win")


def _too_few(config: Config) -> str:
    return "no fish" if config.win.min_fish == 1 else f"fewer than {config.win.min_fish} fish"
