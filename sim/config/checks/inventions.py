"""Checks of invented spaces, marks, lists of effects, house rules and the pie rule."""

from collections.abc import Iterator

from sim.config.effects import CONDITIONS, MOMENTS, Trait, effect_of, needs_fish, traits_of
from sim.config.errors import Problem, Where, quoted
from sim.config.layer import Layer
from sim.config.limits import MAX_HOUSE_RULES, MAX_MARKS, MAX_SPACE_KINDS
from sim.config.model import BUILTIN_KINDS, CURRENTS, SEATS, SIZES, SPACES, EffectCall
from sim.config.schema.catalogue import CATALOGUE, Key
from sim.config.schema.paths import INVENTIONS, NAMED_SECTIONS, RULE_SECTIONS, SETTINGS, pattern_of
from sim.config.spelling import normalise, suggest

_PIE, _KEPT = ("turn", "pie"), ("rules", "kept_tokens")
_MOST = {"spaces": MAX_SPACE_KINDS, "marks": MAX_MARKS, "house_rules": MAX_HOUSE_RULES}
_DEFINED_UNDER = {"kind": "spaces", "mark": "marks"}  # by the type of a setting
_AT = {
    "turn_start": "at the start of a turn",
    "step": "after a step",
    "game_start": "at the start of the game",
    "turn_end": "at the end of a turn",
    "action": "in an action",
}
_EXAMPLES = {"symbol": "symbol: H", "when": "when: turn_start' or 'when: step", "do": "do: [extra_step]"}


def check_inventions(layer: Layer) -> Iterator[Problem]:
    for section in INVENTIONS:
        if (count := len(layer.names(section))) > _MOST[section]:
            what = f"{count} {NAMED_SECTIONS[section,]}s, the inherited ones included,"
            yield layer.blame([(section,)], f"{what} are past the limit of {_MOST[section]}.", "Define fewer.")
            return
    for check in (_required, _spaces, _faces, _draws, _moments, _counts, _references, _kept_tokens, _pie):
        yield from check(layer)


def _required(layer: Layer) -> Iterator[Problem]:
    for setting in (each for each in CATALOGUE if each.required):
        section, _, part = setting.key.split(".")
        names = layer.names(section)
        for key, name in names.items():
            if (section, key, part) not in layer.values and layer.is_valid((section, key, part)):
                mend = f"Add it, as in '{_EXAMPLES[part]}'."
                if others := [each for other, each in names.items() if (section, other, part) in layer.values]:
                    mend += f" To change one that exists, use its name: {', '.join(others)}."
                cause = f"the {NAMED_SECTIONS[section,]} {quoted(name)} has no '{part}'."
                yield Problem(layer.origins.get((section, key), Where("")), f"{section}.{key}", cause, mend)


def _spaces(layer: Layer) -> Iterator[Problem]:
    owners: dict[str, Key] = {}
    for key in layer.names("spaces"):
        own = ("spaces", key, "symbol")
        symbol = layer.values.get(own)
        if symbol and (other := owners.setdefault(symbol, own)) != own:
            cause = f"the spaces {quoted(other[1])} and {quoted(key)} both have the symbol {symbol}."
            yield layer.blame([own, other], cause, "Give each its own letter; upper and lower case are the same.")
        home, open_to = ("spaces", key, "home"), ("spaces", key, "open_to")
        if layer.values.get(home) and layer.values.get(open_to, SIZES) != SIZES:
            cause = f"the space {quoted(key)} counts as sea for set-up, births and jumps, but is closed to some size."
            yield layer.blame([home, open_to], cause, "Remove its open_to, or set its home to false.")


