"""A bot's definition in the form that kernels read, and the memory that its search works in."""

import threading
from typing import Annotated

import numpy as np

from sim.bots.reach import Sight
from sim.config.bots import BotSpec, Weights
from sim.config.limits import MAX_CAPTURES, MAX_EFFECTS, MAX_TOKEN_KINDS, MAX_WORTH
from sim.engine.codes import MAX_ACTIONS, MAX_FISH, SIZE_COUNT
from sim.engine.compiled.records import Array, Record
from sim.engine.compiled.streams import Stream
from sim.engine.events import Log
from sim.engine.state import Chart, Rules, State

# How far each kind looks: no way ahead, one action, or a number of turns.
AT_RANDOM, ONE_ACTION = -1, 0
_HORIZONS = {"random": AT_RANDOM, "greedy": ONE_ACTION, "tactician": 1, "expert": 6}

MISTAKE_SCALE = 1_000_000
MAX_PLIES = 48
POINT = 160  # values are whole numbers, so that equal positions tie exactly
_USUAL_RACE = 5
_MOST_CAPTURES = MAX_CAPTURES + (2 * MAX_EFFECTS + 1) * MAX_WORTH  # a list and its token run before the end is checked


class Brain(Record):
    horizon: int
    node_budget: int
    mistakes: int  # out of MISTAKE_SCALE
    threat: int  # percent
    exposure: int  # percent
    surprise: int
    token_in_hand: int
    ceiling: int  # no unfinished position is worth more
    victory: int  # a won game is worth more
    fish: Annotated[Array, np.int64, SIZE_COUNT]
    captures: Annotated[Array, np.int64, (2, _MOST_CAPTURES + 1)]  # by seat and count
    school: Annotated[Array, np.int64, MAX_FISH + 2]  # by the number of fish on the board
    # Working memory. Nothing in it but the stream outlasts a decision.
    stream: Stream
    nodes_left: int
    cut_short: bool  # the search stopped somewhere in the middle of a turn
    sight: Sight
    log: Log  # of what is only imagined; nothing reads it


class Frame(Record):
    """One level of the search."""

    state: State
    killer: int  # the step that last refuted something at this level
    hopes: Annotated[Array, np.int64, MAX_TOKEN_KINDS]  # at a draw: the most that each token can be worth
    actions: Annotated[Array, np.int64, MAX_ACTIONS]
    chart: Chart


_per_thread = threading.local()


def search_frames() -> Array:
    """This thread's frames. They are large, but only the pages that a search touches take up memory."""
    if not hasattr(_per_thread, "frames"):
        _per_thread.frames = Frame.many(MAX_PLIES + 1)
    return _per_thread.frames


def encode_brain(brain: Brain, spec: BotSpec, rules: Rules) -> None:
    weights = spec.weights
    brain.horizon = _HORIZONS[spec.kind]
    brain.node_budget = spec.nodes
    brain.mistakes = round(spec.mistakes * MISTAKE_SCALE)
    brain.threat, brain.exposure = round(weights.threat), round(weights.exposure)
    brain.surprise = round(weights.surprise * POINT)
    huge = max(2 * weights.big - weights.medium, weights.big)
    brain.fish[:] = np.rint(np.array([weights.small, weights.medium, weights.big, huge]) * POINT)
    brain.token_in_hand = brain.fish[0] // 2  # enough not to be spent for nothing
    for seat, goal in enumerate(rules.goal):
        brain.captures[seat] = np.rint(_captures_worth(weights, goal, rules, brain.captures.shape[1]) * POINT)
    losses_to_wipeout = np.maximum(np.arange(len(brain.school)) - rules.min_fish + 1, 0.5)
    brain.school[:] = np.rint(-weights.survival / losses_to_wipeout * POINT)

    all_figures = (rules.supply @ brain.fish).max()
    brain.ceiling = POINT + brain.captures.max() + all_figures - brain.school.min() + 4 * brain.surprise
    brain.ceiling += brain.token_in_hand * rules.pile_size * rules.has_hands
    brain.victory = 2 * brain.ceiling


def _captures_worth(weights: Weights, goal: int, rules: Rules, length: int) -> Array:
    made = np.minimum(np.arange(length), goal)
    # Where the most captures win at the turn limit, they count even if the goal is out of reach.
    race = min(goal, _USUAL_RACE) if rules.most_captures_wins else goal
    return weights.capture * made * _USUAL_RACE / race + weights.closing / np.maximum(goal - made, 0.5)
