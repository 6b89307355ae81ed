"""Whether a player's starting fish can move at all."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from sim.config.dealing import Dealing, sea_symbols
from sim.config.effects import Trait, effect_of, traits_of
from sim.config.limits import MAX_STEPS
from sim.config.model import SIZES, Config, EffectCall
from sim.config.possibilities import step_ends
from sim.config.schema.catalogue import Key
from sim.config.spelling import normalise
from sim.config.tiling import board_rows, parse_layout

_DEALS_TRIED = 100


class Stuck(NamedTuple):
    cause: str
    mend: str
    keys: list[Key]  # those that may be to blame


def why_stuck(config: Config, seat: int) -> Stuck | None:
    """The reason, if the seat can never take a first step."""
    stepless = {effect for rule in config.house_rules.values() if rule.when != "step" for effect in rule.do}
    if config.actions or any(
        effect_of(each).asks or effect_of(each).changes_terrain or EffectCall.of(each).which for each in stepless
    ):
        return None  # the position changes without a step, and may open up
    steps = max(config.turn.steps[seat], 0 if seat else config.turn.opening_steps or 0)
    steps = MAX_STEPS if traits_of(stepless) & Trait.ADDS_STEP else steps
    starting = [size for size in SIZES if size in config.fish.starting_sizes(seat)]
    sizes = [size for size in starting if config.sizes[size].cost <= steps]
    if not sizes:
        costs = ", ".join(f"sizes.{size}.cost is {config.sizes[size].cost}" for size in starting)
        keys: list[Key] = [("turn", "steps"), *(("sizes", size, "cost") for size in starting)]
        return Stuck(f"a turn has {steps} step(s), but {costs}", "Lower the cost, or raise turn.steps.", keys)
    if any(_has_step(config, rows[::-1] if seat == 0 else rows, seat, sizes) for rows in _boards(config)):
        return None
    mend = "Open a way out: see the tiles, open_to under spaces, and moves and wrecks under sizes."
    keys = [
        ("board", "tiles"),
        ("board", "layout"),
        *(("spaces", normalise(name), "open_to") for name in config.all_spaces),
    ]
    keys += [("sizes", size, part) for size in sizes for part in ("moves", "wrecks")]
    return Stuck("in every deal tried, the starting fish are walled in", mend, keys)


def _boards(config: Config) -> Iterator[tuple[str, ...]]:
    dealing = Dealing(config.board)
    as_listed = [each._replace(degrees=dealing.turns(each)[0]) for each in dealing.box[: dealing.places]]
    yield board_rows(config.board, dealing.complete(as_listed))  # enough for nearly every config
    for deal in dealing.every(_DEALS_TRIED) or dealing.sample(_DEALS_TRIED, 0):
        yield board_rows(config.board, parse_layout(deal))


def _has_step(config: Config, rows: tuple[str, ...], seat: int, sizes: list[str]) -> bool:
    zone = product(range(config.fish.home_rows), range(config.board.width))
    home = {(row, column) for row, column in zone if rows[row][column] in sea_symbols(config)}
    friends = home if len(home) <= config.fish.start[seat] else set()
    return any(step_ends(config, rows, start, size) - friends for size, start in product(sizes, home))