def _faces(layer: Layer) -> Iterator[Problem]:
    symbols = {layer.values.get(("spaces", key, "symbol")): name for key, name in layer.names("spaces").items()}
    if None in symbols or any(key[:1] == ("spaces",) and len(key) < 3 for key in layer.broken):
        return  # the letter may be meant for the space that was refused
    known = SPACES | dict.fromkeys(CURRENTS, "current") | symbols
    legend = ", ".join(
        f"{symbol} {name}" for symbol, name in (SPACES | {" ".join(CURRENTS): "currents"} | symbols).items()
    )
    for tile in layer.names("board", "tiles"):
        key = ("board", "tiles", tile)
        face = layer.values.get(key, ())
        for char in dict.fromkeys(char for char in "".join(face) if char not in known):
            if gone := [each for each, (value, _) in layer.former.items() if each[-1] == "symbol" and value == char]:
                yield _still_used(layer, gone[0], f"the tile {quoted(tile)} has its letter, {char}", "Redraw that tile")
                continue
            typed = getattr(face, "typed", [(row, None) for row in face])
            shown, line = next((each, line) for row, line in typed for each in row if each.upper() == char)
            mend = f"Use: {legend}. Or invent it under spaces, as in 'reef: {{symbol: {char}}}'."
            problem = layer.blame([key], f"{quoted(shown)} is no kind of space.", mend)
            yield problem._replace(where=Where(problem.where.source, line or problem.where.line))


def _still_used(layer: Layer, former: Key, use: str, mend: str) -> Problem:
    thing = NAMED_SECTIONS[former[:1]]
    cause = f"the {thing} is removed, but {use}."
    return Problem(layer.former[former][1], ".".join(former[:2]), cause, f"{mend}, or keep the {thing}.")


def _draws(layer: Layer) -> Iterator[Problem]:
    for key, effects in layer.values.items():
        if key[0] == "token_effects" and traits_of(effects) & Trait.DRAWS:
            mend = "Put draw last in the effects of a space or a house rule."
            yield layer.blame([key], "a token cannot draw another token.", mend)
        elif key[0] in INVENTIONS and key[2:] in (("effects",), ("do",)) and traits_of(effects[:-1]) & Trait.DRAWS:
            yield layer.blame([key], "draw can only be the last effect of a list.", "Write it once, at the end.")


def _moments(layer: Layer) -> Iterator[Problem]:
    for rule in (("house_rules", key) for key in layer.names("house_rules")):
        when, do = (*rule, "when"), (*rule, "do")
        if when not in layer.values or not layer.is_valid(when):
            continue
        name, calls = layer.values[when], [EffectCall.of(entry) for entry in layer.values.get(do, ())]
        moment, at = MOMENTS[name], _AT[name]
        if not moment.has_fish and (fishless := [call for call in calls if needs_fish(call)]):
            cause = f"{at} no fish has stepped, so there is none for {_either(fishless)}."
            mend = "Write 'when: step', or choose another effect."
            if aimable := [call.name for call in fishless if "all" in effect_of(call).arguments]:
                mend = (
                    f"Write 'when: step', or say which fish, by adding 'whose: own' to the arguments of {aimable[0]}."
                )
            yield layer.blame([do, when], cause, mend)
        if not moment.has_turn and (stepless := [call for call in calls if effect_of(call).needs_turn]):
            cause = f"{at} no step can follow, so {_either(stepless)} would do nothing."
            yield layer.blame([do, when], cause, "Write 'when: turn_start', or use slow_enemy.")
        for asked, condition in CONDITIONS.items():
            key = (*rule, "if", asked)
            keys: list[Key] = [(*key, part) for part in condition.keys] or [key]
            if name not in condition.moments and any(layer.values.get(each) is not None for each in keys):
                yield layer.blame([key, when], *_misplaced(asked, name))


def _either(calls: list[EffectCall]) -> str:
    return " or ".join(dict.fromkeys(call.name for call in calls))


