"""Between a layer of flat values and the frozen Config, in both directions."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import reduce
from typing import Any

from sim.config.bots import BUILTIN_BOTS, BotSpec, Weights
from sim.config.frozen import FrozenMap
from sim.config.layer import Layer
from sim.config.model import (
    SEATS,
    STANDARD_TILES,
    STANDARD_TOKENS,
    Board,
    Config,
    Fish,
    PerSeat,
    Placed,
    Rules,
    Run,
    Supply,
    Turn,
    Win,
)
from sim.config.names import normalise
from sim.config.schema import ANY_NAME, CHILDREN, NAMED_SECTIONS, SETTINGS, Key

DEFAULT_BOT_KIND = "tactician"
_FIXED_KEYS = [key for key in SETTINGS if len(key) > 1 and ANY_NAME not in key and key not in CHILDREN]


def assemble(layer: Layer, *, builtin: str, remarks: tuple[str, ...]) -> Config:
    """The config of a layer that has passed the checks."""
    values = layer.values
    tokens = _in_order(layer.names("token_effects"), STANDARD_TOKENS)
    bots = FrozenMap((name, _bot(layer, key)) for key, name in sorted(layer.names("bots").items()))
    first_bot, second_bot = (values["run", "bots", seat] for seat in SEATS)
    return Config(
        name=values["name",],
        description=values.get(("description",), ""),
        board=assemble_board(layer),
        fish=Fish(**_section(layer, "fish"), supply=Supply(**_section(layer, "fish", "supply"))),
        tokens=FrozenMap((name, values.get(("tokens", key), 0)) for key, name in tokens),
        token_effects=FrozenMap((name, values["token_effects", key]) for key, name in tokens),
        turn=Turn(**_section(layer, "turn")),
        rules=Rules(**_section(layer, "rules")),
        win=Win(**_section(layer, "win")),
        run=Run(values.get(("run", "games")), values["run", "seed"], (first_bot, second_bot)),
        bots=bots,
        builtin=builtin,
        remarks=remarks,
    )


def assemble_board(layer: Layer) -> Board:
    values, names = layer.values, layer.names("board", "tiles")

    def spelled(entries: tuple[Placed, ...]) -> tuple[Placed, ...]:
        return tuple(Placed(names[normalise(tile)], degrees) for tile, degrees in entries)

    faces = [(name, values.get(("board", "tiles", key))) for key, name in _in_order(names, STANDARD_TILES)]
    return Board(
        tiles=FrozenMap((name, face) for name, face in faces if face),
        layout=tuple(map(spelled, values["board", "layout"])),
        spare=spelled(values["board", "spare"]),
        shuffle=values["board", "shuffle"],
        rotate=values["board", "rotate"],
    )


def _in_order(names: Mapping[str, str], standard: tuple[str, ...]) -> list[tuple[str, str]]:
    """The box's names, then the rest alphabetically: no game may depend on the order of keys in a file."""
    return [(key, names[key]) for key in (*standard, *sorted(names.keys() - standard))]


def _section(layer: Layer, *section: str) -> dict[str, Any]:
    found = {}
    for name in CHILDREN[section]:
        key = (*section, name)
        if setting := SETTINGS.get(key):
            found[name] = PerSeat(*(layer.values[*key, s] for s in SEATS)) if setting.per_seat else layer.values[key]
    return found


def _bot(layer: Layer, name: str) -> BotSpec:
    def given(*section: str) -> dict[str, Any]:
        keys = [("bots", name, *section, child) for child in CHILDREN["bots", ANY_NAME, *section]]
        return {key[-1]: layer.values[key] for key in keys if key in layer.values}

    changes = given()
    kind = changes.pop("kind", DEFAULT_BOT_KIND)
    start = BUILTIN_BOTS[kind]
    weights = replace(start.weights, **given("weights"))
    return replace(start, **changes, weights=weights, description=f"Defined in the config, from {kind}.")


def flatten(config: Config) -> Layer:
    """The layer that assembles to this config."""
    layer = Layer({("name",): config.name, ("description",): config.description})
    for key in _FIXED_KEYS:
        layer.values[key] = lookup(config, key)
    for section in NAMED_SECTIONS:
        for name, value in lookup(config, section).items():
            key = (*section, normalise(name))
            layer.spellings[key] = name
            if isinstance(value, BotSpec):
                layer.values.update({(*key, *rest): each for rest, each in _bot_changes(value).items()})
            else:
                layer.values[key] = value
    return layer


def _bot_changes(spec: BotSpec) -> dict[Key, Any]:
    start = BUILTIN_BOTS[spec.kind]
    keys: list[Key] = [("mistakes",), ("nodes",), *(("weights", weight.name) for weight in fields(Weights))]
    return {("kind",): spec.kind} | {key: lookup(spec, key) for key in keys if lookup(spec, key) != lookup(start, key)}


def lookup(owner: object, key: Key) -> Any:
    """The value under a key, or None where it names a tile, token or bot that is not there."""
    return reduce(_child, key, owner)


def _child(owner: Any, name: str) -> Any:
    if owner is None:
        return None
    if isinstance(owner, tuple):
        return owner[SEATS.index(name)]
    if isinstance(owner, Mapping):
        return next((value for each, value in owner.items() if normalise(each) == name), None)
    return getattr(owner, name)
