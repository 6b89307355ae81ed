"""The thresholds of a review. They are this project's choice, and docs/review.md lists them."""

import math
from typing import NamedTuple

from sim.analysis.metrics import DEFAULT_TOLERANCE

QUESTIONS = ("seat", "deals", "worth", "strategy", "stalling", "opening", "luck", "arc")
LOPSIDED = 0.15  # a deal that moves the score further from its average
NEARLY_AS_GOOD = 0.05  # of the chance to win
EARLY_TURNS = 3
CARELESSNESS = 0.25  # the share of decisions taken at random


class Norm(NamedTuple):
    """The range in which a figure is sound. One without ends is only reported."""

    low: float = -math.inf
    high: float = math.inf
    gravity: int = 0  # warnings are told in this order, the highest first
    gravity_below: int | None = None  # if too low a figure is another kind of fault
    is_share: bool = True

    @property
    def judges(self) -> bool:
        return math.isfinite(self.low) or math.isfinite(self.high)


NORMS = {
    "seat": Norm(0.5 - DEFAULT_TOLERANCE, 0.5 + DEFAULT_TOLERANCE, 60),  # --tolerance moves these ends
    "spread": Norm(),
    "lopsided": Norm(high=1 / 3, gravity=50),
    "avoided": Norm(0.05, 0.45, gravity=20, gravity_below=55),
    "token": Norm(low=1, gravity=10, is_share=False),
    "house_rule": Norm(low=1, gravity=25, is_share=False),
    "space": Norm(low=1, gravity=25, is_share=False),
    "simple": Norm(high=0.45, gravity=70),
    "hider": Norm(high=0.45, gravity=80),
    "stalls": Norm(high=0.05, gravity=85),
    "draw_seeker": Norm(high=0.5, gravity=75),
    "waiter": Norm(high=0.6, gravity=65),
    "draws": Norm(),
    "good_turns": Norm(low=2, gravity=30, is_share=False),
    "forced_win": Norm(high=0.05, gravity=100),
    "forced_capture": Norm(high=0.5, gravity=35),
    "from_deal": Norm(),
    "from_draws": Norm(),
    "from_play": Norm(low=0.5, gravity=88),
    "doubling": Norm(),
    "weaker": Norm(high=0.4, gravity=90),
    "length": Norm(is_share=False),
    "long_length": Norm(is_share=False),
    "tail": Norm(high=0.15, gravity=40),
    "decided": Norm(is_share=False),
    "foregone": Norm(high=0.5, gravity=52),
    "halfway": Norm(high=0.9, gravity=51),
    "first_blood": Norm(high=0.9, gravity=45),
    "leader": Norm(),
    "drama": Norm(low=3, gravity=32, is_share=False),
}