def _misplaced(asked: str, when: str) -> tuple[str, str]:
    """The cause and the mend for a condition that its moment refuses."""
    condition = CONDITIONS[asked]
    if condition.takes == "faces":
        return "an action is chosen, so no die can allow it.", "Roll at turn_start, and mark the fish that may act."
    if "turn_start" in condition.moments:
        return f"'{asked}' asks about turns, and {_AT[when]} there has been none.", "Remove the condition."
    nearby = {"kind": "ask 'holds' instead", "sizes": "ask 'count' instead", "mark": "ask 'count' instead"}
    mend = f"Write 'when: step', or {nearby.get(condition.takes, 'remove the condition')}."
    return f"'{asked}' asks about a step, and {_AT[when]} there is none.", mend


def _counts(layer: Layer) -> Iterator[Problem]:
    for key in (("house_rules", rule, "if", "count") for rule in layer.names("house_rules")):
        given = {part: layer.values.get((*key, part)) for part in CONDITIONS["count"].keys}
        least, most = given["at_least"], given["at_most"]
        if not layer.is_valid(key) or all(value is None for value in given.values()):
            continue
        if least is None and most is None:
            yield layer.blame([key], "the count has no bound.", "Add 'at_least: 2', 'at_most: 0' or the like.")
        elif least is not None and most is not None and least > most:
            yield layer.blame([key], f"no count is at least {least} and at most {most}.", "Exchange the two.")


def _references(layer: Layer) -> Iterator[Problem]:
    """Each kind of space and each mark that a condition or an effect names must be defined."""
    for key, value in layer.values.items():
        if key[0] not in ("token_effects", *INVENTIONS) or value is None:
            continue
        kind = SETTINGS[pattern_of(key)].read.type
        named = [(kind, value)] if kind in _DEFINED_UNDER else []
        for call in map(EffectCall.of, value if kind == "effects" else ()):
            named += [
                ("mark", call.mark),
                *([("mark", call.which.marked), ("kind", call.which.on)] if call.which else ()),
            ]
        for kind, typed in named:
            if typed is not None:
                yield from _defined(layer, key, _DEFINED_UNDER[kind], typed)


def _defined(layer: Layer, key: Key, section: str, typed: str) -> Iterator[Problem]:
    builtin, noun, new = (BUILTIN_KINDS, "kind of space", "kind") if section == "spaces" else ((), "mark", "mark")
    known, entry = {kind: kind for kind in builtin} | layer.names(section), (section, normalise(typed))
    if entry[1] in known or not layer.is_valid(entry):
        return
    if former := [each for each in layer.former if each[:2] == entry]:
        user = NAMED_SECTIONS[key[:1]]
        mend = "Set that rule to null too" if key[0] == "house_rules" else f"Change that {user}'s effects too"
        yield _still_used(layer, former[0], f"the {user} {quoted(key[1])} asks for it", mend)
    else:
        mend = f"{suggest(typed, known.values())} A new {new} is defined under {section}."
        yield layer.blame([key], f"unknown {noun} {quoted(typed)}.", mend)


def _kept_tokens(layer: Layer) -> Iterator[Problem]:
    kinds = layer.names("token_effects")
    for name in layer.values[_KEPT]:
        if normalise(name) not in kinds and layer.is_valid(("token_effects", normalise(name))):
            yield layer.blame([_KEPT], f"unknown token {quoted(name)}.", suggest(name, kinds.values()))


def _pie(layer: Layer) -> Iterator[Problem]:
    if not layer.values[_PIE] or not layer.is_valid(_PIE):
        return
    opening = "the pie rule lets the players swap sides, so the seats must be alike, but"
    for setting in (each for each in CATALOGUE if each.per_seat and each.section in RULE_SECTIONS):
        key = tuple(setting.key.split("."))
        if len({layer.values[*key, seat] for seat in SEATS}) > 1 and layer.is_valid(key):
            mend = "Give it one value, or set turn.pie to false."
            yield layer.blame([_PIE, key], f"{opening} {setting.key} differs between them.", mend)
    for rule, name in layer.names("house_rules").items():
        if layer.values.get(key := ("house_rules", rule, "if", "seat")):
            mend = "Remove that condition, or set turn.pie to false."
            yield layer.blame([_PIE, key], f"{opening} the house rule {quoted(name)} is for one seat.", mend)
