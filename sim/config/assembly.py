"""Between a layer of flat values and the frozen Config, in both directions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from functools import reduce
from typing import Any

from sim.config.bots import BUILTIN_BOTS, HAND, LATER_FIELDS, WRECKS, BotSpec, Weights
from sim.config.effects import CONDITIONS
from sim.config.frozen import FrozenMap
from sim.config.layer import Layer
from sim.config.model import (
    BOXED_SPACES,
    BUILTIN_KINDS,
    CURRENTS,
    SEATS,
    SIZES,
    SPACES,
    STANDARD_TILES,
    STANDARD_TOKENS,
    TURNS,
    Board,
    Config,
    EffectCall,
    Effects,
    FishCount,
    FishFilter,
    FishSettings,
    HouseRule,
    Mark,
    PerSeat,
    Placed,
    RuleOptions,
    RunSettings,
    Size,
    SizesPerSeat,
    Space,
    Supply,
    TurnSettings,
    WinSettings,
)
from sim.config.reading.readers import KindName, MarkName
from sim.config.schema.catalogue import ANY_NAME, Key, Setting
from sim.config.schema.paths import CHILDREN, NAMED_SECTIONS, RULE_SECTIONS, SETTINGS, is_boxed_space, pattern_of
from sim.config.spelling import normalise

DEFAULT_BOT_KIND: str = SETTINGS["bots", ANY_NAME, "kind"].default
_FIXED_KEYS = [key for key in SETTINGS if len(key) > 1 and ANY_NAME not in key and key not in CHILDREN]
_ORIGINAL_EFFECTS = ("grow", "shrink", "birth", "hook_own", "hook_enemy", "spin", "score", "extra_step", "end_turn")
_SEATED = [("run", "bots", seat) for seat in SEATS]


def defaults() -> Layer:
    """What lies beneath `base`."""
    return Layer({key: SETTINGS[key].default for key in _FIXED_KEYS})


def assemble(layer: Layer, *, builtin: str = "base", remarks: tuple[str, ...] = ()) -> Config:
    """The config of a layer that has passed the checks."""
    values = layer.values
    tokens = _in_order(layer.names("token_effects"), STANDARD_TOKENS)
    spaces, marks = sorted(layer.names("spaces").items()), sorted(layer.names("marks").items())
    house_rules = sorted(layer.names("house_rules").items(), key=lambda names: names[1].lower())
    bots = FrozenMap((name, _bot(layer, key)) for key, name in sorted(layer.names("bots").items()))
    first_bot, second_bot = (values[key] for key in _SEATED)
    rules = _section(layer, "rules")
    rules["kept_tokens"] = _among(tokens, rules["kept_tokens"])
    config = Config(
        name=values["name",],
        description=values.get(("description",), ""),
        board=assemble_board(layer),
        spaces=FrozenMap((name, Space(**_section(layer, "spaces", key))) for key, name in spaces),
        boxed_spaces=FrozenMap(
            (kind, Space(symbol, **_section(layer, "spaces", kind)))
            for symbol, kind in SPACES.items()
            if kind in BOXED_SPACES
        ),
        fish=FishSettings(**_section(layer, "fish"), supply=Supply(**_section(layer, "fish", "supply"))),
        sizes=FrozenMap((size, Size(**_section(layer, "sizes", size))) for size in SIZES),
        marks=FrozenMap((name, Mark(**_section(layer, "marks", key))) for key, name in marks),
        tokens=FrozenMap((name, values.get(("tokens", key), 0)) for key, name in tokens),
        token_effects=FrozenMap((name, _respelled(layer, values["token_effects", key])) for key, name in tokens),
        turn=TurnSettings(**_section(layer, "turn")),
        rules=RuleOptions(**rules),
        house_rules=FrozenMap((name, _house_rule(layer, key)) for key, name in house_rules),
        win=WinSettings(**_section(layer, "win")),
        run=RunSettings(
            values["run", "games"],
            values["run", "seed"],
            (first_bot, second_bot),
            values["run", "seconds_per_turn"],
        ),
        bots=bots,
        builtin=builtin,
        remarks=remarks,
    )
    return replace(config, is_invented=_is_invented(config))


def _is_invented(config: Config) -> bool:
    faces = "".join(row for face in config.board.tiles.values() for row in face)
    return (
        any(not setting.original and not setting.is_default(value) for _, setting, value in walk_rules(config))
        or any(effect not in _ORIGINAL_EFFECTS for effects in config.token_effects.values() for effect in effects)
        or bool(config.marks)
        or config.rules.plankton == "once"
        or any(symbol in faces for symbol in CURRENTS)
    )


def assemble_board(layer: Layer) -> Board:
    values, names = layer.values, layer.names("board", "tiles")

    def spelled(entries: tuple[Placed, ...]) -> tuple[Placed, ...]:
        return tuple(Placed(names[normalise(tile)], degrees) for tile, degrees in entries)

    tiles = _in_order(names, STANDARD_TILES)
    faces = [(name, values.get(("board", "tiles", key))) for key, name in tiles]
    turns = [(name, values.get(("board", "turns", key))) for key, name in tiles]
    board = _section(layer, "board")
    board.update(
        tiles=FrozenMap((name, tuple(face)) for name, face in faces if face),
        layout=tuple(map(spelled, board["layout"])),
        spare=spelled(board["spare"]),
        pinned=_among(tiles, board["pinned"]),
        turns=FrozenMap((name, allowed) for name, allowed in turns if allowed not in (None, TURNS)),
    )
    return Board(**board)


def _in_order(names: Mapping[str, str], standard: tuple[str, ...]) -> list[tuple[str, str]]:
    """The box's names, then the rest alphabetically: no game may depend on the order of keys in a file."""
    return [(key, names[key]) for key in (*standard, *sorted(names.keys() - standard))]


