"""Checks between settings: each value may be fine, and still they make no game."""

from collections.abc import Collection, Iterator

from sim.config.assembly import DEFAULT_BOT_KIND, avoidable
from sim.config.bots import BUILTIN_BOTS, LEARNED_KINDS
from sim.config.checks.board import check_board
from sim.config.checks.inventions import check_inventions
from sim.config.errors import Problem, quoted
from sim.config.layer import Layer
from sim.config.limits import MAX_TOKEN_KINDS
from sim.config.model import SEATS, SIZES
from sim.config.spelling import normalise, suggest

_START, _START_AS, _MIN_FISH = ("fish", "start"), ("fish", "start_as"), ("win", "min_fish")
_SUPPLY = {size: ("fish", "supply", size) for size in SIZES}


def check(layer: Layer, bot_names: Collection[str]) -> Iterator[Problem]:
    yield from check_board(layer)
    yield from _fish(layer)
    yield from _tokens(layer)
    yield from check_inventions(layer)
    yield from _own_bots(layer)
    yield from _seated_bots(layer, bot_names)


def _fish(layer: Layer) -> Iterator[Problem]:
    seats = [[layer.values[*key, seat] for key in (_START, _START_AS, *_SUPPLY.values())] for seat in SEATS]
    min_fish = layer.values[_MIN_FISH]
    players = ["each player"] if seats[0] == seats[1] else [f"the {seat} player" for seat in SEATS]
    for player, (start, sizes, *owned) in zip(players, seats, strict=False):
        if len(sizes) > start and layer.is_valid(_START, _START_AS):
            cause = f"{player} starts with {start} fish, but fish.start_as lists {len(sizes)} sizes."
            yield layer.blame([_START_AS, _START], cause, "Shorten fish.start_as, or raise fish.start.")
        placed = (sizes + SIZES[:1] * start)[:start]
        for (size, supply), count in zip(_SUPPLY.items(), owned, strict=True):
            if placed.count(size) > count and layer.is_valid(_START, _START_AS, supply):
                fish, remedy = (f"{size} fish", "Change fish.start_as") if sizes else ("fish", "Lower fish.start")
                cause = (
                    f"{player} starts with {placed.count(size)} {fish}, but has only {count} {size} fish in the supply."
                )
                yield layer.blame([_START, _START_AS, supply], cause, f"{remedy}, or raise fish.supply.{size}.")
        if start < min_fish and layer.is_valid(_START, _MIN_FISH):
            cause = f"{player} starts with {start} fish, and so has already lost by win.min_fish, which is {min_fish}."
            yield layer.blame([_START, _MIN_FISH], cause, "Raise fish.start, or lower win.min_fish.")


def _tokens(layer: Layer) -> Iterator[Problem]:
    kinds = layer.names("token_effects")
    if len(kinds) > MAX_TOKEN_KINDS:
        cause = f"{len(kinds)} kinds of token, the inherited ones included, are past the limit of {MAX_TOKEN_KINDS}."
        yield layer.blame([("token_effects",)], cause, "Define fewer.")
        return
    for key, name in layer.names("tokens").items():
        if key not in kinds and layer.is_valid(("token_effects", key)):
            mend = f"{suggest(name, kinds.values())} A new token needs its effects under token_effects."
            yield layer.blame([("tokens", key)], f"unknown token {quoted(name)}.", mend)


def _own_bots(layer: Layer) -> Iterator[Problem]:
    tuned = {key[:3] for key in layer.values if key[0] == "bots"}
    for key in layer.names("bots"):
        if key in BUILTIN_BOTS and key not in LEARNED_KINDS:
            mend = f"Give yours another name, and start from this one with 'kind: {key}'."
            yield layer.blame([("bots", key)], f"'{key}' is a built-in bot and cannot be redefined.", mend)
        kind = layer.values.get(("bots", key, "kind"), DEFAULT_BOT_KIND)
        spec = BUILTIN_BOTS[kind]
        ignored = ["weights"] if spec.is_learned else ["training", "training_seed", "pressing"]
        for part in ignored + ["weights", "nodes"] * (spec.kind == "random"):
            if ("bots", key, part) in tuned:
                keys = [("bots", key, part), ("bots", key, "kind")]
                yield layer.blame(keys, f"a {kind} bot would ignore its {part}.", "Remove that, or change the kind.")
        for thing in layer.values.get(("bots", key, "avoids"), ()):
            if normalise(thing) not in avoidable(layer):
                mend = suggest(thing, avoidable(layer).values())
                yield layer.blame([("bots", key, "avoids")], f"{quoted(thing)} is nothing that a bot can avoid.", mend)


def _seated_bots(layer: Layer, known: Collection[str]) -> Iterator[Problem]:
    for seat in SEATS:
        name = layer.values["run", "bots", seat]
        if name not in known and layer.is_valid(("bots", normalise(name))):
            yield layer.blame([("run", "bots")], f"unknown bot {quoted(name)}.", suggest(name, known))
