"""Dealing the tiles, starting a game and what chance decides in it."""

import numpy as np

from sim.config.limits import DIE_FACES
from sim.engine.board import lay, update_terrain
from sim.engine.codes import (
    DRAW,
    FIRST,
    KIND_COUNT,
    NONE,
    QUARTERS,
    ROLL,
    SECOND,
    SECOND_THEN_FIRST,
    SET_UP,
    SIZE_COUNT,
)
from sim.engine.compiled.jit import entry, inline
from sim.engine.compiled.records import Array, clear
from sim.engine.compiled.streams import Stream, below, open_stream
from sim.engine.effects import refill_pile
from sim.engine.play import offer_home
from sim.engine.state import Rules, State, Terrain

_HALF_TURN = 2


@entry
def deal_tiles(rules: Rules, stream: Stream, key: np.uint64, game: int, box: Array) -> None:
    """Leave a game's deal at the front of `box`, top row first."""
    open_stream(stream, key, game)
    for place in range(rules.boxed):
        box[place] = rules.box[place]
    taken = 0
    for place in range(rules.dealt):
        if rules.shuffle and taken < rules.loose and rules.loose_slots[taken] == place:
            other = rules.loose_slots[taken + below(stream, rules.loose - taken)]
            box[place], box[other] = box[other], box[place]
            taken += 1
        if rules.rotate:
            face = box[place] // QUARTERS
            box[place] = face * QUARTERS + rules.turns[face, below(stream, rules.turn_count[face])]
    mirrored = rules.tiles - rules.dealt
    for place in range(mirrored):
        box[mirrored + place] = box[place]
    for place in range(mirrored):
        box[mirrored - 1 - place] = box[mirrored + place] ^ _HALF_TURN


@entry
def start_game(rules: Rules, state: State, terrain: Terrain, deal: Array) -> None:
    for word in range(rules.words):
        for kind in range(KIND_COUNT):
            terrain.kinds[word, kind] = 0
    for place in range(rules.tiles):
        face, quarters = divmod(deal[place], QUARTERS)
        for index in range(rules.tile_spaces):
            lay(terrain, rules.corner[place] + rules.face_offset[quarters, index], rules.faces[face, index], quarters)
    update_terrain(rules, terrain)

    clear(state)
    state.phase = SET_UP
    state.mover = SECOND if rules.placing == SECOND_THEN_FIRST else FIRST
    state.banned_step = state.arrival = state.script = NONE
    for seat in range(2):
        for size in range(SIZE_COUNT):
            state.supply[seat, size] = rules.supply[seat, size]
    refill_pile(rules, state)
    offer_home(rules, state, terrain)


@inline
def is_chance(state: State) -> bool:
    return state.phase == DRAW or state.phase == ROLL


@inline
def chance_action(stream: Stream, state: State) -> int:
    """Each token in the pile, or each face of the die, is equally likely."""
    if state.phase == ROLL:
        return 1 + below(stream, DIE_FACES)
    token, ticket = 0, below(stream, state.pile_size)
    while ticket >= state.pile[token]:
        ticket -= state.pile[token]
        token += 1
    return token
