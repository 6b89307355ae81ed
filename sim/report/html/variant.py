"""The featured variant in a designer's words."""

from collections import Counter
from typing import NamedTuple

from sim.config import BUILTIN_BOTS, Board, Config, PerSeat, differences, layout_text, load, value_text
from sim.report.document import Cell, Table
from sim.report.words import counted
from sim.runner.store.manifest import Manifest, Series

_EFFECTS = {
    "grow": "the fish grows",
    "shrink": "the fish shrinks",
    "birth": "a fish is born on the tile",
    "hook_own": "the player loses a fish on the tile",
    "hook_enemy": "the opponent loses a fish on the tile",
    "spin": "a tile is turned",
    "score": "the player counts a capture",
    "extra_step": "the turn has one more step",
    "end_turn": "the turn ends",
}


class Variant(NamedTuple):
    bots: dict[str, str]  # what each is like
    goal: str
    tiles: dict[str, int]  # how many of each can be dealt
    layout: str
    dealing: str
    pile: Table
    changes: Table


def describe(series: Series, manifest: Manifest) -> Variant:
    config = series.config
    changes = [
        (key, "not there" if old is None else value_text(old), value_text(new))
        for key, (old, new) in differences(config, load("base")).items()
    ]
    return Variant(
        bots={name: _bot(name, config, manifest) for name in series.bots},
        goal=_goal(config),
        tiles=Counter(placed.tile for placed in config.board.pool),
        layout=layout_text(config.board.layout),
        dealing=_dealing(config.board),
        pile=_pile(config),
        changes=Table(("Setting", "In base", "Here"), changes),
    )


def _bot(name: str, config: Config, manifest: Manifest) -> str:
    if "plugin" in manifest.bots.get(name, {}):
        return "A Python bot from a plugin."
    if name in config.bots or name not in BUILTIN_BOTS:
        return "A bot that the config defines."
    return BUILTIN_BOTS[name].description


def _goal(config: Config) -> str:
    win = config.win
    wipeout = "no fish" if win.min_fish == 1 else f"fewer than {win.min_fish} fish"
    return (
        f"A player wins with {_per_seat(win.captures, 'capture')}, or when the opponent has {wipeout} left. "
        f"A game is stopped after turn {win.turn_limit:,}."
    )


def _per_seat(value: PerSeat, noun: str) -> str:
    first = counted(value.first, noun)
    return first if value.first == value.second else f"{first} (the second player with {value.second})"


def _dealing(board: Board) -> str:
    size = f"{board.width} by {board.height} spaces."
    if not board.shuffle and not board.rotate:
        return f"{size} Every game is played on this board."
    spare = f" with {counted(len(board.spare), 'spare tile')}" if board.spare else ""
    steps = [f"shuffled{spare}"] * board.shuffle + ["turned at random"] * board.rotate
    return f"{size} For each game the tiles are {' and '.join(steps)}, so this is only one of the deals."


def _pile(config: Config) -> Table:
    rows: list[list[str | Cell]] = [
        [name, Cell(str(count), count), ", then ".join(_EFFECTS[e] for e in config.token_effects[name]) or "nothing"]
        for name, count in config.tokens.items()
        if count
    ]
    return Table(("Token", "Count", "What happens"), rows)
