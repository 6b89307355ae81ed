"""The records that kernels work on, and the codes in them. Run folders store these codes, so only add to them."""

from typing import Annotated

import numpy as np

from sim.config.limits import MAX_COUNT, MAX_EFFECTS, MAX_TILES, MAX_TOKEN_KINDS
from sim.config.model import SEATS, SPACES
from sim.engine.compiled.bits import MAX_SPACES, MAX_WORDS
from sim.engine.compiled.jit import inline
from sim.engine.compiled.records import Array, Int32, Record, copier

WINNERS = (*SEATS, "draw")
FIRST, SECOND, NEITHER = range(3)

SIZES = ("small", "medium", "big")
SMALL, MEDIUM, BIG = range(3)

REASONS = ("captures", "wipeout", "both", "turn_limit")
BY_CAPTURES, BY_WIPEOUT, BY_BOTH, BY_TURN_LIMIT = range(4)

SPACE_KINDS = tuple(SPACES.values())
SEA, WRECK, NURSERY, PLANKTON, SURPRISE = map(SPACE_KINDS.index, ("sea", "wreck", "birth", "plankton", "surprise"))

# What a game waits for. RESOLVE and RESUME occur only inside `play`: go on with the token, or with the turn.
SET_UP, STEP, DRAW, BIRTH, HOOK, SPIN, OVER, RESOLVE, RESUME = range(9)
DECISIONS = ("set_up", "step", "draw", "birth", "hook", "spin")

PLACINGS = ("first_then_second", "second_then_first", "alternate")
FIRST_THEN_SECOND, SECOND_THEN_FIRST, ALTERNATE = range(3)

NONE = -1  # no space, token or action

# An action is a space (place, hook), a token's index (draw), tile * 2 + LEFT or RIGHT (spin),
# or origin << SPACE_BITS | target (step).
LEFT, RIGHT = range(2)
SPACE_BITS = 10
SPACE_MASK = (1 << SPACE_BITS) - 1
MAX_ACTIONS = MAX_COUNT * (MAX_SPACES + 4 + 4)  # small fish may reach any space, the others four

# In a deal, each place holds its face's index * QUARTERS + its clockwise quarter turns.
QUARTERS = 4


class Rules(Record):
    """A config in the form that kernels read. It never changes during a game."""

    words: int
    spaces: int
    tiles: int
    tile_spaces: int
    boxed: int  # the tiles to deal from: the layout's and the spare ones
    shuffle: bool
    rotate: bool
    backtrack: bool
    plankton_once: bool
    birth_anywhere: bool
    straight_wrecks: bool
    reshuffle: bool
    hook_by_choice: bool
    hooks_score: bool
    spin_any_tile: bool
    most_captures_wins: bool
    placing: int
    opening_steps: int
    min_fish: int
    turn_limit: int
    token_kinds: int
    pile_size: int
    start: Annotated[Array, np.int64, 2]
    steps: Annotated[Array, np.int64, 2]
    goal: Annotated[Array, np.int64, 2]
    supply: Annotated[Array, np.int16, (2, 3)]
    pile: Annotated[Array, np.int8, MAX_TOKEN_KINDS]
    effect_count: Annotated[Array, np.int8, MAX_TOKEN_KINDS]
    effects: Annotated[Array, np.int8, (MAX_TOKEN_KINDS, MAX_EFFECTS)]
    home_row: Annotated[Array, np.int64, (2, MAX_WORDS)]
    row: Annotated[Array, np.int64, MAX_SPACES]
    column: Annotated[Array, np.int64, MAX_SPACES]
    tile_of: Annotated[Array, np.int64, MAX_SPACES]
    corner: Annotated[Array, np.int64, MAX_SPACES]  # by tile: its bottom left space
    turned: Annotated[Array, np.int64, (2, MAX_SPACES)]  # where a spin to the LEFT or RIGHT takes a space
    beside: Annotated[Array, np.int64, (MAX_SPACES, 4)]  # the next space in each direction, or NONE
    adjacent: Annotated[Array, np.int64, (MAX_WORDS, MAX_SPACES)]
    tile_area: Annotated[Array, np.int64, (MAX_WORDS, MAX_SPACES)]
    box: Annotated[Array, np.int16, MAX_TILES]
    face_offset: Annotated[Array, np.int16, (QUARTERS, MAX_SPACES)]  # from the corner, for each space of a face
    faces: Annotated[Array, np.int8, (MAX_TILES, MAX_SPACES)]


class Terrain(Record):
    spaces: Annotated[Array, np.int64, (len(SPACE_KINDS), MAX_WORDS)]


class Chart(Record):
    """The board without its fish. Only a spin changes it, so a search shares it between positions."""

    terrain: Terrain
    scratch: Annotated[Array, np.int64, (3, MAX_WORDS)]
    routes: Annotated[Array, np.int64, (MAX_WORDS, MAX_SPACES)]  # where a small fish gets in one step


class State(Record):
    phase: int
    mover: int
    turn: int
    steps_left: int
    steps_taken: int
    banned_step: int  # the reverse of the last step, where backtracking is forbidden
    arrival: int  # where the fish that stepped last is now; NONE once it is hooked
    tile: int  # the tile of that step's effect; NONE for a birth anywhere
    token: int  # the token being resolved, or NONE
    next_effect: int
    hooked_seat: int
    pile_size: int
    winner: int
    reason: int
    captures: Annotated[Array, np.int16, 2]
    school: Annotated[Array, np.int16, 2]  # fish on the board
    on_board: Annotated[Array, np.int16, (2, 3)]
    supply: Annotated[Array, np.int16, (2, 3)]
    pile: Annotated[Array, np.int8, MAX_TOKEN_KINDS]
    # What has happened so far.
    draws: Annotated[Array, np.int32, 2]
    births: Int32
    growths: Int32
    pile_emptied: bool
    big_fish: bool
    # Sets of spaces. They come last, for copy_state.
    owned: Annotated[Array, np.int64, (2, MAX_WORDS)]
    sized: Annotated[Array, np.int64, (3, MAX_WORDS)]
    fed: Annotated[Array, np.int64, (2, MAX_WORDS)]  # plankton that a seat has used up


class Position(Record):
    """A whole game in progress."""

    state: State
    chart: Chart


copy_terrain = copier(Terrain)
_copy_all_but_sets = copier(State, up_to="owned")


@inline
def copy_state(rules: Rules, target: State, source: State) -> None:
    """Copy only the words that this board uses."""
    _copy_all_but_sets(target, source)
    for word in range(rules.words):
        for seat in range(2):
            target.owned[seat, word], target.fed[seat, word] = source.owned[seat, word], source.fed[seat, word]
        for size in range(3):
            target.sized[size, word] = source.sized[size, word]
