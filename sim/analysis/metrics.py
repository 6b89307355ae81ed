"""The metrics. One entry here is all that tables, goals and help texts need."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from sim.config import suggest

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sim.analysis.columns import Columns

PerGame = Callable[["Columns"], "NDArray[Any]"]

HEADLINE = "first_score"
FAIR_SCORE = 0.5
DEFAULT_TOLERANCE = 0.02


@dataclass(frozen=True)
class Metric:
    """The sum of `values` over the sum of `per`, or a quantile of `values`."""

    name: str
    label: str
    definition: str
    tolerance: float  # the largest change that still counts as no change
    kind: Literal["rate", "score", "share", "mean", "quantile"]  # a share is of something other than games
    values: PerGame
    per: PerGame | None = None  # booleans pick the games that count, numbers weigh them; None is every game once
    unit: str = ""
    quantile: float = math.nan
    lowest: float = 0.0
    ceiling: str | None = None  # which of the config's ceilings holds for it
    most: float = math.inf  # whatever the rules
    learned: bool = False  # only games with a learned bot have it

    @property
    def is_rate(self) -> bool:
        """Whether it runs from 0 to 1 and reads best as a percentage."""
        return self.kind in ("rate", "score", "share")

    @property
    def highest(self) -> float:
        return 1.0 if self.is_rate else self.most


def _column(name: str) -> PerGame:
    return lambda games: games.numbers(name)


def _flag(name: str) -> PerGame:
    return lambda games: games.numbers(name) != 0


def _equals(name: str, word: str) -> PerGame:
    return lambda games: games.equals(name, word)


def _decisive(games: Columns) -> NDArray[Any]:
    return ~games.equals("winner", "draw")


def _first_points(games: Columns) -> NDArray[Any]:
    points = games.equals("winner", "first").astype("float32")
    points[games.equals("winner", "draw")] = 0.5
    return points


def _margin(games: Columns) -> NDArray[Any]:
    lead = games.numbers("first_captures").astype("int32")
    lead -= games.numbers("second_captures").astype("int32")
    lead[games.equals("winner", "second")] *= -1
    return lead


def _length_quantile(percent: int, label: str, definition: str, tolerance: float) -> Metric:
    name = f"turns_p{percent}"
    turns = _column("turns")
    return Metric(name, label, definition, tolerance, "quantile", turns, None, "turns", percent / 100, 1, "turns")


_ENTRIES = (
    Metric(
        "first_score",
        "First player's score",
        "The first player's points a game, with 1 for a win and half for a draw. An even game gives 50%.",
        tolerance=DEFAULT_TOLERANCE,
        kind="score",
        values=_first_points,
    ),
    Metric(
        "first_win_rate",
        "First player wins",
        "The share of all games that the first player won.",
        tolerance=0.02,
        kind="rate",
        values=_equals("winner", "first"),
    ),
    Metric(
        "second_win_rate",
        "Second player wins",
        "The share of all games that the second player won.",
        tolerance=0.02,
        kind="rate",
        values=_equals("winner", "second"),
    ),
    Metric(
        "draw_rate",
        "Draws",
        "The share of all games that nobody won.",
        tolerance=0.01,
        kind="rate",
        values=_equals("winner", "draw"),
    ),
    Metric(
        "first_decisive_rate",
        "First player wins, draws aside",
        "How often the first player won, leaving out drawn games.",
        tolerance=0.02,
        kind="rate",
        values=_equals("winner", "first"),
        per=_decisive,
    ),
    Metric(
        "turn_limit_rate",
        "Stopped by the turn limit",
        "The share of games still going when the turn limit stopped them.",
        tolerance=0.01,
        kind="rate",
        values=_equals("reason", "turn_limit"),
    ),
    Metric(
        "wipeout_rate",
        "Won by wipeout",
        "The share of games won because the loser had too few fish left.",
        tolerance=0.02,
        kind="rate",
        values=_equals("reason", "wipeout"),
    ),
    Metric(
        "turns",
        "Average length",
        "How many turns a game takes on average, counting both players' turns.",
        tolerance=1.0,
        kind="mean",
        values=_column("turns"),
        unit="turns",
        lowest=1,
        ceiling="turns",
    ),
    _length_quantile(10, "Length of a short game", "One game in ten is over by this turn.", tolerance=1.0),
    _length_quantile(50, "Typical length", "Half of the games are over by this turn: the median.", tolerance=1.0),
    _length_quantile(90, "Length of a long game", "Nine games in ten are over by this turn.", tolerance=2.0),
    Metric(
        "margin",
        "Winning margin",
        "How many more captures the winner has than the loser on average, leaving out drawn games.",
        tolerance=0.1,
        kind="mean",
        values=_margin,
        per=_decisive,
        unit="captures",
        lowest=-math.inf,  # a wipeout or a handicap can be won from behind
        ceiling="captures",
    ),
    Metric(
        "first_capture_win_rate",
        "First to capture wins",
        "How often whoever captured first went on to win, leaving out draws and games without a capture.",
        tolerance=0.02,
        kind="rate",
        values=lambda games: games.equals("first_to_capture", "first") == games.equals("winner", "first"),
        per=lambda games: _decisive(games) & ~games.equals("first_to_capture", "nobody"),
    ),
    Metric(
        "comeback_rate",
        "Comebacks",
        "How often the winner had trailed by two captures or more, leaving out drawn games.",
        tolerance=0.02,
        kind="rate",
        values=_flag("comeback"),
        per=_decisive,
    ),
    Metric(
        "lead_changes",
        "Lead changes",
        "How many times in an average game the player behind on captures gets ahead.",
        tolerance=0.1,
        kind="mean",
        values=_column("lead_changes"),
        unit="a game",
        ceiling="lead_changes",
    ),
    Metric(
        "branching",
        "Choices per step",
        "How many steps a player can choose from, averaged over every step played.",
        tolerance=0.25,
        kind="mean",
        values=_column("step_options"),
        per=_column("steps"),
        unit="choices",
        lowest=1,
        ceiling="step_options",
    ),
    Metric(
        "tokens_drawn",
        "Tokens drawn",
        "How many surprise tokens are drawn in an average game.",
        tolerance=0.25,
        kind="mean",
        values=_column("tokens_drawn"),
        unit="a game",
        ceiling="tokens_drawn",
    ),
    Metric(
        "pile_emptied_rate",
        "Pile used up",
        "The share of games in which the last token of the pile was drawn.",
        tolerance=0.02,
        kind="rate",
        values=_flag("pile_emptied"),
        ceiling="pile_emptied",
    ),
    Metric(
        "births",
        "Births",
        "How many fish are born in an average game, both players together.",
        tolerance=0.25,
        kind="mean",
        values=_column("births"),
        unit="a game",
        ceiling="births",
    ),
    Metric(
        "growths",
        "Growths",
        "How many times a fish grows in an average game, both players together.",
        tolerance=0.25,
        kind="mean",
        values=_column("growths"),
        unit="a game",
        ceiling="growths",
    ),
    Metric(
        "wreck_passes",
        "Wreck passes",
        "How many steps go through a wreck in an average game, both players together.",
        tolerance=0.25,
        kind="mean",
        values=_column("wreck_passes"),
        unit="a game",
        ceiling="wreck_passes",
    ),
    Metric(
        "big_fish_rate",
        "Games with a big fish",
        "The share of games in which some fish grew to the largest size.",
        tolerance=0.02,
        kind="rate",
        values=_flag("big_fish"),
        ceiling="big_fish",
    ),
    Metric(
        "rule_win_rate",
        "Won by a rule",
        "The share of games won because a space, token or house rule said so.",
        tolerance=0.02,
        kind="rate",
        values=_equals("reason", "rule"),
        ceiling="rule_wins",
    ),
    Metric(
        "quiet_rate",
        "Ended by quiet turns",
        "The share of games that ended because too many turns in a row had no capture.",
        tolerance=0.02,
        kind="rate",
        values=_equals("reason", "quiet"),
        ceiling="quiet_endings",
    ),
    Metric(
        "drama",
        "Drama",
        "How many points below 50% the winner's chances were at their lowest, on average, leaving out drawn games.",
        tolerance=1.0,
        kind="mean",
        values=lambda games: games.numbers("drama") / 10,
        per=_decisive,
        unit="points",
        most=50,
        learned=True,
    ),
    Metric(
        "decided_turn",
        "Turn of the decision",
        "From which turn on the winner's chances stayed at 80% or more, on average. A draw counts with its length.",
        tolerance=1.0,
        kind="mean",
        values=_column("decided_turn"),
        unit="turns",
        ceiling="turns",
        learned=True,
    ),
    Metric(
        "after_decided_share",
        "Played after the decision",
        "The share of all turns that were played when the game was already decided.",
        tolerance=0.02,
        kind="share",
        values=lambda games: games.numbers("turns").astype("int32") - games.numbers("decided_turn").astype("int32"),
        per=_column("turns"),
        learned=True,
    ),
    Metric(
        "swings",
        "Swings",
        "How many times in an average game the favourite to win changes.",
        tolerance=0.25,
        kind="mean",
        values=_column("swings"),
        unit="a game",
        learned=True,
    ),
    Metric(
        "decisions_mattered",
        "Decisions that mattered",
        "The share of decisions with several options in which the best beat the typical one by 5 points or more.",
        tolerance=0.02,
        kind="share",
        values=_column("decisions_mattered"),
        per=_column("decisions"),
        learned=True,
    ),
)

METRICS: dict[str, Metric] = {metric.name: metric for metric in _ENTRIES}


def metric_named(name: str) -> Metric:
    if name not in METRICS:
        raise ValueError(f"There is no metric {name!r}. {suggest(name, METRICS)}")
    return METRICS[name]


def metrics_of(*tables: Columns) -> dict[str, Metric]:
    """The metrics that all of these tables' games have."""
    learned = all(games.once(_has_chances) for games in tables)
    return {name: metric for name, metric in METRICS.items() if learned or not metric.learned}


def _has_chances(games: Columns) -> bool:
    return games.has_filled("drama")
