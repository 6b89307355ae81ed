"""From a bot's definition to its Searcher."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sim.bots.network.inference import SURE, load_network
from sim.bots.network.inputs import input_names
from sim.bots.network.weights import Ensemble, NetworkWeights
from sim.bots.reach import follow_effects
from sim.bots.search.avoiding import avoided_events
from sim.bots.search.last_step import prepare_last_step
from sim.bots.search.searcher import AT_RANDOM, MISTAKE_SCALE, ONE_ACTION, Searcher
from sim.config import Config
from sim.config.bots import BotSpec, Weights
from sim.config.policies import POLICIES, Policy
from sim.engine.compiled.records import Array
from sim.engine.state import Rules

POINT = 160  # values are whole numbers, so that equal positions tie exactly
PERCENTAGE_POINT = 2 * SURE // 100  # of a learned bot's chance to win
_USUAL_RACE = 5
_UNLIMITED = 1_000 * PERCENTAGE_POINT  # more than restlessness ever comes to
_HIDERS_VICTORY = 1_000 * SURE  # beyond all its fears


class Style(NamedTuple):
    """How a kind of bot searches."""

    horizon: int
    draws_searched: int = 1  # in a line, for each player; the evaluation estimates any more
    plans_uses: bool = True  # otherwise a token in hand is weighed only as the next action, with one step after it
    # Only the actions that look best at once are searched on: this many, or with 0 all of them.
    root_width: int = 0
    width: int = 0
    effect_width: int = 0  # at a birth, a spin and the like
    # A line is dropped if it looks this much worse than the best so far, in an even game; with 0, none is.
    futility: int = 0
    effect_futility: int = 0
    placements: int = 0  # how many it plans at set-up
    # Up to this much is added to each action's value at random, so that it varies among good ones.
    noise: int = 0
    opening_noise: int = 0
    opening_turns: int = 0
    restlessness: int = 0  # more blur for each turn of a long spell without a capture
    pressing: int = _UNLIMITED  # the most that this comes to, unless the bot says otherwise


STYLES = {
    "random": Style(AT_RANDOM),
    "greedy": Style(ONE_ACTION),
    "tactician": Style(1, plans_uses=False),
    "expert": Style(6),
    "club": Style(
        horizon=1,
        draws_searched=0,
        root_width=4,
        width=3,
        effect_width=2,
        futility=8 * PERCENTAGE_POINT,
        effect_futility=4 * PERCENTAGE_POINT,
        placements=1,
        noise=2 * PERCENTAGE_POINT,
        opening_noise=6 * PERCENTAGE_POINT,
        opening_turns=4,
        restlessness=PERCENTAGE_POINT * 6 // 5,
    ),
    "master": Style(
        4,
        root_width=6,
        width=4,
        effect_width=2,
        placements=4,
        restlessness=PERCENTAGE_POINT // 2,
        pressing=PERCENTAGE_POINT,
    ),
}


def encode_searchers(
    searchers: Sequence[Searcher], spec: BotSpec, config: Config, rules: Rules, known: Ensemble | None
) -> None:
    """A learned bot takes a Searcher for each member, and any other bot one. Stored networks search as they did."""
    avoided, is_format_1 = avoided_events(spec.avoids, config), known is not None and known.format == 1
    style = STYLES[spec.kind]._replace(futility=0, pressing=_UNLIMITED) if is_format_1 else STYLES[spec.kind]
    if spec.pressing is not None:
        style = style._replace(pressing=round(spec.pressing * PERCENTAGE_POINT))
    for searcher in searchers:
        for name, value in style._asdict().items():
            setattr(searcher, name, value)
        searcher.node_budget, searcher.mistakes = spec.nodes, round(spec.mistakes * MISTAKE_SCALE)
        searcher.avoided_count, searcher.avoided[: len(avoided)] = len(avoided), np.reshape(avoided, (-1, 2))
    if not spec.is_learned:
        _encode_weights(searchers[0], spec.weights, rules)
        prepare_last_step(searchers[0], config, rules)
        return
    assert known, "a learned bot is trained before it plays"
    inputs = {name: place for name, place in input_names(config).items() if name in known.inputs}
    members = zip(*known.weights._replace(rows=known.rows_for(list(inputs))), strict=True)
    for searcher, weights in zip(searchers, members, strict=True):
        searcher.is_learned, searcher.victory = True, SURE
        load_network(searcher.network, inputs, NetworkWeights(*weights))
        if not is_format_1:
            follow_effects(searcher.reach, config)
        if spec.policy:
            _encode_policy(searcher, POLICIES[spec.policy])


def _encode_policy(searcher: Searcher, policy: Policy) -> None:
    searcher.hides_when, searcher.trust = policy.hides_when, policy.trust
    searcher.horizons[:], searcher.node_budgets[:] = (
        (searcher.horizon, policy.horizon),
        (searcher.node_budget, policy.nodes),
    )
    for name in ("approach", *(name for name in Policy._fields if name.startswith("fear"))):
        setattr(searcher, name, round(getattr(policy, name) * PERCENTAGE_POINT))
    searcher.restlessness *= policy.approach >= 0
    searcher.victory = _HIDERS_VICTORY if policy.hides_when else SURE


def _encode_weights(searcher: Searcher, weights: Weights, rules: Rules) -> None:
    searcher.is_bounded = True
    searcher.threat, searcher.exposure = round(weights.threat), round(weights.exposure)
    searcher.surprise = round(weights.surprise * POINT)
    huge = max(2 * weights.big - weights.medium, weights.big)
    searcher.fish[:] = np.rint(np.array([weights.small, weights.medium, weights.big, huge]) * POINT)
    searcher.token_in_hand = searcher.fish[0] // 2  # enough not to be spent for nothing
    for seat, goal in enumerate(rules.goal):
        searcher.captures[seat] = np.rint(_captures_worth(weights, goal, rules, searcher.captures.shape[1]) * POINT)
    losses_to_wipeout = np.maximum(np.arange(len(searcher.school)) - rules.min_fish + 1, 0.5)
    searcher.school[:] = np.rint(-weights.survival / losses_to_wipeout * POINT)

    all_figures = (rules.supply @ searcher.fish).max()
    searcher.ceiling = POINT + searcher.captures.max() + all_figures - searcher.school.min() + 4 * searcher.surprise
    searcher.ceiling += searcher.token_in_hand * rules.pile_size * rules.has_hands
    searcher.victory = 2 * searcher.ceiling


def _captures_worth(weights: Weights, goal: int, rules: Rules, length: int) -> Array:
    made = np.minimum(np.arange(length), goal)
    # Where the most captures win at the turn limit, they count even if the goal is out of reach.
    race = min(goal, _USUAL_RACE) if rules.most_captures_wins else goal
    return weights.capture * made * _USUAL_RACE / race + weights.closing / np.maximum(goal - made, 0.5)
