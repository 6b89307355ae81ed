"""Self-play that looks one action ahead, and what each of its positions was worth by TD(lambda)."""

from typing import Annotated

import numpy as np

from sim.bots.learning.features import describe
from sim.bots.learning.fitting import REMEMBERED, Memory
from sim.bots.learning.inputs import MAX_INPUTS
from sim.bots.learning.network import SURE, Network, judge, level_of, stage_of
from sim.bots.thinking.reach import Sight
from sim.config.limits import MAX_TILES
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import DRAW, FIRST, MAX_ACTIONS, NEITHER, OVER, SPIN
from sim.engine.compiled.jit import entry, splice
from sim.engine.compiled.records import Array, Record
from sim.engine.compiled.streams import Stream, below, open_stream
from sim.engine.deal import deal_tiles, draw_token, start_game
from sim.engine.events import Log
from sim.engine.play import play
from sim.engine.state import Chart, Rules, State, copy_chart, copy_state

_MOST_MOMENTS = 500  # of one game; a longer one is cut off, and its last estimate stands for the result
_PATIENCE = 0.999  # what is left of a value after a turn, so that a leader gets on with it
_LONG_SPELL = 20
_MOST_OPTIONS = 60  # looked at in one decision
_ByMoment = Annotated[Array, np.float64, _MOST_MOMENTS]


class Practice(Record):
    """Values run from -1 to 1, for the first player."""

    hindsight: float  # lambda
    tedium: float  # a value fades this much more for each turn without a capture
    explores: int  # one action in this many is taken at random
    key: np.uint64
    games: int
    positions: int
    first_rows: Annotated[Array, np.int64, MAX_INPUTS]  # each input's, in the fitter's table
    network: Network
    # The game that is being played
    sides: _ByMoment  # 1 where the first player was to move, or -1
    best: _ByMoment  # the value after the best action, or the average after a draw
    taken: _ByMoment  # the value after the action that was taken
    trust: _ByMoment  # how much of what came later says something about this moment
    fading: _ByMoment
    stream: Stream
    sight: Sight
    log: Log
    state: State
    trial: State
    chart: Chart
    trial_chart: Chart
    box: Annotated[Array, np.int16, MAX_TILES]
    actions: Annotated[Array, np.int64, MAX_ACTIONS]


@splice
def _remember(rules: Rules, practice: Practice, memory: Memory, place: int) -> None:
    network, length = practice.network, 0
    describe(rules, network.features, practice.sight, practice.state, practice.chart)
    for number in range(network.wiring.inputs):
        level = level_of(network.wiring, network.features, number)
        memory.rows[place, length] = practice.first_rows[number] + level
        length += level > 0
    memory.lengths[place], memory.stages[place] = length, stage_of(practice.state)


@splice
def _value_after(rules: Rules, practice: Practice, action: int) -> float:
    state, chart = practice.trial, practice.chart
    copy_state(rules, state, practice.state)
    if state.phase == SPIN or rules.is_restless:
        copy_chart(rules, practice.trial_chart, chart)
        chart = practice.trial_chart
    play(rules, state, chart, practice.log, action)
    practice.positions += 1
    if state.phase == OVER:
        return 0.0 if state.winner == NEITHER else 1.0 if state.winner == FIRST else -1.0
    value = judge(rules, practice.network, practice.sight, state, chart) / SURE
    return value if state.mover == FIRST else -value


@splice
def _take_action(rules: Rules, practice: Practice, moment: int) -> None:
    state, actions = practice.state, practice.actions
    side, turn, is_draw = 1.0 if state.mover == FIRST else -1.0, state.turn, state.phase == DRAW
    count = list_actions(rules, state, practice.chart, ALL_STEPS, actions[:])
    is_random = is_draw or not below(practice.stream, practice.explores)
    choice, best, taken = draw_token(practice.stream, state) if is_draw else 0, 0.0, 0.0
    for index in range(min(count, _MOST_OPTIONS)):
        other = index + below(practice.stream, count - index)
        action, actions[other] = actions[other], actions[index]
        value = _value_after(rules, practice, action)
        if is_draw:
            best += value * state.pile[action] / state.pile_size
            taken = value if action == choice else taken
        elif index == 0 or side * value > side * best:
            best = value
            if index == 0 or not is_random:
                choice, taken = action, value
    practice.sides[moment], practice.best[moment], practice.taken[moment] = side, best, taken
    practice.trust[moment] = practice.hindsight if is_draw or taken == best else 0.0
    play(rules, state, practice.chart, practice.log, choice)
    practice.fading[moment] = (
        1.0 if state.turn == turn else _PATIENCE - practice.tedium * min(state.quiet_turns, _LONG_SPELL)
    )


@entry
def practise(rules: Rules, practice: Practice, memory: Memory, positions: int) -> None:
    """Play whole games into the memory, until `practice.positions` has reached that number."""
    while practice.positions < positions:
        deal_tiles(rules, practice.stream, practice.key, practice.games, practice.box[:])
        start_game(rules, practice.state, practice.chart, practice.box[:])
        open_stream(practice.stream, ~practice.key, practice.games)
        moments = 0
        while practice.state.phase != OVER and moments < _MOST_MOMENTS:
            _remember(rules, practice, memory, (memory.seen + moments) % REMEMBERED)
            _take_action(rules, practice, moments)
            moments += 1
        target = practice.taken[moments - 1]
        for moment in range(moments - 1, -1, -1):
            target = practice.best[moment] + practice.trust[moment] * (target - practice.taken[moment])
            target = min(max(target, -1.0), 1.0) * practice.fading[moment]
            memory.targets[(memory.seen + moment) % REMEMBERED] = target * practice.sides[moment]
        memory.seen += moments
        practice.games += 1
