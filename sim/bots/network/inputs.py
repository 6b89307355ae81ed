"""What the network is told about a position: rows of four counts, and the name of each.

No input names a square, so they serve every board. Networks keep their weights by name, so one network can play
variants that have different inputs. Stored runs depend on what each name means: add inputs, and never change one.
"""

import itertools
from collections.abc import Iterator, Sequence

from sim.config import Config
from sim.config.limits import MAX_SPACE_KINDS, MAX_TOKEN_KINDS
from sim.config.model import SIZES
from sim.engine.codes import DECISIONS, DRAW
from sim.engine.notation import token_names

LANES = 4
HORIZONS = ("now", "in a turn", "in over a turn", "in two turns")
NEAR_HORIZONS = 2
_SMALL_BOARD = 49  # spaces
KIND_ROWS, TOKEN_ROWS = MAX_SPACE_KINDS // LANES, MAX_TOKEN_KINDS // LANES
_WAITS = DECISIONS[DRAW:]


def _first_rows(*lengths: int) -> list[int]:
    return [0, *itertools.accumulate(lengths)]


# For each side, the mover's first.
PREY, MEALS, SPACES, INVENTED, FISH, SUPPLY, RACE, ROOM, SAFE_MEALS, HUNTERS, SAFE_HUNTERS, *_MORE = _first_rows(
    *[len(HORIZONS)] * 3, len(HORIZONS) * KIND_ROWS, *[1] * 12, KIND_ROWS, TOKEN_ROWS
)
STANDS, FOOD, TURNS, DRAWERS, BY_SURPRISES, STANDS_INVENTED, HAND, SIDE_ROWS = _MORE
# For the position as a whole.
PILE, PROGRESS, CLOCK, WAITING, THE_FISH, ON_ITS_TILE, ROWS = (
    2 * SIDE_ROWS + row for row in _first_rows(TOKEN_ROWS, 1, 1, len(_WAITS) // LANES, 1, 1)
)
MAX_INPUTS = ROWS * LANES

Named = Iterator[tuple[int, str]]


def input_names(config: Config) -> dict[str, int]:
    """The inputs that can matter in this variant, each with its place among the rows' counts."""
    sides = (
        (side * SIDE_ROWS * LANES + place, f"{whose} {name}")
        for side, whose in enumerate(("own", "enemy"))
        for place, name in _of_a_side(config)
    )
    return {name: place for place, name in (*sides, *_of_the_position(config))}


def learned_inputs(config: Config) -> dict[str, int]:
    """Those that training uses. On a small board, looking beyond a turn costs a third of the time and gains nothing."""
    is_small = config.board.width * config.board.height <= _SMALL_BOARD
    return {name: place for name, place in input_names(config).items() if not (is_small and is_far(name))}


def is_far(name: str) -> bool:
    return any(f" {horizon}: " in name for horizon in HORIZONS[NEAR_HORIZONS:])


def _row(row: int, title: str, lanes: Sequence[str | None]) -> Named:
    """None stands for a lane that is of no use here. More than four lanes go on in the next rows."""
    return ((row * LANES + lane, f"{title}: {name}") for lane, name in enumerate(lanes) if name)


def _if(condition: object, name: str) -> str | None:
    return name if condition else None


def _of_a_side(config: Config) -> Named:
    sizes, growing = config.sizes_in_use, config.sizes_in_use[:-1]
    invented = [name if space.open_to else None for name, space in config.spaces.items()]
    far_row = _if(any("far_row" in rule.conditions for rule in config.house_rules.values()), "far row")
    for number, horizon in enumerate(HORIZONS):
        yield from _row(PREY + number, f"prey {horizon}", sizes)
        yield from _row(MEALS + number, f"meals {horizon}", growing)
        yield from _row(SPACES + number, f"spaces {horizon}", ("birth", "surprise", "any", far_row))
        yield from _row(INVENTED + number * KIND_ROWS, f"invented spaces {horizon}", invented)
    for row, title in ((FISH, "fish"), (SUPPLY, "supply"), (ROOM, "safe room"), (HUNTERS, "hunters")):
        yield from _row(row, title, sizes)
    yield from _row(SAFE_HUNTERS, "safe hunters", sizes)
    yield from _row(DRAWERS, "surprises with a step to spare", sizes)
    yield from _row(BY_SURPRISES, "enemies on the tile of a surprise", sizes)
    yield from _row(SAFE_MEALS, "safe meals to", (None, *sizes[1:]))
    yield from _row(RACE, "race", ("near the goal", "lead", "near a wipeout", "fish"))
    yield from _row(STANDS, "stands on", ("birth", "surprise", "plankton", far_row))
    yield from _row(STANDS_INVENTED, "stands on invented", invented)
    yield from _row(FOOD, "food", ("left", "contested", "spaces held", _if(config.rules.ganging_up, "beside enemies")))
    has_rules = config.house_rules
    yield from _row(TURNS, "turns", ("steps", _if(config.is_invented, "steps owed"), _if(has_rules, "cycle"), None))
    kept = config.rules.kept_tokens
    yield from _row(HAND, "hand", [_if(name in kept, name) for name in token_names(config)])


def _of_the_position(config: Config) -> Named:
    yield from _row(PILE, "pile", token_names(config))
    quiet = _if(config.win.quiet_turns, "near the quiet limit")
    yield from _row(PROGRESS, "progress", ("steps left", "tokens", "near the turn limit", quiet))
    has_rules, pie = config.house_rules, _if(config.turn.pie, "pie to come")
    yield from _row(CLOCK, "clock", ("set-up", pie, _if(has_rules, "turn"), _if(has_rules, "seat")))
    yield from _row(WAITING, "waiting for", _WAITS if config.is_invented else _WAITS[:LANES])
    yield from _row(THE_FISH, "the fish", SIZES[: len(config.sizes_in_use)])
    yield from _row(ON_ITS_TILE, "enemies on its tile", config.sizes_in_use)
