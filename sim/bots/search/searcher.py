"""A bot's definition in the form that kernels read, and the memory that its search works in."""

import threading
from typing import Annotated

import numpy as np

from sim.bots.network.inference import Network
from sim.bots.reach import ReachMap
from sim.bots.search.avoiding import MOST_AVOIDED
from sim.config.limits import MAX_CAPTURES, MAX_EFFECTS, MAX_MARKS, MAX_TOKEN_KINDS, MAX_WORTH
from sim.engine.codes import MAX_ACTIONS, MAX_FISH, SIZE_COUNT
from sim.engine.compiled.records import Array, Record
from sim.engine.compiled.streams import Stream
from sim.engine.events import Log
from sim.engine.state import State, Terrain

# How far a bot looks: no way ahead, one action, or a number of turns.
AT_RANDOM, ONE_ACTION = -1, 0

MISTAKE_SCALE = 1_000_000
MAX_PLIES = 48
# A list and its token run before the end is checked, and may eat every fish.
_MOST_CAPTURES = MAX_CAPTURES + (MAX_FISH + 2 * MAX_EFFECTS + 1) * (1 + MAX_MARKS) * MAX_WORTH


class Searcher(Record):
    # The search; styles.py explains these.
    horizon: int
    root_width: int
    futility: int
    effect_futility: int
    width: int
    effect_width: int
    placements: int
    draws_searched: int
    plans_uses: bool
    noise: int
    opening_noise: int
    opening_turns: int
    restlessness: int
    pressing: int
    node_budget: int
    mistakes: int  # out of MISTAKE_SCALE
    avoided_count: int
    avoided: Annotated[Array, np.int8, (MOST_AVOIDED, 2)]  # the kind and subject of events
    # A simple policy; config/policies.py explains these.
    approach: int
    hides_when: int
    horizons: Annotated[Array, np.int64, 2]  # as it plays on, and as it hides
    node_budgets: Annotated[Array, np.int64, 2]
    trust: int
    fear_of_loss: int
    fear_of_reach: int
    fear_of_nearness: int
    fear_of_open_water: int
    fear_of_corners: int
    # The evaluation
    is_learned: bool
    is_bounded: bool  # it has a cheap upper bound, and only the board's threats lie below that
    victory: int  # a won game is worth more
    ceiling: int  # no unfinished position is worth more
    threat: int  # percent
    exposure: int  # percent
    surprise: int
    token_in_hand: int
    fish: Annotated[Array, np.int64, SIZE_COUNT]
    captures: Annotated[Array, np.int64, (2, _MOST_CAPTURES + 1)]  # by seat and count
    school: Annotated[Array, np.int64, MAX_FISH + 2]  # by the number of fish on the board
    has_last_step: bool  # see last_step.py
    promises: Annotated[Array, np.int8, MAX_TOKEN_KINDS]
    network: Network
    # Working memory. Nothing in it but the stream outlasts a decision.
    stream: Stream
    seat: int
    nodes_left: int
    is_hiding: bool
    cut_short: bool  # the search stopped somewhere in the middle of a turn
    at_stake: int  # how much better the best action looked than the average one; NONE if they were not weighed
    killers: Annotated[Array, np.int32, MAX_PLIES + 1]  # by ply: the step that last refuted something there
    noise_now: int
    noise_key: np.uint64
    noise_stream: Stream
    reach: ReachMap
    log: Log  # of what is only imagined


class Frame(Record):
    """One level of the search."""

    ply: int
    steps: int  # that the search may still take
    state: State
    hopes: Annotated[Array, np.int64, MAX_TOKEN_KINDS]  # at a draw: the most that each token can be worth
    actions: Annotated[Array, np.int64, MAX_ACTIONS]
    terrain: Terrain


_per_thread = threading.local()


def search_frames() -> Array:
    """This thread's frames. They are large, but only the pages that a search touches take up memory."""
    if not hasattr(_per_thread, "frames"):
        _per_thread.frames = Frame.many(MAX_PLIES + 1)
        _per_thread.frames["ply"] = range(MAX_PLIES + 1)
    return _per_thread.frames
