"""Checks of invented spaces, lists of effects, house rules and the pie rule."""

from collections.abc import Iterator

from sim.config.effects import CONDITIONS, EFFECTS, Trait, traits_of
from sim.config.errors import Problem, Where, quoted
from sim.config.layer import Layer
from sim.config.limits import MAX_HOUSE_RULES, MAX_SPACE_KINDS
from sim.config.model import BUILTIN_KINDS, CURRENTS, SEATS, SPACES
from sim.config.schema.catalogue import CATALOGUE, Key
from sim.config.schema.paths import INVENTIONS, NAMED_SECTIONS, RULE_SECTIONS
from sim.config.spelling import normalise, suggest

_PIE, _KEPT = ("turn", "pie"), ("rules", "kept_tokens")
_MOST = {"spaces": MAX_SPACE_KINDS, "house_rules": MAX_HOUSE_RULES}
_EXAMPLES = {"symbol": "symbol: H", "when": "when: turn_start' or 'when: step", "do": "do: [extra_step]"}


def check_inventions(layer: Layer) -> Iterator[Problem]:
    for section in INVENTIONS:
        if (count := len(layer.names(section))) > _MOST[section]:
            what = f"{count} {NAMED_SECTIONS[section,]}s, the inherited ones included,"
            yield layer.blame([(section,)], f"{what} are past the limit of {_MOST[section]}.", "Define fewer.")
            return
    for check in (_required, _spaces, _faces, _draws, _house_rules, _kept_tokens, _pie):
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


def _still_used(layer: Layer, symbol: Key, use: str, mend: str) -> Problem:
    cause = f"the space is removed, but {use}."
    return Problem(layer.former[symbol][1], ".".join(symbol[:2]), cause, f"{mend}, or keep the space.")


def _draws(layer: Layer) -> Iterator[Problem]:
    for key, effects in layer.values.items():
        if key[0] == "token_effects" and traits_of(effects) & Trait.DRAWS:
            mend = "Put draw last in the effects of a space or a house rule."
            yield layer.blame([key], "a token cannot draw another token.", mend)
        elif key[0] in INVENTIONS and key[2:] in (("effects",), ("do",)) and traits_of(effects[:-1]) & Trait.DRAWS:
            yield layer.blame([key], "draw can only be the last effect of a list.", "Write it once, at the end.")


def _house_rules(layer: Layer) -> Iterator[Problem]:
    for rule in (("house_rules", key) for key in layer.names("house_rules")):
        when, do = (*rule, "when"), (*rule, "do")
        at_start = layer.values.get(when) == "turn_start" and layer.is_valid(when)
        fishless = [effect for effect in dict.fromkeys(layer.values.get(do, ())) if EFFECTS[effect].needs_fish]
        if at_start and fishless:
            cause = f"at the start of a turn no fish has stepped, so there is none for {' or '.join(fishless)}."
            yield layer.blame([do, when], cause, "Write 'when: step', or choose another effect.")
        for name, condition in CONDITIONS.items():
            key = (*rule, "if", name)
            if (value := layer.values.get(key)) is None:
                continue
            if at_start and condition.needs_step:
                nearby = "ask 'holds' instead" if condition.takes == "kind" else "remove the condition"
                cause = f"'{name}' asks about a step, and at the start of a turn there is none."
                yield layer.blame([key, when], cause, f"Write 'when: step', or {nearby}.")
            if condition.takes == "kind":
                yield from _known_kind(layer, key, value)


def _known_kind(layer: Layer, key: Key, typed: str) -> Iterator[Problem]:
    kinds, space = {kind: kind for kind in BUILTIN_KINDS} | layer.names("spaces"), ("spaces", normalise(typed))
    if space[1] in kinds or not layer.is_valid(space):
        return
    if (symbol := (*space, "symbol")) in layer.former:
        yield _still_used(layer, symbol, f"the house rule {quoted(key[1])} asks for it", "Set that rule to null too")
    else:
        mend = f"{suggest(typed, kinds.values())} A new kind is defined under spaces."
        yield layer.blame([key], f"unknown kind of space {quoted(typed)}.", mend)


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
