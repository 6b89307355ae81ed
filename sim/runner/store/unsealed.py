"""The run.json of release 1.0 has no seal, so it is checked against its fixed shape and against itself."""

from collections.abc import Iterable
from typing import Any

from sim.config import Config, ConfigError, builtin_names, from_dict, normalise, rules_dict
from sim.config.limits import MAX_GAMES
from sim.runner.match import digest
from sim.runner.store.edits import Edited, below, shown

# A shape is a type, a set of types, a list of one shape, or a dict of shapes in which `str` stands for every key.
_VARIANT = {
    **dict.fromkeys(("name", "stage", "store"), str),
    **{"bots": [str], "games": int, "games_done": int, "traced": bool, "layouts": [str]},
    **{"builtin": str, "config": {"name": str}},
}
_RUN = {
    **dict.fromkeys(("id", "command", "command_line", "name"), str),
    **dict.fromkeys(("format_version", "engine_version", "seed", "games_done"), int),
    **{"tolerance": {int, float}, "bots": {str: dict}, "finished": bool, "files": [str], "cautions": [str]},
    **{"details": dict, "variants": [_VARIANT]},
}
_SEARCH = {"goals": [str], "skipped": {str: str}}
_DETAILS: dict[str, dict[str, Any]] = {
    "run": {"panel": [str]},
    "compare": {"panel": [str]},
    "sweep": {"panel": [str], "points": {str: dict}, "varied": [str], **_SEARCH},
    "tune": {"winner": {str, type(None)}, "sizes": {str: [{int, float}]}, "grid": int, "spent": int, **_SEARCH},
    "layouts": {"every_deal": bool, "picks": dict.fromkeys(("fairest", "first", "second"), [str])},  # noqa: RUF024
    "ladder": {},
}
_EVEN_COMMANDS = ("run", "compare", "sweep", "ladder")  # all the variants of a stage play the same number of games
_WORDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false", list: "a list", dict: "a table"}


def check_unsealed(data: Any) -> None:
    """Raises Edited unless it is what release 1.0 could have written."""
    _check_shape(data, _RUN, "")
    _require(data["format_version"] == 1, f"there is no format {data['format_version']}")
    _require(data["command"] in _DETAILS, f"there is no command {shown(data['command'])}")
    _require(0 < data["tolerance"] < 1, f"the tolerance cannot be {data['tolerance']}")
    for variant in data["variants"]:
        _check_variant(data, variant)
    done = {variant["store"]: variant["games_done"] for variant in data["variants"]}
    _require(sum(done.values()) == data["games_done"], "games_done is not the sum of the variants' games_done")
    if data["finished"]:
        _check_counts(data)
        _check_shape(data["details"], _DETAILS[data["command"]], "details")
        _check_details(data)


def _check_shape(value: Any, shape: Any, path: str) -> None:
    kinds = shape if isinstance(shape, set) else {shape if isinstance(shape, type) else type(shape)}
    wanted = next(words for kind, words in reversed(_WORDS.items()) if kind in kinds)
    _require(type(value) in kinds, f"{path or 'its content'} must be {wanted}, and is {shown(value)}")
    if isinstance(shape, list):
        for number, item in enumerate(value):
            _check_shape(item, shape[0], f"{path}[{number}]")
    elif isinstance(shape, dict):
        for key in value if str in shape else shape:
            _require(key in value, f"{below(path, key)} is missing")
            _check_shape(value[key], shape.get(key, shape.get(str)), below(path, key))


def _check_variant(data: Any, variant: Any) -> None:
    name, bots = shown(variant["name"]), variant["bots"]
    _require(len(bots) == 2 and set(bots) <= data["bots"].keys(), f"the variant {name} cannot seat {shown(bots)}")
    _require(variant["builtin"] in builtin_names(), f"there is no built-in config {shown(variant['builtin'])}")
    facts = [data["engine_version"], rules_dict(_config(variant)), [data["bots"][bot] for bot in bots], data["seed"]]
    _require(
        digest([*facts, variant["stage"], variant["layouts"], variant["traced"]])[:16] == variant["store"],
        f"the rules, bots, seed or deals of {name} are not those that its games were played with",
    )
    if data["command"] == "ladder":
        names = [" vs ".join(bots)]
    elif data["command"] == "layouts" and variant["stage"] != "main":
        names = variant["layouts"]
    else:
        names = [variant["config"]["name"], f"{variant['config']['name']} [{bots[0]}]"]
    _require(variant["name"] in names, f"the variant {name} or its config was renamed")


def _config(variant: Any) -> Config:
    try:
        return from_dict(variant["config"])
    except ConfigError as error:
        raise Edited(f"the config of {shown(variant['name'])} is not valid: {str(error).rstrip('.')}") from None


def _check_counts(data: Any) -> None:
    _require(data["variants"] and data["variants"][0]["stage"] == "main", "its first variant is missing")
    usual: dict[str, int] = {}
    for variant in data["variants"]:
        name, games, done = shown(variant["name"]), variant["games"], variant["games_done"]
        _require(1 <= games <= done <= MAX_GAMES, f"the variant {name} cannot have {games} games, with {done} played")
        even = usual.setdefault(variant["stage"], games) == games or data["command"] not in _EVEN_COMMANDS
        _require(even, f"the variant {name} has {games} games, and others have {usual[variant['stage']]}")


def _check_details(data: Any) -> None:
    details, variants = data["details"], data["variants"]
    configs = [variant["config"]["name"] for variant in variants if variant["stage"] == "main"]
    fresh = [variant["name"] for variant in variants if variant["stage"] == "confirm"]
    _check_known(details.get("panel", ()), [variant["bots"][0] for variant in variants], "details.panel")
    _require(details.get("goals", True), "details.goals is empty")
    if data["command"] == "sweep":
        _check_known(details["points"], configs, "details.points")
        _check_known([name for name in configs if name != configs[0]], details["points"], "variants")
        _check_points(details, {each["config"]["name"]: each["config"] for each in variants})
    elif data["command"] == "tune":
        _check_known([*configs, *fresh], details["sizes"], "variants")
        _check_known({details["winner"]} - {None}, fresh, "details.winner")
        _require(all(len(size) == 2 for size in details["sizes"].values()), "details.sizes must hold pairs")
    elif data["command"] == "layouts":
        _check_known([deal for deals in details["picks"].values() for deal in deals], fresh, "details.picks")
        _require(all(details["picks"].values()), "details.picks lacks a deal")


def _check_points(details: Any, configs: dict[str, Any]) -> None:
    """Each point gives every varied setting, and besides them only its mix of tokens."""
    keys = {*details["varied"], *(key for point in details["points"].values() for key in point)}
    for name, point in details["points"].items():
        pile = {normalise(f"tokens.{token}"): count for token, count in configs[name].get("tokens", {}).items()}
        mix_fits = all(
            shown(point.get(key)) == shown(pile.get(normalise(key), 0)) for key in keys - set(details["varied"])
        )
        _require(
            point.keys() == keys and mix_fits, f"details.varied or the point {shown(name)} does not fit its config"
        )


def _check_known(names: Iterable[str], known: Iterable[str], path: str) -> None:
    if unknown := sorted(set(names) - set(known)):
        raise Edited(f"{path} names {shown(unknown[0])}, which the rest of the file lacks")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Edited(otherwise)
