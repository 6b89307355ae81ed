"""A config as plain data: nested for JSON, flat for tables."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from sim.config.assembly import lookup, walk, walk_rules
from sim.config.bots import BotSpec, later_fields
from sim.config.errors import ConfigError, Invalid, Where
from sim.config.model import SEATS, SIZES, Config, Scalar, flow_text
from sim.config.schema.catalogue import Key, Setting
from sim.config.schema.keys import descend
from sim.config.schema.paths import INVENTIONS, RULE_SECTIONS, SETTINGS, is_invention, pattern_of
from sim.config.spelling import normalise
from sim.run_file.seal import digest

Entry = tuple[Key, Setting, Any]


def to_dict(config: Config) -> dict[str, Any]:
    """The whole config, ready for JSON. Saved as a file, it loads to an equal config."""
    return _with_rules(config, _worth_showing(config))


def dict_to_write(config: Config, parent: Config) -> dict[str, Any]:
    """Like `to_dict`, with every key that may have to be set against the parent, and no needless default."""

    def is_needed(key: Key, setting: Setting, value: Any) -> bool:
        is_new = key[0] in INVENTIONS and lookup(parent, key[:2]) is None
        return setting.original or not (is_new and setting.is_default(value))

    return _with_rules(config, (entry for entry in walk_rules(config) if is_needed(*entry)))


def _with_rules(config: Config, entries: Iterable[Entry]) -> dict[str, Any]:
    return {
        "name": config.name,
        "description": config.description,
        **{section: {} for section in RULE_SECTIONS if section != "marks" or config.marks},
        **_nested(entries),
        "run": {"games": config.run.games, "seed": config.run.seed, "bots": list(config.run.bots)}
        | ({} if config.run.seconds_per_turn is None else {"seconds_per_turn": config.run.seconds_per_turn}),
        "bots": {name: _plain_bot(spec) for name, spec in config.bots.items()},
    }


def rules_dict(config: Config) -> dict[str, Any]:
    """Only the rules, so that equal rules give equal JSON, whichever release writes it."""
    entries = (
        (key, each, value) for key, each, value in walk_rules(config) if each.original or not each.is_default(value)
    )
    return _nested(sorted(entries, key=lambda entry: entry[0]))


def rules_key(config: Config) -> str:
    """Equal for equal rules, whatever the name and the release."""
    return digest(rules_dict(config))[:16]


def _worth_showing(config: Config) -> Iterator[Entry]:
    """A game without the largest size does not mention it, unless its config does."""
    unused = set(SIZES) - set(config.sizes_in_use)
    for key, setting, value in walk_rules(config):
        mentioned = {*setting.key.split("."), *(setting.default if isinstance(setting.default, tuple) else ())}
        if not ((setting.rare or unused & mentioned) and setting.is_default(value)):
            yield key, setting, value


def _nested(entries: Iterable[Entry]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, setting, value in entries:
        section = data
        for part in key[:-1]:
            section = section.setdefault(part, {})
        if setting.per_seat:
            first, second = map(setting.read.plain, value)
            section[key[-1]] = first if first == second else dict(zip(SEATS, (first, second), strict=True))
        else:
            section[key[-1]] = setting.read.plain(value)
    return data


def _plain_bot(spec: BotSpec) -> dict[str, Any]:
    plain: dict[str, Any] = {"kind": spec.kind, "mistakes": float(spec.mistakes)}
    if spec.kind != "random" and not spec.is_learned:
        plain["weights"] = {name: float(weight) for name, weight in asdict(spec.weights).items()}
    if spec.kind != "random" and spec.nodes:
        plain["nodes"] = spec.nodes
    return plain | later_fields(spec)


def settings(config: Config) -> dict[str, Scalar]:
    """Every rule under its dotted key. A per-seat rule has one key if the seats are equal, else one for each."""
    flat: dict[str, Scalar] = {}
    for key, setting, value in _worth_showing(config):
        keys = [(*key, seat) for seat in SEATS] if setting.per_seat and value.first != value.second else [key]
        flat.update({".".join(each): _shown(config, each) for each in keys})
    return flat


def value_of(config: Config, key: str) -> Scalar:
    """One setting, or a whole space, mark or house rule, as a table shows it and as `--set` reads it.

    A token that the config lacks counts 0; anything else that it lacks is None. So is `modules`, of which it holds
    only the rules.
    """
    try:
        if (path := descend((), key)) == ("modules",):
            return None
        if not (pattern_of(path) in SETTINGS or is_invention(path)) or not hasattr(config, path[0]):
            raise Invalid("this is not a single setting.", "Name one, such as win.captures.")
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(""), key)) from None
    return _shown(config, path)


def differences(config: Config, baseline: Config) -> dict[str, tuple[Scalar, Scalar]]:
    """The rules that differ, as (the baseline's value, the config's).

    A space, mark or house rule that only one of them has is one entry, such as `spaces.reef`, with None for the other.
    """
    # A tile or effect that only the baseline defines shows in the layout or the token's count.
    former = [key for key, _, _ in walk_rules(baseline) if key[0] != "token_effects" and key[:2] != ("board", "tiles")]
    keys: dict[str, Key] = {}
    for key in [*(key for key, _, _ in walk_rules(config)), *former]:
        if key[0] in INVENTIONS and None in (lookup(config, key[:2]), lookup(baseline, key[:2])):
            key = key[:2]
        keys.setdefault(normalise(".".join(key)), key)
    found: dict[str, tuple[Scalar, Scalar]] = {}
    for key in keys.values():
        old, new = lookup(baseline, key), lookup(config, key)
        if old == new:
            continue
        by_seat = key in SETTINGS and SETTINGS[key].per_seat and (old.first != old.second or new.first != new.second)
        for each in [(*key, seat) for seat in SEATS] if by_seat else [key]:
            if (was := _shown(baseline, each)) != (now := _shown(config, each)):
                found[".".join(each)] = was, now
    return found


def _shown(config: Config, key: Key) -> Scalar:
    value = lookup(config, key)
    if is_invention(key):
        return None if value is None else _inline(value, key)
    setting = SETTINGS[pattern_of(key)]
    if value is None:
        is_named = setting.key.endswith("*") and setting.default is not None
        return setting.read.show(setting.default) if is_named else None
    return seats_text(*map(setting.read.show, value)) if setting.per_seat else setting.read.show(value)


def _inline(invention: object, key: Key) -> str:
    parts = walk(invention, key)
    return flow_text(_nested((part[2:], each, value) for part, each, value in parts if not each.is_default(value)))


def value_text(value: Scalar) -> str:
    """A value as it is written in a config."""
    return flow_text(value)


def seats_text(first: Scalar, second: Scalar) -> Scalar:
    return first if first == second else f"{{first: {first}, second: {second}}}"