def _among(names: list[tuple[str, str]], typed: Iterable[str]) -> tuple[str, ...]:
    """The typed names in the order and the spelling of their definitions."""
    wanted = set(map(normalise, typed))
    return tuple(name for key, name in names if key in wanted)


def _section(layer: Layer, *section: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in CHILDREN[pattern_of(section)]:
        key = (*section, name)
        setting = SETTINGS.get(pattern_of(key))
        if setting and setting.per_seat:
            pair = SizesPerSeat if isinstance(setting.default, tuple) else PerSeat
            found[name] = pair(*(layer.values[*key, seat] for seat in SEATS))
        elif setting:
            value = layer.values.get(key, setting.default)
            if isinstance(setting.read, KindName | MarkName):
                value = _spelling(layer, "spaces" if isinstance(setting.read, KindName) else "marks", value)
            found[name] = _respelled(layer, value) if setting.read.type == "effects" else value
    return found


def _spelling(layer: Layer, section: str, typed: str | None) -> str | None:
    """A name as its definition spells it."""
    return typed and layer.names(section).get(normalise(typed), normalise(typed))


def _respelled(layer: Layer, effects: Effects) -> Effects:
    def respelled(call: EffectCall) -> EffectCall:
        if which := call.which:
            on, marked = _spelling(layer, "spaces", which.on), _spelling(layer, "marks", which.marked)
            which = replace(which, on=on, marked=marked)
        return replace(call, which=which, mark=_spelling(layer, "marks", call.mark))

    return tuple(entry if isinstance(entry, str) else respelled(entry) for entry in effects)


def _house_rule(layer: Layer, key: str) -> HouseRule:
    given = _section(layer, "house_rules", key, "if")
    for name, condition in CONDITIONS.items():
        parts = _section(layer, "house_rules", key, "if", name) if condition.keys else {}
        if any(value is not None for value in parts.values()):
            given[name] = (FishCount if condition.takes == "fish_count" else FishFilter)(**parts)
    conditions = {name: given[name] for name in CONDITIONS if given.get(name) is not None}
    return HouseRule(**_section(layer, "house_rules", key), conditions=FrozenMap(conditions))


def avoidable(layer: Layer) -> dict[str, str]:
    """What a bot may avoid, by normalised name."""
    kinds = [kind for kind in BUILTIN_KINDS if kind not in ("sea", "wreck")]
    return {thing: thing for thing in (*kinds, WRECKS, *SIZES[1:], HAND)} | layer.names("spaces")


def _bot(layer: Layer, name: str) -> BotSpec:
    def given(*section: str) -> dict[str, Any]:
        keys = [("bots", name, *section, child) for child in CHILDREN["bots", ANY_NAME, *section]]
        return {key[-1]: layer.values[key] for key in keys if key in layer.values}

    changes = given()
    kind = changes.pop("kind", DEFAULT_BOT_KIND)
    start = BUILTIN_BOTS[kind]
    if "avoids" in changes:
        known = avoidable(layer)
        changes["avoids"] = tuple(sorted({known[normalise(thing)] for thing in changes["avoids"]}))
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
                layer.values.update({found: each for found, _, each in walk(value, key)})
    return layer


def _bot_changes(spec: BotSpec) -> dict[Key, Any]:
    start = BUILTIN_BOTS[spec.kind]
    keys: list[Key] = [(name,) for name in ("mistakes", "nodes", *LATER_FIELDS)]
    keys += [("weights", weight.name) for weight in fields(Weights)]
    return {("kind",): spec.kind} | {key: lookup(spec, key) for key in keys if lookup(spec, key) != lookup(start, key)}


def walk_rules(config: Config) -> Iterator[tuple[Key, Setting, Any]]:
    for section in RULE_SECTIONS:
        yield from walk(getattr(config, section), (section,))
        if section == "spaces":
            yield from walk(config.boxed_spaces, (section,))


def walk(part: Any, key: Key) -> Iterator[tuple[Key, Setting, Any]]:
    """Every setting in the part of a config that stands at `key`, with names as typed."""
    pattern = pattern_of(key)
    if pattern in SETTINGS:
        yield key, SETTINGS[pattern], part
    elif isinstance(part, Mapping):
        for name, each in part.items():
            yield from walk(each, (*key, name))
    else:
        for name in CHILDREN[pattern]:
            yield from walk(_child(part, name), (*key, name))


def lookup(owner: object, key: Key) -> Any:
    """The value under a key, or None where it names something that is not there."""
    return reduce(_child, ("boxed_spaces", *key[1:]) if is_boxed_space(key) else key, owner)


def _child(owner: Any, name: str) -> Any:
    if owner is None:
        return None
    if isinstance(owner, tuple):
        return owner[SEATS.index(name)]
    if isinstance(owner, Mapping):
        if name in owner:
            return owner[name]
        return next((value for each, value in owner.items() if normalise(each) == normalise(name)), None)
    return getattr(owner, "conditions" if name == "if" else name)
