"""The thresholds of a review. They are this project's choice, and docs/review.md lists them."""

import math
from typing import NamedTuple

from sim.analysis.metrics import DEFAULT_TOLERANCE, MOST_STANDOFFS

QUESTIONS = ("seat", "deals", "worth", "strategy", "stalling", "opening", "luck", "arc")
LOPSIDED = 0.15  # a deal that moves the score further from its average
NEARLY_AS_GOOD = 0.05  # of the chance to win
EARLY_TURNS = 3
CARELESSNESS = 0.25  # the share of decisions taken at random


class Threshold(NamedTuple):
    """The range in which a figure is sound. One without ends is only reported."""

    low: float = -math.inf
    high: float = math.inf
    severity: int = 0  # warnings are told in this order, the highest first
    severity_below: int | None = None  # if too low a figure is another kind of fault
    is_share: bool = True

    @property
    def judges(self) -> bool:
        return math.isfinite(self.low) or math.isfinite(self.high)


THRESHOLDS = {
    "seat": Threshold(0.5 - DEFAULT_TOLERANCE, 0.5 + DEFAULT_TOLERANCE, 60),  # --tolerance moves these ends
    "spread": Threshold(),
    "lopsided": Threshold(high=1 / 3, severity=50),
    "avoided": Threshold(0.05, 0.45, severity=20, severity_below=55),
    "token": Threshold(low=1, severity=10, is_share=False),
    "house_rule": Threshold(low=1, severity=25, is_share=False),
    "space": Threshold(low=1, severity=25, is_share=False),
    "options": Threshold(low=1, severity=25, is_share=False),
    "mark": Threshold(low=1, severity=25, is_share=False),
    "simple": Threshold(high=0.45, severity=70),
    "hider": Threshold(high=0.45, severity=80),
    "standoff": Threshold(high=MOST_STANDOFFS, severity=86),
    "stalls": Threshold(high=0.05, severity=85),
    "draw_seeker": Threshold(high=0.5, severity=75),
    "waiter": Threshold(high=0.6, severity=65),
    "draws": Threshold(),
    "good_turns": Threshold(low=2, severity=30, is_share=False),
    "forced_win": Threshold(high=0.05, severity=100),
    "forced_capture": Threshold(high=0.5, severity=35),
    "from_deal": Threshold(),
    "from_draws": Threshold(),
    "from_play": Threshold(low=0.5, severity=88),
    "doubling": Threshold(),
    "weaker": Threshold(high=0.4, severity=90),
    "length": Threshold(is_share=False),
    "long_length": Threshold(is_share=False),
    "tail": Threshold(high=0.15, severity=40),
    "decided": Threshold(is_share=False),
    "foregone": Threshold(high=0.5, severity=52),
    "halfway": Threshold(high=0.9, severity=51),
    "first_blood": Threshold(high=0.9, severity=45),
    "leader": Threshold(),
    "drama": Threshold(low=3, severity=32, is_share=False),
}
