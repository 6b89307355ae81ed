"""The records that kernels work on. In a set of spaces, the first index is the word."""

from typing import Annotated

import numpy as np

from sim.config.effects import CONDITIONS
from sim.config.limits import DIE_FACES, MAX_COUNT, MAX_EFFECTS, MAX_HOUSE_RULES, MAX_MARKS, MAX_TILES, MAX_TOKEN_KINDS
from sim.engine.codes import KIND_COUNT, MAX_SPACES, MOMENTS, QUARTERS, SCRIPT_COUNT, SIZE_COUNT, SLOT_COUNT
from sim.engine.compiled.bits import MAX_WORDS, WORD_BITS
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.lanes import load, store
from sim.engine.compiled.records import Array, Int8, Int16, Int32, Record, copier, copy_items

CACHED_BOARDS, MOST_CACHED_LINKS = 64, 8

_BySize = Annotated[Array, np.int64, SIZE_COUNT]
_BySeat = Annotated[Array, np.int64, 2]
_BySpace = Annotated[Array, np.int64, MAX_SPACES]
_Set = Annotated[Array, np.int64, MAX_WORDS]
_SetBySeat = Annotated[Array, np.int64, (MAX_WORDS, 2)]
_SetBySize = Annotated[Array, np.int64, (MAX_WORDS, SIZE_COUNT)]
_SetBySpace = Annotated[Array, np.int64, (MAX_WORDS, MAX_SPACES)]
_ByMark = Annotated[Array, np.int64, MAX_MARKS]
_SetByMark = Annotated[Array, np.int64, (MAX_WORDS, MAX_MARKS)]
_BySlot = Annotated[Array, np.int16, SLOT_COUNT]


class Arguments(Record):
    """Of the effects and conditions, by slot."""

    aim: _BySlot
    mark: _BySlot  # that is gained or lost
    for_enemy: _BySlot
    at_least: _BySlot
    at_most: _BySlot
    # Which fish
    whose: _BySlot
    sizes: _BySlot  # a bit for each
    kind: _BySlot
    marked: _BySlot
    area: _BySlot
    row: _BySlot
    flanked: _BySlot


