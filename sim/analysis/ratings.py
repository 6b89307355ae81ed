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
from sim.analysis.stats.estimate import Z
from sim.analysis.stats.intervals import score_interval
from sim.analysis.stats.sample import sum_of_squares

Matches = Mapping[tuple[str, str], pd.DataFrame]  # (bot in the first seat, bot in the second seat): games

ELO_PER_LOGIT = 400 / math.log(10)


class _Match(NamedTuple):
    bot: int
    opponent: int
    numbers: Array
    scores: Array  # for each deal, the bot's mean over both seatings


def cross_table(matches: Matches) -> pd.DataFrame:
    """Each bot's score against each other one, as in ladder.csv. `n` counts games; the interval counts deals."""
    bots, played = _both_seatings(matches)
    rows = {}
    for match in played:
        deals = len(match.scores)
        found = score_interval(float(match.scores.sum(dtype=np.float64)), sum_of_squares(match.scores), deals)
        rows[match.bot, match.opponent] = found.value, found.low, found.high, 2 * deals
        rows[match.opponent, match.bot] = 1 - found.value, 1 - found.high, 1 - found.low, 2 * deals
    return pd.DataFrame(
        [(bots[bot], bots[opponent], *rows[bot, opponent]) for bot, opponent in sorted(rows)],
        columns=["bot", "opponent", "score", "low", "high", "n"],
    )


def ratings(matches: Matches, anchor: str) -> pd.DataFrame:
    """Bradley-Terry ratings on the Elo scale, strongest first. The anchor is 0 by definition, interval and all."""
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
    table = pd.DataFrame({"bot": bots, "rating": rating, "low": rating - reach, "high": rating + reach})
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
        played.append(
            _Match(bot, opponent, first.numbers("game"), (first_points(first) + 1 - first_points(second)) / 2)
        )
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


def _points_covariance(played: list[_Match]) -> Floats:
    """Between the matches' points, deal by deal, as all matches share the deals. Each gets one made-up upset."""
    numbers = np.unique(np.concatenate([match.numbers for match in played]))
    surprises = np.zeros((len(played), len(numbers)), dtype=np.float32)
    for row, match in zip(surprises, played, strict=True):
        row[np.searchsorted(numbers, match.numbers)] = 2 * (match.scores - match.scores.mean())
    return np.asarray(surprises @ surprises.T + np.eye(len(played)), dtype=np.float64)
