"""A round robin between bots: the cross table and Elo ratings."""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from sim.analysis.columns import Array, Columns, Floats, on_common_games
from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.repeats import distinct_if_repeated
from sim.analysis.stats.estimate import Z, of_repeats
from sim.analysis.stats.intervals import score_interval
from sim.analysis.stats.members import Seating, error_of_rows, joint_member_error, seating_of
from sim.analysis.stats.sample import sum_of_squares

Matches = Mapping[tuple[str, str], pd.DataFrame]  # (bot in the first seat, bot in the second seat): games

ELO_PER_LOGIT = 400 / math.log(10)


class _Match(NamedTuple):
    bot: int
    opponent: int
    numbers: Array
    scores: Array  # for each deal, the bot's mean over both seatings
    sides: list[tuple[Seating | None, Floats]]  # for each seating, its members and each game's surprise in points
    is_of_repeats: bool


def cross_table(matches: Matches) -> pd.DataFrame:
    """Each bot's score against each other one, as in ladder.csv. `n` counts games; the interval counts deals."""
    bots, played = _both_seatings(matches)
    rows = {}
    for match in played:
        deals = len(match.scores)
        found = score_interval(float(match.scores.sum(dtype=np.float64)), sum_of_squares(match.scores), deals)
        members = joint_member_error((seating, residuals / (2 * deals)) for seating, residuals in match.sides)
        found = of_repeats(found.value, deals) if match.is_of_repeats else members.widened(found).clipped(0, 1)
        rows[match.bot, match.opponent] = found.value, found.low, found.high, 2 * deals
        rows[match.opponent, match.bot] = 1 - found.value, 1 - found.high, 1 - found.low, 2 * deals
    return pd.DataFrame(
        [(bots[bot], bots[opponent], *rows[bot, opponent]) for bot, opponent in sorted(rows)],
        columns=["bot", "opponent", "score", "low", "high", "n"],
    )


def ratings(matches: Matches, anchor: str) -> pd.DataFrame:
    """Bradley-Terry ratings on the Elo scale, strongest first. The anchor is 0 by definition, interval and all.

    An end that no game bounds, as after a clean sweep, is infinite. If any match is of repeated games, all are blank.
    """
    bots, played = _both_seatings(matches)
    if anchor not in bots:
        raise ValueError(f"The anchor {anchor!r} is not among the bots: {', '.join(bots)}.")
    free = [position for position, bot in enumerate(bots) if bot != anchor]
    sides = np.eye(len(bots))[:, free]
    design = np.array([sides[match.bot] - sides[match.opponent] for match in played])
    # One made-up draw in each match keeps a clean sweep finite.
    games = np.array([2 * len(match.scores) + 1 for match in played])
    points = np.array([2 * match.scores.sum(dtype=np.float64) + 0.5 for match in played])
    strengths, information = _fit(design, games, points)
    inverse = np.linalg.inv(information)
    covariance = inverse @ design.T @ _points_covariance(played) @ design @ inverse
    rating, reach = ELO_PER_LOGIT * sides @ strengths, ELO_PER_LOGIT * Z * sides @ np.sqrt(np.diag(covariance))
    reach = np.hypot(reach, _members_reach(played, ELO_PER_LOGIT * sides @ inverse @ design.T))
    reaches = _takes_points(played, len(bots))
    low = np.where(reaches[:, bots.index(anchor)], rating - reach, -math.inf)
    high = np.where(reaches[bots.index(anchor)], rating + reach, math.inf)
    if any(match.is_of_repeats for match in played):
        low[free] = high[free] = math.nan
    table = pd.DataFrame({"bot": bots, "rating": rating, "low": low, "high": high})
    return table.sort_values("rating", ascending=False, kind="stable", ignore_index=True)


def _both_seatings(matches: Matches) -> tuple[list[str], list[_Match]]:
    bots = list(dict.fromkeys(bot for seats in matches for bot in seats))
    if len(bots) < 2:
        raise ValueError("A ladder needs at least two bots.")
    first_points = METRICS[HEADLINE].values
    played = []
    for (bot, name), (opponent, opponent_name) in combinations(enumerate(bots), 2):
        if (name, opponent_name) not in matches or (opponent_name, name) not in matches:
            raise ValueError(f"{name} and {opponent_name} must have played each other from both seats.")
        first, second = on_common_games(Columns(matches[name, opponent_name]), Columns(matches[opponent_name, name]))
        ours = first_points(first).astype(np.float64), 1 - first_points(second).astype(np.float64)
        sides = [
            (seating_of(games), points - points.mean()) for games, points in zip((first, second), ours, strict=True)
        ]
        is_of_repeats = any(map(distinct_if_repeated, (first, second)))
        played.append(_Match(bot, opponent, first.numbers("game"), (ours[0] + ours[1]) / 2, sides, is_of_repeats))
    return bots, played


def _fit(design: Floats, games: Floats, points: Floats) -> tuple[Floats, Floats]:
    """Newton's method for the likeliest strengths, with the information matrix there."""
    strengths = np.zeros(design.shape[1])
    for _ in range(200):
        expected = special.expit(design @ strengths)
        information = design.T * (games * expected * (1 - expected)) @ design
        step = np.linalg.solve(information, design.T @ (points - games * expected))
        longest = np.abs(step).max()
        strengths += step / max(1.0, longest)  # a full step can overshoot when scores are near 100%
        if longest < 1e-10:
            break
    return strengths, information


def _takes_points(played: list[_Match], bots: int) -> Array:
    """Whether each bot took a point from each other, or from one that did. If not, it may be any way behind."""
    takes = np.eye(bots, dtype=bool)
    for match in played:
        takes[match.bot, match.opponent] = (match.scores > 0).any()
        takes[match.opponent, match.bot] = (match.scores < 1).any()
    return np.asarray(np.linalg.matrix_power(takes, bots))


def _members_reach(played: list[_Match], per_point: Floats) -> Floats:
    """For each bot, given what a point in each match adds to its rating."""
    seated = [
        (at, seating, residuals)
        for at, match in enumerate(played)
        for seating, residuals in match.sides
        if seating is not None
    ]
    reach = np.zeros(len(per_point))
    if seated:
        numbers = np.unique(np.concatenate([match.numbers for match in played]))
        seatings = [seating for _, seating, _ in seated]
        size = max(seating.size for seating in seatings)
        for bot, weights in enumerate(per_point):
            by_game = np.zeros((len(numbers), size))
            for at, seating, residuals in seated:
                by_game[np.searchsorted(numbers, played[at].numbers)] += seating.influences_by_game(
                    weights[at] * residuals, size
                )
            reach[bot] = error_of_rows(by_game, seatings).reach()
    return reach


def _points_covariance(played: list[_Match]) -> Floats:
    """Between the matches' points, deal by deal, as all matches share the deals. Each gets one made-up upset."""
    numbers = np.unique(np.concatenate([match.numbers for match in played]))
    residuals = np.zeros((len(played), len(numbers)), dtype=np.float32)
    for row, match in zip(residuals, played, strict=True):
        row[np.searchsorted(numbers, match.numbers)] = 2 * (match.scores - match.scores.mean())
    return np.asarray(residuals @ residuals.T + np.eye(len(played)), dtype=np.float64)
