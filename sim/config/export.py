"""A config as plain data: nested for JSON, flat for tables."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields, is_dataclass
from typing import Any

from sim.config.assembly import lookup
from sim.config.bots import BotSpec
from sim.config.errors import ConfigError, Invalid, Where
from sim.config.keys import descend
from sim.config.model import SEATS, Board, Config, PerSeat, Scalar
from sim.config.names import normalise
from sim.config.schema import ANY_NAME, RULE_SECTIONS, SETTINGS, Key, entry_text, pattern_of


def to_dict(config: Config) -> dict[str, Any]:
    """The whole config, ready for JSON. Saved as a file, it loads to an equal config."""
    return {key: _plain(getattr(config, key)) for key in ("name", "description", *RULE_SECTIONS, "run", "bots")}


def rules_dict(config: Config) -> dict[str, Any]:
    """Only the rules, with every mapping sorted, so that equal rules give equal JSON."""
    return _sorted({key: _plain(getattr(config, key)) for key in RULE_SECTIONS})


def _sorted(data: dict[str, Any]) -> dict[str, Any]:
    return {key: _sorted(data[key]) if isinstance(data[key], dict) else data[key] for key in sorted(data)}


def _plain(value: Any) -> Any:
    if isinstance(value, PerSeat):
        return value.first if value.first == value.second else value._asdict()
    if isinstance(value, Board):
        return _plain_board(value)
    if isinstance(value, BotSpec):
        return _plain_bot(value)
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()}
    return list(value) if isinstance(value, tuple) else value


def _plain_board(board: Board) -> dict[str, Any]:
    return {
        "tiles": {name: "".join(" ".join(row) + "\n" for row in face) for name, face in board.tiles.items()},
        "layout": "".join(" ".join(map(entry_text, row)) + "\n" for row in board.layout),
        "spare": [entry_text(placed) for placed in board.spare],
        "shuffle": board.shuffle,
        "rotate": board.rotate,
    }


def _plain_bot(spec: BotSpec) -> dict[str, Any]:
    plain: dict[str, Any] = {"kind": spec.kind, "mistakes": float(spec.mistakes)}
    if spec.kind != "random":
        plain["weights"] = {name: float(weight) for name, weight in asdict(spec.weights).items()}
        if spec.nodes:
            plain["nodes"] = spec.nodes
    return plain


def settings(config: Config) -> dict[str, Scalar]:
    """Every rule under its dotted key. A per-seat rule has one key if the seats are equal, else one for each."""
    flat: dict[str, Scalar] = {}
    for dotted, value in _rules(config):
        if isinstance(value, PerSeat) and value.first != value.second:
            flat.update({f"{dotted}.{seat}": each for seat, each in zip(SEATS, value, strict=True)})
        else:
            flat[dotted] = _shown(tuple(dotted.split(".")), value)
    return flat


def value_of(config: Config, key: str) -> Scalar:
    """One setting as a table shows it. A token that the config lacks counts 0; a missing face or effect is None."""
    try:
        path = descend((), key)
        if pattern_of(path) not in SETTINGS or not hasattr(config, path[0]):
            raise Invalid("this is not a single setting.", "Name one, such as win.captures.")
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(""), key)) from None
    return _shown(path, lookup(config, path))


def differences(config: Config, baseline: Config) -> dict[str, tuple[Scalar, Scalar]]:
    """The rules that differ, as (the baseline's value, the config's)."""
    before = {normalise(dotted): (dotted, value) for dotted, value in _rules(baseline)}
    after = {normalise(dotted): (dotted, value) for dotted, value in _rules(config)}
    # A tile or effect that only the baseline defines shows in the layout or the token's count.
    dropped = {
        key: (dotted, 0) for key, (dotted, _) in before.items() if key.startswith("tokens.") and key not in after
    }
    found: dict[str, tuple[Scalar, Scalar]] = {}
    for key, (dotted, new) in (after | dropped).items():
        path, old = tuple(dotted.split(".")), before.get(key, (dotted, None))[1]
        if isinstance(new, PerSeat):
            found.update(_seat_differences(dotted, old, new))
        elif _shown(path, old) != _shown(path, new):
            found[dotted] = _shown(path, old), _shown(path, new)
    return found


def _seat_differences(dotted: str, old: PerSeat, new: PerSeat) -> dict[str, tuple[Scalar, Scalar]]:
    if old != new and old.first == old.second and new.first == new.second:
        return {dotted: (old.first, new.first)}
    return {f"{dotted}.{seat}": (was, now) for seat, was, now in zip(SEATS, old, new, strict=True) if was != now}


def _rules(config: Config) -> Iterator[tuple[str, Any]]:
    for pattern in SETTINGS:
        if pattern[0] not in RULE_SECTIONS or pattern[-1] in SEATS:
            continue
        if pattern[-1] == ANY_NAME:
            for name, value in lookup(config, pattern[:-1]).items():
                yield ".".join((*pattern[:-1], name)), value
        else:
            yield ".".join(pattern), lookup(config, pattern)


def _shown(key: Key, value: Any) -> Scalar:
    setting = SETTINGS[pattern_of(key)]
    if value is None:
        return 0 if key[0] == "tokens" else None
    return seats_text(*value) if setting.per_seat else setting.show(value)


def seats_text(first: Scalar, second: Scalar) -> Scalar:
    return first if first == second else f"{{first: {first}, second: {second}}}"
