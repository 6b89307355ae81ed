"""Every key that a config may hold. A new setting is one entry here, a field of the model and a line of base.yaml."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any

from sim.config import grids, limits, readers
from sim.config.bots import BUILTIN_BOTS, Weights
from sim.config.model import SEATS, Placed, Scalar
from sim.config.readers import Choice, Number, Whole
from sim.config.tree import Node

Key = tuple[str, ...]
ANY_NAME = "*"
RULE_SECTIONS = ("board", "fish", "tokens", "token_effects", "turn", "rules", "win")
NAMED_SECTIONS = {("board", "tiles"): "tile", ("tokens",): "token", ("token_effects",): "token", ("bots",): "bot"}


@dataclass(frozen=True)
class Setting:
    read: Callable[[Node], Any]
    show: Callable[[Any], Scalar] = lambda value: value  # as one cell of a table, in a form that `read` accepts
    per_seat: bool = False
    read_pair: Callable[[Node], tuple[Any, Any]] | None = None  # where one value may tell the seats apart


def entry_text(placed: Placed) -> str:
    return f"{placed.tile}@{placed.degrees}" if placed.degrees else placed.tile


def _bracketed(words: Iterable[str]) -> str:
    return f"[{', '.join(words)}]"


_COUNT = Whole(0, limits.MAX_COUNT)
_TABLE = {
    "name": Setting(readers.one_line),
    "description": Setting(readers.free_text),
    "extends": Setting(readers.parent),
    "version": Setting(readers.version),
    "board.tiles.*": Setting(grids.face, "/".join),
    "board.layout": Setting(grids.layout, lambda rows: "/".join(" ".join(map(entry_text, row)) for row in rows)),
    "board.spare": Setting(grids.spare, lambda tiles: _bracketed(map(entry_text, tiles))),
    "board.shuffle": Setting(readers.switch),
    "board.rotate": Setting(readers.switch),
    "fish.start": Setting(Whole(1, limits.MAX_COUNT), per_seat=True),
    "fish.placing": Setting(Choice("first_then_second", "second_then_first", "alternate")),
    "fish.supply.small": Setting(_COUNT, per_seat=True),
    "fish.supply.medium": Setting(_COUNT, per_seat=True),
    "fish.supply.big": Setting(_COUNT, per_seat=True),
    "tokens.*": Setting(_COUNT),
    "token_effects.*": Setting(readers.effects, _bracketed),
    "turn.steps": Setting(Whole(1, limits.MAX_STEPS), per_seat=True),
    "turn.opening_steps": Setting(Whole(1, limits.MAX_STEPS, nullable=True)),
    "turn.backtrack": Setting(readers.switch),
    "rules.plankton": Setting(Choice("unlimited", "once_per_player")),
    "rules.birth": Setting(Choice("same_tile", "anywhere")),
    "rules.wrecks": Setting(Choice("any_direction", "straight")),
    "rules.empty_pile": Setting(Choice("nothing", "reshuffle")),
    "rules.fisherman_takes": Setting(Choice("drawer", "choice")),
    "rules.fisherman_scores": Setting(readers.switch),
    "rules.spin": Setting(Choice("any_tile", "own_tile")),
    "win.captures": Setting(Whole(1, limits.MAX_CAPTURES), per_seat=True),
    "win.min_fish": Setting(Whole(1, limits.MAX_COUNT)),
    "win.turn_limit": Setting(Whole(1, limits.MAX_TURNS)),
    "win.at_limit": Setting(Choice("draw", "most_captures")),
    "run.games": Setting(Whole(1, limits.MAX_GAMES, nullable=True)),
    "run.seed": Setting(Whole(0, limits.MAX_SEED)),
    "run.bots": Setting(readers.bot_name, per_seat=True, read_pair=readers.bot_pair),
    "bots.*.kind": Setting(Choice(*BUILTIN_BOTS)),
    "bots.*.mistakes": Setting(Number(0, 1)),
    "bots.*.nodes": Setting(Whole(1, limits.MAX_NODES)),
    **{f"bots.*.weights.{weight.name}": Setting(Number(0, limits.MAX_WEIGHT)) for weight in fields(Weights)},
}


def _with_seats() -> dict[Key, Setting]:
    table = {}
    for dotted, setting in _TABLE.items():
        pattern = tuple(dotted.split("."))
        table[pattern] = setting
        if setting.per_seat:
            table.update({(*pattern, seat): Setting(setting.read, setting.show) for seat in SEATS})
    return table


def _children() -> dict[Key, dict[str, None]]:
    children: dict[Key, dict[str, None]] = {}
    for pattern in SETTINGS:
        for length, part in enumerate(pattern):
            children.setdefault(pattern[:length], {})[part] = None
    return children


SETTINGS = _with_seats()
CHILDREN = _children()  # the keys that may stand under each section, in the table's order


def pattern_of(key: Key) -> Key:
    """The key as the table has it, with `*` for the name of a tile, token or bot."""
    for length in (1, 2):
        if len(key) > length and key[:length] in NAMED_SECTIONS:
            return (*key[:length], ANY_NAME, *key[length + 1 :])
    return key
