"""Dealing the tiles and starting a game."""

import numpy as np

from sim.engine.board import chart_routes
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import entry
from sim.engine.compiled.records import Array, clear
from sim.engine.compiled.streams import Stream, below, open_stream
from sim.engine.effects import refill_pile
from sim.engine.state import FIRST, NONE, QUARTERS, SECOND, SECOND_THEN_FIRST, SET_UP, Position, Rules


@entry
def deal_tiles(rules: Rules, stream: Stream, key: np.uint64, game: int, box: Array) -> None:
    """Leave a game's deal at the front of `box`, top row first, and the spare tiles behind it."""
    open_stream(stream, key, game)
    for place in range(rules.boxed):
        box[place] = rules.box[place]
    for place in range(rules.tiles):
        if rules.shuffle:
            other = place + below(stream, rules.boxed - place)
            box[place], box[other] = box[other], box[place]
        if rules.rotate:
            box[place] += below(stream, QUARTERS)


@entry
def start_game(rules: Rules, position: Position, deal: Array) -> None:
    state, chart = position.state, position.chart
    clear(chart.terrain)
    for place in range(rules.tiles):
        face, quarters = divmod(deal[place], QUARTERS)
        for index in range(rules.tile_spaces):
            word, bit = locate(rules.corner[place] + rules.face_offset[quarters, index])
            chart.terrain.spaces[rules.faces[face, index], word] |= bit
    chart_routes(rules, chart)

    clear(state)
    state.phase = SET_UP
    state.mover = SECOND if rules.placing == SECOND_THEN_FIRST else FIRST
    state.banned_step = state.arrival = state.token = NONE
    for seat in range(2):
        for size in range(3):
            state.supply[seat, size] = rules.supply[seat, size]
    refill_pile(rules, state)
