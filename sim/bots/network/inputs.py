"""What the network is told about a position: rows of four counts, and the name of each.

No input names a square, so they serve every board. Networks keep their weights by name, so one network can play
variants that have different inputs. Stored runs depend on what each name means: add inputs, and never change one.
"""

import itertools
from collections.abc import Iterator, Sequence

from sim.config import Config
from sim.config.effects import EFFECTS
from sim.config.limits import MAX_HOUSE_RULES, MAX_MARKS, MAX_SPACE_KINDS, MAX_TOKEN_KINDS
from sim.config.model import SIZES, EffectCall
from sim.config.possibilities import asked_about, effect_lists
from sim.engine.codes import DECISIONS, DRAW, ROLL
from sim.engine.notation import token_names

LANES = 4
HORIZONS = ("now", "in a turn", "in over a turn", "in two turns")
NEAR_HORIZONS = 2
_SMALL_BOARD = 49  # spaces
KIND_ROWS, TOKEN_ROWS = MAX_SPACE_KINDS // LANES, MAX_TOKEN_KINDS // LANES
_WAITS = DECISIONS[DRAW:ROLL]
RULE_ROWS = MAX_HOUSE_RULES // LANES
PICKING = tuple(name for name, effect in EFFECTS.items() if "whose" in effect.arguments)


def _first_rows(*lengths: int) -> list[int]:
    return [0, *itertools.accumulate(lengths)]


# For each side, the mover's first.
PREY, MEALS, SPACES, INVENTED, FISH, SUPPLY, RACE, ROOM, SAFE_MEALS, HUNTERS, SAFE_HUNTERS, *_MORE = _first_rows(
    *[len(HORIZONS)] * 3, len(HORIZONS) * KIND_ROWS, *[1] * 12, KIND_ROWS, TOKEN_ROWS
)
STANDS, FOOD, TURNS, DRAWERS, BY_SURPRISES, STANDS_INVENTED, HAND, SIDE_ROWS = _MORE
# For the position as a whole.
PILE, PROGRESS, CLOCK, WAITING, THE_FISH, ON_ITS_TILE, PLAIN_ROWS = (
    2 * SIDE_ROWS + row for row in _first_rows(TOKEN_ROWS, 1, 1, len(_WAITS) // LANES, 1, 1)
)
# Only a game with marks, a die or the like has these, and no other spends time on them. Again for each side first.
MARKED, MARKED_PREY, EXPIRING, USED_RULES, MATCHES, LOST, COMPOSED_SIDE_ROWS = _first_rows(
    MAX_MARKS, len(HORIZONS), 1, RULE_ROWS, RULE_ROWS, 1
)
DIE, PICKS, PICKING_FOR, ROWS = (
    PLAIN_ROWS + 2 * COMPOSED_SIDE_ROWS + row for row in _first_rows(1, 1, -(-len(PICKING) // LANES))
)
PLAIN_INPUTS = PLAIN_ROWS * LANES
MAX_INPUTS = ROWS * LANES

Named = Iterator[tuple[int, str]]


def input_names(config: Config) -> dict[str, int]:
    """The inputs that can matter in this variant, each with its place among the rows' counts."""
    named = (
        *_for_both_sides(0, SIDE_ROWS, list(_of_a_side(config))),
        *_of_the_position(config),
        *_for_both_sides(PLAIN_ROWS, COMPOSED_SIDE_ROWS, list(_composed_of_a_side(config))),
        *_composed_of_the_position(config),
    )
    return {name: place for place, name in named}


def _for_both_sides(first_row: int, side_rows: int, of_one: Sequence[tuple[int, str]]) -> Named:
    for side, whose in enumerate(("own", "enemy")):
        yield from (((first_row + side * side_rows) * LANES + place, f"{whose} {name}") for place, name in of_one)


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
    asks_far_row = any("far_row" in rule.conditions for rule in config.house_rules.values())
    far_row = _if(asks_far_row or "far" in asked_about(config).rows, "far row")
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


def _composed_of_a_side(config: Config) -> Named:
    marks, rules = config.marks, config.house_rules.items()
    for number, mark in enumerate(marks):
        yield from _row(MARKED + number, f"fish marked {mark}", config.sizes_in_use)
    for number, horizon in enumerate(HORIZONS):
        yield from _row(MARKED_PREY + number, f"marked prey {horizon}", list(marks))
    yield from _row(EXPIRING, "marks about to go", [_if(mark.lasts == "turn", name) for name, mark in marks.items()])
    yield from _row(USED_RULES, "used up", [_if(rule.uses != "unlimited", name) for name, rule in rules])
    yield from _row(MATCHES, "fish counted for", [_if("count" in rule.conditions, name) for name, rule in rules])
    yield from _row(LOST, "lately", [_if(any("lost" in rule.conditions for _, rule in rules), "fish lost")])


def _composed_of_the_position(config: Config) -> Named:
    calls = (EffectCall.of(entry) for _, effects in effect_lists(config) for entry in effects)
    picking = {call.name for call in calls if call.which and not call.all}
    yield from _row(DIE, "die", ("to be rolled", "face") if config.has_die else ())
    yield from _row(PICKS, "to pick from", ("own", "enemy") if picking else ())
    yield from _row(PICKING_FOR, "picking for", [_if(name in picking, name) for name in PICKING])
