"""The compiled loop that plays games."""

from typing import Annotated

import numpy as np

from sim.bots.network.inference import cached_value
from sim.bots.network.weights import MEMBERS
from sim.bots.search.choose import choose
from sim.config.limits import MAX_TILES
from sim.engine.codes import FIRST, NONE, OVER, SECOND, STEP
from sim.engine.compiled.jit import entry, splice
from sim.engine.compiled.records import Array, Int8, Int16, Int32, Record
from sim.engine.compiled.streams import Stream, open_stream
from sim.engine.deal import chance_action, deal_tiles, is_chance, start_game
from sim.engine.play import play_here
from sim.engine.state import Rules, State, Terrain
from sim.runner.tally import Scorer, close_tally, open_tally, tally_action
from sim.runner.win_chances import ChanceTracker, close_chances, note_decision, note_value, open_chances

# Why play_games returned.
FINISHED, PAUSED, WAITING_FOR_PLUGIN = range(3)

# Compiled code ignores Ctrl-C, so the loop pauses after this many nodes times words: a few hundredths of a second.
_WORK_PER_CALL = 400_000


class TracedAction(Record):
    """One action of a traced game, and the score after it."""

    game: Int32
    action: Int32
    turn: Int16
    first_captures: Int16
    second_captures: Int16
    phase: Int8
    seat: Int8


class GameLoop(Record):
    """Where a chunk's games are played, one after another. It holds all that is needed to go on after a pause."""

    first_game: int
    finished: int
    in_play: bool
    given_deals: bool  # the deals are filled in already, and are not to be drawn
    traced_below: int  # games with lower numbers leave a trace
    traced: int  # the actions that are in the trace
    plugin_action: int  # the answer to WAITING_FOR_PLUGIN, or NONE
    plugin_options: int
    deal_cycle: int  # how many given deals take turns; 1 for random ones
    deal_held: int  # see Held
    draws_held: int
    reader: int  # a seat with a learned bot, or NONE
    is_learned: Annotated[Array, np.int8, 2]
    seated: Annotated[Array, np.int64, 2]  # the member in each seat
    is_plugin: Annotated[Array, np.int8, 2]
    deal_key: np.uint64
    draw_key: np.uint64
    bot_keys: Annotated[Array, np.uint64, 2]
    deal_stream: Stream
    draw_stream: Stream
    second_draw_stream: Stream  # where draws are held, each seat keeps its own luck whoever draws first
    box: Annotated[Array, np.int16, MAX_TILES]
    scorer: Scorer
    chances: ChanceTracker
    state: State
    terrain: Terrain


@splice
def _open_game(rules: Rules, table: GameLoop, searchers: Array, deal: Array) -> None:
    game = table.first_game + table.finished
    if not table.given_deals:
        deal_tiles(rules, table.deal_stream, table.deal_key, game // max(table.deal_held, 1), table.box[:])
        for place in range(rules.tiles):
            deal[place] = table.box[place]
    start_game(rules, table.state, table.terrain, deal)
    luck = game // max(table.draws_held, 1)
    open_stream(table.draw_stream, table.draw_key, luck)
    open_stream(table.second_draw_stream, ~table.draw_key, luck)
    # Every pair of members in turn, and a given deal meets one pair after another.
    pairing = game // table.deal_cycle + game % table.deal_cycle
    first = pairing % MEMBERS
    second = (first + 1 + pairing // MEMBERS % (MEMBERS - 1)) % MEMBERS
    table.seated[FIRST], table.seated[SECOND] = first * table.is_learned[FIRST], second * table.is_learned[SECOND]
    for seat in range(2):
        open_stream(searchers[seat, table.seated[seat]].stream, table.bot_keys[seat], game)
    open_chances(table.chances)
    table.in_play = True


@entry
def play_games(
    rules: Rules,
    table: GameLoop,
    searchers: Array,
    frames: Array,
    tallies: Array,
    chance_tallies: Array,
    uses: Array,
    deals: Array,
    trace: Array,
) -> int:
    """Play on until every tally is filled, a plugin must decide, the trace is full or it is time for a pause."""
    state, terrain, scorer = table.state, table.terrain, table.scorer
    work = 0
    while table.finished < len(tallies):
        tally, chances = tallies[table.finished], chance_tallies[table.finished * (table.reader != NONE)]
        if not table.in_play:
            _open_game(rules, table, searchers, deals[table.finished])
            open_tally(scorer, tally)
        game = table.first_game + table.finished
        while state.phase != OVER:
            if work > _WORK_PER_CALL or table.traced == len(trace):
                return PAUSED
            phase, seat, turn, options = state.phase, state.mover & 1, state.turn, 0
            searcher, is_asked = searchers[seat, table.seated[seat]], table.plugin_action != NONE
            if table.reader != NONE and phase == STEP and not is_asked:
                reader = searcher if table.is_learned[seat] else searchers[table.reader, table.seated[table.reader]]
                note_value(
                    table.chances, chances, state, cached_value(rules, reader.network, reader.reach, state, terrain)
                )
            if is_chance(state):
                action = chance_action(
                    table.second_draw_stream if table.draws_held and seat else table.draw_stream, state
                )
            elif table.is_plugin[seat]:
                if not is_asked:
                    return WAITING_FOR_PLUGIN
                action, options, table.plugin_action = table.plugin_action, table.plugin_options, NONE
            else:
                action, options = choose(rules, searcher, frames, state, terrain)
                work += (searcher.node_budget - searcher.nodes_left) * rules.words
                if searcher.at_stake != NONE:
                    note_decision(chances, searcher.at_stake)
            play_here(rules, state, terrain, scorer.log, action)
            work += rules.words
            tally_action(scorer, tally, state, phase, action, options)
            if game < table.traced_below:
                entered = trace[table.traced]
                entered.game, entered.action, entered.turn = game, action, turn
                entered.phase, entered.seat = phase, seat
                entered.first_captures, entered.second_captures = state.captures[FIRST], state.captures[SECOND]
                table.traced += 1
        close_tally(scorer, tally, state, uses[table.finished])
        if table.reader != NONE:
            close_chances(table.chances, chances, state)
            chances.first_member = table.seated[FIRST] if table.is_learned[FIRST] else NONE
            chances.second_member = table.seated[SECOND] if table.is_learned[SECOND] else NONE
        table.finished += 1
        table.in_play = False
    return FINISHED
