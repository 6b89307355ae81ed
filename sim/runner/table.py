"""The compiled loop that plays games and tallies them."""

from typing import Annotated

import numpy as np

from sim.bots.choose import choose
from sim.config.limits import MAX_TILES
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import entry, inline, splice
from sim.engine.compiled.records import Array, Int8, Int16, Int32, Record, clear
from sim.engine.compiled.streams import Stream, below, open_stream
from sim.engine.deal import deal_tiles, start_game
from sim.engine.play import play
from sim.engine.state import (
    DRAW,
    FIRST,
    NEITHER,
    NONE,
    OVER,
    SECOND,
    SPACE_BITS,
    SPACE_MASK,
    STEP,
    Position,
    Rules,
    State,
)

# Why play_games returned.
FINISHED, PAUSED, WAITING_FOR_PLUGIN = range(3)

COMEBACK_DEFICIT = 2
# Compiled code ignores Ctrl-C, so the loop pauses after this many nodes times words: a few hundredths of a second.
_WORK_PER_CALL = 400_000


class Tally(Record):
    """One game's row. Its fields are the stored columns."""

    winner: Int8
    reason: Int8
    turns: Int16
    actions: Int32
    first_captures: Int16
    second_captures: Int16
    first_to_capture: Int8
    comeback: Int8
    lead_changes: Int16
    steps: Int32
    step_options: int
    tokens_drawn: Int32
    pile_emptied: Int8
    births: Int32
    growths: Int32
    wreck_passes: Int32
    big_fish: Int8


class Event(Record):
    """One action of a traced game, and the score after it."""

    game: Int32
    action: Int32
    turn: Int16
    first_captures: Int16
    second_captures: Int16
    phase: Int8
    seat: Int8


class Table(Record):
    """Where a chunk's games are played, one after another. It holds all that is needed to go on after a pause."""

    first_game: int
    finished: int
    in_play: bool
    given_deals: bool  # the deals are filled in already, and are not to be drawn
    traced_below: int  # games with lower numbers leave events
    events: int
    plugin_action: int  # the answer to WAITING_FOR_PLUGIN, or NONE
    plugin_options: int
    leader: int
    is_plugin: Annotated[Array, np.int8, 2]
    was_far_behind: Annotated[Array, np.int8, 2]
    deal_key: np.uint64
    draw_key: np.uint64
    bot_keys: Annotated[Array, np.uint64, 2]
    deal_stream: Stream
    draw_stream: Stream
    box: Annotated[Array, np.int16, MAX_TILES]
    position: Position


@splice
def _open_game(rules: Rules, table: Table, brains: Array, tally: Tally, deal: Array) -> None:
    game = table.first_game + table.finished
    if not table.given_deals:
        deal_tiles(rules, table.deal_stream, table.deal_key, game, table.box[:])
        for place in range(rules.tiles):
            deal[place] = table.box[place]
    start_game(rules, table.position, deal)
    open_stream(table.draw_stream, table.draw_key, game)
    for seat in range(2):
        open_stream(brains[seat].stream, table.bot_keys[seat], game)
        table.was_far_behind[seat] = False
    clear(tally)
    tally.first_to_capture = table.leader = NEITHER
    table.in_play = True


@inline
def _draw_token(table: Table, state: State) -> int:
    token, ticket = 0, below(table.draw_stream, state.pile_size)
    while ticket >= state.pile[token]:
        ticket -= state.pile[token]
        token += 1
    return token


@inline
def _tally_step(rules: Rules, tally: Tally, action: int, options: int) -> None:
    word, bit = locate(action & SPACE_MASK)
    tally.steps += 1
    tally.step_options += options
    tally.wreck_passes += not rules.adjacent[word, action >> SPACE_BITS] & bit


@inline
def _tally_lead(table: Table, tally: Tally, lead: int) -> None:
    leader = FIRST if lead > 0 else SECOND
    if table.leader == NEITHER:
        tally.first_to_capture = leader
    elif table.leader != leader:
        tally.lead_changes += 1
    table.leader = leader
    table.was_far_behind[1 - leader] |= abs(lead) >= COMEBACK_DEFICIT


@inline
def _close_game(table: Table, tally: Tally, state: State) -> None:
    tally.winner, tally.reason, tally.turns = state.winner, state.reason, state.turn
    tally.first_captures, tally.second_captures = state.captures[FIRST], state.captures[SECOND]
    tally.comeback = state.winner != NEITHER and table.was_far_behind[state.winner]
    tally.tokens_drawn = state.draws[FIRST] + state.draws[SECOND]
    tally.pile_emptied, tally.big_fish = state.pile_emptied, state.big_fish
    tally.births, tally.growths = state.births, state.growths
    table.finished += 1
    table.in_play = False


@entry
def play_games(
    rules: Rules, table: Table, brains: Array, frames: Array, tallies: Array, deals: Array, events: Array
) -> int:
    """Play on until every tally is filled, a plugin must decide, `events` is full or it is time for a pause."""
    state, chart = table.position.state, table.position.chart
    work = 0
    while table.finished < len(tallies):
        tally = tallies[table.finished]
        if not table.in_play:
            _open_game(rules, table, brains, tally, deals[table.finished])
        game = table.first_game + table.finished
        while state.phase != OVER:
            if work > _WORK_PER_CALL or table.events == len(events):
                return PAUSED
            phase, seat, turn = state.phase, state.mover, state.turn
            options, score = 0, state.captures[FIRST] - state.captures[SECOND]
            if phase == DRAW:
                action = _draw_token(table, state)
            elif table.is_plugin[seat]:
                if table.plugin_action == NONE:
                    return WAITING_FOR_PLUGIN
                action, options, table.plugin_action = table.plugin_action, table.plugin_options, NONE
            else:
                action, options = choose(rules, brains[seat], frames, state, chart)
                work += (brains[seat].node_budget - brains[seat].nodes_left) * rules.words
            play(rules, state, chart, action)
            work += rules.words

            tally.actions += 1
            if phase == STEP:
                _tally_step(rules, tally, action, options)
            lead = state.captures[FIRST] - state.captures[SECOND]
            if lead != score and lead:
                _tally_lead(table, tally, lead)
            if game < table.traced_below:
                event = events[table.events]
                event.game, event.action, event.turn, event.phase, event.seat = game, action, turn, phase, seat
                event.first_captures, event.second_captures = state.captures[FIRST], state.captures[SECOND]
                table.events += 1
        _close_game(table, tally, state)
    return FINISHED
