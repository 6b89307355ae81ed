"""Simple policies that a learned bot can be held to, as data. They are outside bots/, so a change compiles nothing."""

from typing import NamedTuple

NEVER, AHEAD, BEHIND = 0, 1, -1


class Policy(NamedTuple):
    """Amounts are in points of the chance to win."""

    approach: float = 0  # for a step towards an enemy; a bot that is paid to stay away never grows restless
    hides_when: int = NEVER  # by captures
    # While it hides:
    horizon: int = 1  # the turns that it searches
    nodes: int = 400
    trust: int = 0  # the percentage of the network's estimate that still counts
    fear_of_loss: float = 0  # each capture of the opponent's
    fear_of_reach: float = 0  # each fish that could be captured in the next turn
    fear_of_nearness: float = 0  # each fish that could be captured in two turns; less, the further off it is
    fear_of_open_water: float = 0  # each fish that is not in a shelter
    fear_of_corners: float = 0  # each safe space that it lacks to move to


_HIDING = Policy(
    horizon=3,
    nodes=1_000,
    trust=10,
    fear_of_loss=100,
    fear_of_reach=40,
    fear_of_nearness=5,
    fear_of_open_water=5,
    fear_of_corners=1,
)

POLICIES = {
    "hide": _HIDING._replace(hides_when=AHEAD),
    "seek_draw": _HIDING._replace(hides_when=BEHIND),
    "wait": Policy(approach=-3),
    "attack": Policy(approach=3),
}
