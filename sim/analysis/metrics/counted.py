"""The metrics that every game has. New ones go last, since tables keep their order."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from sim.analysis.metrics.metric import DEFAULT_TOLERANCE, Metric, column, decisive, equals, flag

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sim.analysis.columns import Columns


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
    turns = column("turns")
    return Metric(name, label, definition, tolerance, "quantile", turns, None, "turns", percent / 100, 1, "turns")


COUNTED = (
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
        values=equals("winner", "first"),
    ),
    Metric(
        "second_win_rate",
        "Second player wins",
        "The share of all games that the second player won.",
        tolerance=0.02,
        kind="rate",
        values=equals("winner", "second"),
    ),
    Metric(
        "draw_rate",
        "Draws",
        "The share of all games that nobody won.",
        tolerance=0.01,
        kind="rate",
        values=equals("winner", "draw"),
    ),
    Metric(
        "first_decisive_rate",
        "First player wins, draws aside",
        "How often the first player won, leaving out drawn games.",
        tolerance=0.02,
        kind="rate",
        values=equals("winner", "first"),
        per=decisive,
    ),
    Metric(
        "turn_limit_rate",
        "Stopped by the turn limit",
        "The share of games still going when the turn limit stopped them.",
        tolerance=0.01,
        kind="rate",
        values=equals("reason", "turn_limit"),
    ),
    Metric(
        "wipeout_rate",
        "Won by wipeout",
        "The share of games won because the loser had too few fish left.",
        tolerance=0.02,
        kind="rate",
        values=equals("reason", "wipeout"),
    ),
    Metric(
        "turns",
        "Mean length",
        "How many turns a game takes on average, counting both players' turns.",
        tolerance=1.0,
        kind="mean",
        values=column("turns"),
        unit="turns",
        lowest=1,
        ceiling="turns",
    ),
    _length_quantile(10, "Length of a short game", "One game in ten is over by this turn.", tolerance=1.0),
    _length_quantile(50, "Median length", "Half of the games are over by this turn: the median.", tolerance=1.0),
    _length_quantile(90, "Length of a long game", "Nine games in ten are over by this turn.", tolerance=2.0),
    Metric(
        "margin",
        "Winning margin",
        "How many more captures the winner has than the loser on average, leaving out drawn games.",
        tolerance=0.1,
        kind="mean",
        values=_margin,
        per=decisive,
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
        per=lambda games: decisive(games) & ~games.equals("first_to_capture", "nobody"),
    ),
    Metric(
        "comeback_rate",
        "Comebacks",
        "How often the winner had trailed by two fish of the least worth, or more, leaving out drawn games.",
        tolerance=0.02,
        kind="rate",
        values=flag("comeback"),
        per=decisive,
    ),
    Metric(
        "lead_changes",
        "Lead changes",
        "How many times in an average game the player behind on captures gets ahead.",
        tolerance=0.1,
        kind="mean",
        values=column("lead_changes"),
        unit="a game",
        ceiling="lead_changes",
    ),
    Metric(
        "branching",
        "Choices per step",
        "How many steps a player can choose from, averaged over every step played.",
        tolerance=0.25,
        kind="mean",
        values=column("step_options"),
        per=column("steps"),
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
        values=column("tokens_drawn"),
        unit="a game",
        ceiling="tokens_drawn",
    ),
    Metric(
        "pile_emptied_rate",
        "Pile used up",
        "The share of games in which the last token of the pile was drawn.",
        tolerance=0.02,
        kind="rate",
        values=flag("pile_emptied"),
        ceiling="pile_emptied",
    ),
    Metric(
        "births",
        "Births",
        "How many fish are born in an average game, both players together.",
        tolerance=0.25,
        kind="mean",
        values=column("births"),
        unit="a game",
        ceiling="births",
    ),
    Metric(
        "growths",
        "Growths",
        "How many times a fish grows in an average game, both players together.",
        tolerance=0.25,
        kind="mean",
        values=column("growths"),
        unit="a game",
        ceiling="growths",
    ),
    Metric(
        "wreck_passes",
        "Wreck passes",
        "How many steps go through a wreck in an average game, both players together.",
        tolerance=0.25,
        kind="mean",
        values=column("wreck_passes"),
        unit="a game",
        ceiling="wreck_passes",
    ),
    Metric(
        "big_fish_rate",
        "Games with a big fish",
        "The share of games in which some fish grew to be big, or bigger.",
        tolerance=0.02,
        kind="rate",
        values=flag("big_fish"),
        ceiling="big_fish",
    ),
    Metric(
        "rule_win_rate",
        "Won by a rule",
        "The share of games won because a space, token or house rule said so.",
        tolerance=0.02,
        kind="rate",
        values=equals("reason", "rule"),
        ceiling="rule_wins",
    ),
    Metric(
        "quiet_rate",
        "Ended by quiet turns",
        "The share of games that ended because too many turns in a row had no capture.",
        tolerance=0.02,
        kind="rate",
        values=equals("reason", "quiet"),
        ceiling="quiet_endings",
    ),
)