class Rules(Record):
    """A config in the form that kernels read. It never changes during a game. A mask is all ones for yes, or 0."""

    words: int
    spaces: int
    width: int
    kinds: int  # of space, the boxed ones included
    token_kinds: int
    pile_size: int
    mark_kinds: int
    house_rules: int
    rules_at: Annotated[Array, np.int64, len(MOMENTS)]  # a bit for each house rule of that moment
    cycle: int  # the number of a player's turns after which the house rules repeat, or some of them
    placing: int
    opening_steps: int
    min_fish: int
    turn_limit: int
    quiet_turns: int  # past the turn limit, if there is no such rule
    backtrack: bool
    plankton_uses: Int8
    growth_is_optional: bool
    birth_anywhere: bool
    straight_wrecks: bool
    reshuffle: bool
    hook_by_choice: bool
    hooks_score: bool
    spin_any_tile: bool
    most_captures_wins: bool
    figures_return: bool
    ganging_up: bool
    pie: bool
    wrap: bool
    has_hands: bool
    has_currents: bool
    has_costs: bool
    counts_losses: bool
    has_upkeep: bool  # something is renewed as a turn begins
    has_closing: bool  # something happens as a turn ends
    are_steps_plain: bool  # no costs, no ganging up, no marks that hinder a step, and backtracking is allowed
    is_restless: bool  # the terrain can change with no decision about it
    is_calm: bool  # no rule follows a step or a list, and none at a turn's start can hurt its player
    is_nimble: int  # a mask: every size can go straight at a cost of one
    start: _BySeat
    steps: _BySeat
    goal: _BySeat
    # Sizes
    cost: _BySize
    worth: _BySize
    passes_wrecks: _BySize  # masks
    goes_straight: _BySize
    goes_diagonally: _BySize
    spared_by: Annotated[Array, np.int64, (SIZE_COUNT, SIZE_COUNT)]  # masks, by the prey's size and the hunter's
    supply: Annotated[Array, np.int16, (2, SIZE_COUNT)]
    start_size: Annotated[Array, np.int8, (2, MAX_COUNT)]
    # Marks
    makes_stuck: _ByMark  # masks
    makes_safe: _ByMark
    lasts_a_turn: _ByMark
    mark_worth: _ByMark
    # Kinds of space, tokens and house rules
    bars: Annotated[Array, np.int64, (KIND_COUNT, SIZE_COUNT)]  # masks: the size may not end a step there
    shelters: Annotated[Array, np.int64, KIND_COUNT]  # masks
    counts_as_sea: Annotated[Array, np.int64, KIND_COUNT]  # masks
    first_special_kind: int  # those before it have none of the above
    uses: Annotated[Array, np.int8, KIND_COUNT]
    pile: Annotated[Array, np.int8, MAX_TOKEN_KINDS]
    is_kept: Annotated[Array, np.int8, MAX_TOKEN_KINDS]
    script_length: Annotated[Array, np.int8, SCRIPT_COUNT]
    scripts: Annotated[Array, np.int8, (SCRIPT_COUNT, MAX_EFFECTS)]
    arguments: Arguments
    action_cost: Annotated[Array, np.int8, MAX_HOUSE_RULES]
    limited_rules: int  # a bit for each that firing uses up
    shared_rules: int  # those that it uses up for both players
    renewed_rules: int  # those that come back with each turn
    die_faces: Annotated[Array, np.int8, MAX_HOUSE_RULES]  # bit N for face N; 0 if the rule rolls no die
    # By moment and face: how many faces do just what this one does. Only the lowest of them has a count.
    faces_alike: Annotated[Array, np.int8, (len(MOMENTS), DIE_FACES + 1)]
    condition_count: Annotated[Array, np.int8, MAX_HOUSE_RULES]
    conditions: Annotated[Array, np.int8, (MAX_HOUSE_RULES, len(CONDITIONS))]
    condition_values: Annotated[Array, np.int64, (MAX_HOUSE_RULES, len(CONDITIONS))]
    # Geometry
    geometry_id: int  # the same number for all games in which the same wrecks give the same routes
    tiles: int
    tile_spaces: int
    tile_bottoms: int  # the lowest row of each tile, in the first word
    whole_board: _Set
    west_edge: _Set
    east_edge: _Set
    edge: _Set  # the spaces that lack a neighbour on some side
    home_zone: _SetBySeat
    outer_zone: _SetBySeat  # its outermost row
    row: _BySpace
    column: _BySpace
    tile_of: _BySpace
    corner: _BySpace  # by tile: its bottom left space
    turned: Annotated[Array, np.int64, (2, MAX_SPACES)]  # where a spin to the LEFT or RIGHT takes a space
    beside: Annotated[Array, np.int64, (MAX_SPACES, 4)]  # the next space in each direction, or NONE
    adjacent: _SetBySpace  # straight beside
    neighbours: Annotated[Array, np.int64, (MAX_WORDS, MAX_SPACES, SIZE_COUNT)]  # by the way that the size moves
    tile_area: _SetBySpace  # by tile
    face_offset: Annotated[Array, np.int16, (QUARTERS, MAX_SPACES)]  # from the corner, for each space of a face
    # Dealing
    shuffle: bool
    rotate: bool
    dealt: int  # the places that are dealt; any others mirror them
    boxed: int  # the tiles to deal from
    loose: int  # those of them that are not pinned
    box: Annotated[Array, np.int16, MAX_TILES]
    loose_slots: Annotated[Array, np.int16, MAX_TILES]  # where in the box they are
    turn_count: Annotated[Array, np.int8, MAX_TILES]  # by face: the quarter turns that it may get
    turns: Annotated[Array, np.int8, (MAX_TILES, QUARTERS)]
    faces: Annotated[Array, np.int8, (MAX_TILES, MAX_SPACES)]  # cells


class RouteCache(Record):
    """The routes that a board of one word had lately, since a search tries the same spins again and again."""

    wrecks: Annotated[Array, np.int64, CACHED_BOARDS]
    geometry_id: Annotated[Array, np.int64, CACHED_BOARDS]
    link_count: Annotated[Array, np.int64, CACHED_BOARDS]
    links: Annotated[Array, np.int64, (CACHED_BOARDS, MOST_CACHED_LINKS)]
    routes: Annotated[Array, np.int64, (CACHED_BOARDS, WORD_BITS)]


