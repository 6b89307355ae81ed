"""What each check of a review measures, and its figures, as people read them."""

import math

from sim.analysis.stats.estimate import Estimate
from sim.config import SIZES
from sim.config.bots import HAND, WRECKS
from sim.report.formatting import BLANK
from sim.studies.review.findings import CheckResult
from sim.studies.review.thresholds import EARLY_TURNS, LOPSIDED, NEARLY_AS_GOOD, Threshold

_LABELS = {
    "seat": "First player's score between {thing} players",
    "spread": "How far the first player's score differs by deal (standard deviation)",
    "lopsided": f"Deals that favour a seat by over {LOPSIDED * 100:.0f} points",
    "avoided": "Score of a player who avoids {doing}",
    "token": "Largest change without {thing} tokens, in tolerances",
    "house_rule": "Largest change without the house rule {thing}, in tolerances",
    "space": "Largest change if {thing} spaces did nothing, in tolerances",
    "options": "Largest change without the options of {thing} spaces, in tolerances",
    "mark": "Largest change if the mark {thing} had no powers, in tolerances",
    "simple": "Score of the policy '{subject}' against the club",
    "hider": "Score of a player who gets ahead and then hides",
    "standoff": "Games that a limit ends when nobody is pushed to act",
    "stalls": "Club games that reach the turn limit",
    "draw_seeker": "Lost games that a draw seeker turns into draws",
    "waiter": "Score of a player who waits against one who attacks",
    "draws": "Club games that are drawn",
    "good_turns": f"First turns within {NEARLY_AS_GOOD * 100:.0f} points of the best",
    "forced_win": f"Set-ups with a proven win within {EARLY_TURNS} turns",
    "forced_capture": f"Other set-ups with a proven capture within {EARLY_TURNS} turns",
    "from_deal": "Part of the result that the deal settles",
    "from_draws": "Part of the result that the draws settle",
    "from_play": "Part of the result that is left to play",
    "doubling": "Score of a player who searches twice as much",
    "weaker": "Score of a careless player against the club",
    "length": "Turns by which half of the games are over",
    "long_length": "Turns by which nine games in ten are over",
    "tail": "Games of over twice the median length",
    "decided": "Turn at which the average game is decided",
    "foregone": "Turns that are played after the game is decided",
    "halfway": "Games won by whoever leads halfway through a typical game",
    "first_blood": "Games won by whoever captures first",
    "leader": "Games won by whoever leads after turn {thing}",
    "drama": "Points below 50% that the winner's chances fall",
}
_DOINGS = {WRECKS: "swimming through wrecks", HAND: "playing tokens from the hand", "current": "currents"}


def doing(thing: str) -> str:
    """What a player who avoids this does without."""
    return f"growing to {thing}" if thing in SIZES else _DOINGS.get(thing, f"{thing} spaces")


def label(each: CheckResult) -> str:
    check = each.check
    return _LABELS[check.kind].format(thing=check.thing, subject=check.subject, doing=doing(check.thing))


def number(threshold: Threshold, value: float, digits: int = 1) -> str:
    if math.isnan(value):
        return BLANK
    return f"{value:z.{digits}%}" if threshold.is_share else f"{value:z.{digits}f}"


def ranged(threshold: Threshold, found: Estimate) -> str:
    ends = "" if math.isnan(found.low) else f" ({number(threshold, found.low)} to {number(threshold, found.high)})"
    return number(threshold, found.value) + ends


def sound_range(threshold: Threshold) -> str:
    low, high = (
        f"{round(end * 100, 1):g}%" if threshold.is_share else f"{end:g}" for end in (threshold.low, threshold.high)
    )
    if math.isfinite(threshold.low):
        return f"{low} to {high}" if math.isfinite(threshold.high) else f"{low} or more"
    return f"up to {high}" if math.isfinite(threshold.high) else ""
