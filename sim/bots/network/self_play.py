"""Self-play that looks one action ahead, and what each of its positions was worth by TD(lambda)."""

from typing import Annotated

import numpy as np

from sim.bots.network.features import Counts, copy_counts, describe
from sim.bots.network.fitting import BUFFER_SIZE, ReplayBuffer
from sim.bots.network.inference import SURE, Network, level_of, network_value, stage_of
from sim.bots.network.inputs import MAX_INPUTS
from sim.bots.reach import ReachMap
from sim.config.limits import MAX_TILES
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import DRAW, FIRST, MAX_ACTIONS, NEITHER, OVER, SPIN
from sim.engine.compiled.jit import entry, splice
from sim.engine.compiled.records import Array, Record
from sim.engine.compiled.streams import Stream, below, open_stream
from sim.engine.deal import chance_action, deal_tiles, is_chance, start_game
from sim.engine.events import Log
from sim.engine.play import play
from sim.engine.state import Rules, State, Terrain, copy_state, copy_terrain

_MOST_MOMENTS = 500  # of one game; a longer one is cut off, and its last estimate stands for the result
_PATIENCE = 0.999  # what is left of a value after a turn, so that a leader gets on with it
_LONG_SPELL = 20
_MOST_OPTIONS = 60  # looked at in one decision
_ByMoment = Annotated[Array, np.float64, _MOST_MOMENTS]


class SelfPlay(Record):
    """Values run from -1 to 1, for the first player."""

    td_lambda: float
    quiet_discount: float  # a value fades this much more for each turn without a capture
    explores: int  # one action in this many is taken at random
    key: np.uint64
    games: int
    positions: int
    first_rows: Annotated[Array, np.int64, MAX_INPUTS]  # each input's, in the fitter's table
    network: Network
    chosen: Counts  # the inputs of the position, kept from when it was weighed
    # The game that is being played
    sides: _ByMoment  # 1 where the first player was to move, or -1
    best: _ByMoment  # the value after the best action, or the average after a draw or a roll
    taken: _ByMoment  # the value after the action that was taken
    trust: _ByMoment  # how much of what came later says something about this moment
    fading: _ByMoment
    stream: Stream
    reach: ReachMap
    log: Log
    state: State
    trial: State
    terrain: Terrain
    trial_terrain: Terrain
    box: Annotated[Array, np.int16, MAX_TILES]
    actions: Annotated[Array, np.int64, MAX_ACTIONS]


@splice
def _remember(rules: Rules, self_play: SelfPlay, buffer: ReplayBuffer, place: int) -> None:
    network, length = self_play.network, 0
    for number in range(network.wiring.inputs):
        level = level_of(network.wiring, self_play.chosen, number)
        buffer.rows[place, length] = self_play.first_rows[number] + level
        length += level > 0
    buffer.lengths[place], buffer.stages[place] = length, stage_of(self_play.state)


@splice
def _value_after(rules: Rules, self_play: SelfPlay, action: int) -> float:
    state, terrain = self_play.trial, self_play.terrain
    copy_state(rules, state, self_play.state)
    if state.phase == SPIN or rules.is_restless:
        copy_terrain(rules, self_play.trial_terrain, terrain)
        terrain = self_play.trial_terrain
    play(rules, state, terrain, self_play.log, action)
    self_play.positions += 1
    if state.phase == OVER:
        return 0.0 if state.winner == NEITHER else 1.0 if state.winner == FIRST else -1.0
    value = network_value(rules, self_play.network, self_play.reach, state, terrain) / SURE
    return value if state.mover == FIRST else -value


@splice
def _take_action(rules: Rules, self_play: SelfPlay, moment: int) -> None:
    state, actions = self_play.state, self_play.actions
    side, turn, is_draw = 1.0 if state.mover == FIRST else -1.0, state.turn, is_chance(state)
    count = list_actions(rules, state, self_play.terrain, ALL_STEPS, actions[:])
    is_random = is_draw or not below(self_play.stream, self_play.explores)
    choice, best, taken = chance_action(self_play.stream, state) if is_draw else 0, 0.0, 0.0
    for index in range(min(count, _MOST_OPTIONS)):
        other = index + below(self_play.stream, count - index)
        action, actions[other] = actions[other], actions[index]
        value = _value_after(rules, self_play, action)
        if is_draw:
            best += value * state.pile[action] / state.pile_size if state.phase == DRAW else value / count
            taken = value if action == choice else taken
        elif index == 0 or side * value > side * best:
            best = value
            if index == 0 or not is_random:
                choice, taken = action, value
        if action == choice:
            copy_counts(self_play.chosen, self_play.network.features)
    self_play.sides[moment], self_play.best[moment], self_play.taken[moment] = side, best, taken
    self_play.trust[moment] = self_play.td_lambda if is_draw or taken == best else 0.0
    play(rules, state, self_play.terrain, self_play.log, choice)
    self_play.fading[moment] = (
        1.0 if state.turn == turn else _PATIENCE - self_play.quiet_discount * min(state.quiet_turns, _LONG_SPELL)
    )


@entry
def play_for_training(rules: Rules, self_play: SelfPlay, buffer: ReplayBuffer, positions: int) -> None:
    """Play whole games into the buffer, until `self_play.positions` has reached that number."""
    while self_play.positions < positions:
        deal_tiles(rules, self_play.stream, self_play.key, self_play.games, self_play.box[:])
        start_game(rules, self_play.state, self_play.terrain, self_play.box[:])
        open_stream(self_play.stream, ~self_play.key, self_play.games)
        describe(rules, self_play.network.features, self_play.reach, self_play.state, self_play.terrain)
        copy_counts(self_play.chosen, self_play.network.features)
        moments = 0
        while self_play.state.phase != OVER and moments < _MOST_MOMENTS:
            _remember(rules, self_play, buffer, (buffer.seen + moments) % BUFFER_SIZE)
            _take_action(rules, self_play, moments)
            moments += 1
        target = self_play.taken[moments - 1]
        for moment in range(moments - 1, -1, -1):
            target = self_play.best[moment] + self_play.trust[moment] * (target - self_play.taken[moment])
            target = min(max(target, -1.0), 1.0) * self_play.fading[moment]
            buffer.targets[(buffer.seen + moment) % BUFFER_SIZE] = target * self_play.sides[moment]
        buffer.seen += moments
        self_play.games += 1