class Terrain(Record):
    """The board without its fish. Only a spin changes it, so a search shares it between positions."""

    link_count: int
    open_to_all: int  # in the first word
    cells: Annotated[Array, np.int8, MAX_SPACES]
    kinds: Annotated[Array, np.int64, (MAX_WORDS, KIND_COUNT)]
    closed: _SetBySize  # where a size may not end a step
    shelter: _Set
    sea: _Set  # with all that counts as sea for set-up, births and jumps
    scratch: Annotated[Array, np.int64, (3, MAX_WORDS)]
    spare_cells: Annotated[Array, np.int8, MAX_SPACES]
    routes: _SetBySpace  # where a fish gets through wrecks
    links: _SetBySpace  # the same as sets of spaces that wrecks join with each other
    route_cache: RouteCache


class State(Record):
    phase: Int32
    mover: Int32
    turn: Int32
    steps_left: Int32
    steps_taken: Int32
    banned_step: Int32  # the reverse of the last step, where backtracking is forbidden
    quiet_turns: Int32
    pile_size: Int32
    # What is being resolved
    arrival: Int16  # where "the fish" is now; NONE if there is none, or once it is hooked
    tile: Int16  # NONE for the whole board
    script: Int8
    next_effect: Int8
    moment: Int8  # the house rules that are still to be judged, or NONE
    next_rule: Int8
    stepped_size: Int8
    has_captured: bool
    claimants: Int8  # a bit for each seat that has won by a rule
    is_swapped: bool
    winner: Int8
    reason: Int8
    steps_owed: Annotated[Array, np.int16, 2]
    captures: Annotated[Array, np.int16, 2]
    school: Annotated[Array, np.int16, 2]  # fish on the board
    held: Annotated[Array, np.int16, 2]  # tokens in hand
    draws: Annotated[Array, np.int32, 2]
    on_board: Annotated[Array, np.int16, (2, SIZE_COUNT)]
    supply: Annotated[Array, np.int16, (2, SIZE_COUNT)]
    pile: Annotated[Array, np.int8, MAX_TOKEN_KINDS]
    hands: Annotated[Array, np.int8, (2, MAX_TOKEN_KINDS)]
    victim_size: Int8  # of the last capture
    victim_marks: Int8  # a bit for each
    die: Int8  # the face that this moment has rolled, or 0
    lost: Annotated[Array, np.int16, 2]  # fish, in the opponent's last turn; counted only if a rule asks
    used_rules: Annotated[Array, np.int32, 2]  # a bit for each house rule that a seat has used up
    # Sets of spaces. They come last, for copy_state.
    owned: _SetBySeat
    sized: _SetBySize
    used: _SetBySeat  # the spaces that a seat has used up
    choices: _Set  # those that a waiting decision may pick
    # These hold nothing of use in a game without marks.
    marked: _SetByMark
    expiring: _SetByMark  # those that go when this turn ends


_copy_all_but_sets = copier(State, up_to="owned")


@inline
def _copy_word(target: State, source: State, word: int) -> None:
    for seat in range(2):
        target.owned[word, seat], target.used[word, seat] = source.owned[word, seat], source.used[word, seat]
    for size in range(SIZE_COUNT):
        target.sized[word, size] = source.sized[word, size]
    target.choices[word] = source.choices[word]


@inline
def copy_state(rules: Rules, target: State, source: State) -> None:
    """Copy only the words that this board uses."""
    _copy_all_but_sets(target, source)
    _copy_word(target, source, 0)
    for word in range(1, rules.words):
        _copy_word(target, source, word)
    if rules.mark_kinds:
        for word in range(rules.words):
            store(load(source.marked, word), target.marked, word)
            store(load(source.expiring, word), target.expiring, word)


@kernel
def copy_terrain(rules: Rules, target: Terrain, source: Terrain) -> None:
    target.link_count, target.open_to_all = source.link_count, source.open_to_all
    copy_items(target.cells, source.cells, rules.spaces)
    for word in range(rules.words):
        copy_items(target.kinds[word], source.kinds[word], KIND_COUNT)
        copy_items(target.closed[word], source.closed[word], SIZE_COUNT)
        copy_items(target.routes[word], source.routes[word], rules.spaces)
        copy_items(target.links[word], source.links[word], source.link_count)
        target.shelter[word], target.sea[word] = source.shelter[word], source.sea[word]
