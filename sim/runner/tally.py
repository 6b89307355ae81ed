"""Counting what happens in a game, from the engine's events."""

from typing import Annotated

import numpy as np

from sim.config import Config
from sim.config.limits import MAX_HOUSE_RULES, MAX_MARKS, MAX_TOKEN_KINDS
from sim.config.possibilities import Possibilities
from sim.engine import events
from sim.engine.codes import BIG, FIRST, FIRST_USE, HUGE, KIND_COUNT, NEITHER, PIE, SECOND, STEP, YES
from sim.engine.compiled.jit import inline
from sim.engine.compiled.records import Array, Int8, Int16, Int32, Record, clear
from sim.engine.events import Counts, Log
from sim.engine.state import State

COMEBACK = "comeback"
_COMEBACK_FISH = 2
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FINGERPRINT_SHIFT = np.uint64(33)  # leaves 31 bits
_MOST_USAGES = KIND_COUNT + 2 * MAX_TOKEN_KINDS + MAX_HOUSE_RULES + MAX_MARKS


class Tally(Record):
    """One game's row. Its fields are the stored columns: add new ones at the end."""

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
    fingerprint: Int32  # of the actions, so that copies of one game can be told from games that end alike


class Scorer(Record):
    """What must be remembered between the actions of a game."""

    comeback_deficit: int
    leader: int
    digest: np.uint64
    was_far_behind: Annotated[Array, np.int8, 2]
    usages: Annotated[Array, np.int16, (_MOST_USAGES, 2)]  # the kind and subject of the events that count each use
    log: Log


def comeback_deficit(config: Config) -> int:
    """How many captures a winner must have trailed by. It is counted in fish, so the unit of scoring is no matter."""
    return _COMEBACK_FISH * Possibilities(config).least_worth


def stored_comeback(config: Config) -> str:
    """The count's name in a store. It tells the deficit, so games that were counted by another lack this count."""
    deficit = comeback_deficit(config)
    return COMEBACK if deficit == _COMEBACK_FISH else f"{COMEBACK}_by_{deficit}"


@inline
def open_tally(scorer: Scorer, tally: Tally) -> None:
    clear(tally)
    clear(scorer.log.counts)
    tally.first_to_capture = scorer.leader = NEITHER
    scorer.was_far_behind[FIRST] = scorer.was_far_behind[SECOND] = False
    scorer.digest = np.uint64(0)


@inline
def tally_action(scorer: Scorer, tally: Tally, state: State, phase: int, action: int, options: int) -> None:
    """`state` is the position after the action."""
    tally.actions += 1
    scorer.digest = (scorer.digest + np.uint64(action + 1)) * _MIXER
    scorer.digest ^= scorer.digest >> _FINGERPRINT_SHIFT
    if phase == STEP and action < FIRST_USE:
        tally.steps += 1
        tally.step_options += options
    elif phase == PIE and action == YES and scorer.leader != NEITHER:  # the lead so far goes with the side
        scorer.leader, tally.first_to_capture = 1 - scorer.leader, 1 - tally.first_to_capture
        behind = scorer.was_far_behind
        behind[FIRST], behind[SECOND] = behind[SECOND], behind[FIRST]
    lead = state.captures[FIRST] - state.captures[SECOND]
    if lead:
        leader = FIRST if lead > 0 else SECOND
        if scorer.leader == NEITHER:
            tally.first_to_capture = leader
        tally.lead_changes += scorer.leader == 1 - leader
        scorer.leader = leader
        scorer.was_far_behind[1 - leader] |= abs(lead) >= scorer.comeback_deficit


@inline
def _times(counts: Counts, kind: int) -> int:
    times = 0
    for subject in range(counts.times.shape[1]):
        times += counts.times[kind, subject]
    return times


@inline
def close_tally(scorer: Scorer, tally: Tally, state: State, uses: Array) -> None:
    counts = scorer.log.counts
    tally.winner, tally.reason, tally.turns = state.winner, state.reason, state.turn
    tally.first_captures, tally.second_captures = state.captures[FIRST], state.captures[SECOND]
    tally.comeback = state.winner != NEITHER and scorer.was_far_behind[state.winner]
    tally.tokens_drawn, tally.pile_emptied = _times(counts, events.DREW), _times(counts, events.EMPTIED) > 0
    tally.births, tally.growths = _times(counts, events.BORN), _times(counts, events.GREW)
    tally.wreck_passes = counts.times[events.STEPPED, events.THROUGH_WRECK]
    tally.big_fish = counts.times[events.GREW, BIG] + counts.times[events.GREW, HUGE] > 0
    tally.fingerprint = int(scorer.digest >> _FINGERPRINT_SHIFT)
    for index in range(len(uses)):
        kind, subject = scorer.usages[index, 0], scorer.usages[index, 1]
        uses[index] = counts.times[kind, subject] - (kind == events.ARRIVED) * counts.times[events.USED_UP, subject]
