"""Verdicts in plain words."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from sim.analysis.estimate import Estimate
from sim.analysis.fairness import MOST_CUT_OFF, Fairness
from sim.analysis.goals import Goal
from sim.analysis.metrics import FAIR_SCORE, HEADLINE, METRICS
from sim.config import SEATS
from sim.report.words import bots_phrase, counted, few, figure, interval, listed, with_interval
from sim.runner.manifest import Series

CAUTION = "Ranges are 95% intervals. Bots played these games; people play differently, so test at the table too."
# What terminals and overviews show; the files have every metric.
KEY_METRICS = (HEADLINE, "turns", "comeback_rate")
_ECHOES = ("first_win_rate", "second_win_rate", "first_decisive_rate")
_MOST_NAMED = 6
_FEWEST_TO_FORECAST = 30


def fair_band(tolerance: float) -> tuple[float, float]:
    return FAIR_SCORE - tolerance, FAIR_SCORE + tolerance


def plain(word: str) -> str:
    return word.replace("_", " ")


def label(metric: str, bots: tuple[str, str] | None = None, opening: bool = False) -> str:
    """A metric's label, for the middle of a sentence unless `opening`. Two different bots stand for the seats."""
    text = METRICS[metric].label
    if bots and bots[0] != bots[1]:
        for seat, bot in zip(("First player", "Second player"), bots, strict=True):
            if text.startswith(seat):
                return bot + text.removeprefix(seat)
    return text if opening else text[0].lower() + text[1:]


def side_names(bots: tuple[str, str]) -> dict[str, str]:
    """What to call each seat: by its bot, if the two differ."""
    return {seat: f"the {seat} player" if bots[0] == bots[1] else bot for seat, bot in zip(SEATS, bots, strict=True)}


def balance_words(found: Fairness, bots: tuple[str, str]) -> str:
    """The verdict in a word or two. Between different bots it is about the match, not the seats."""
    if found.balance == "no_verdict":
        return "no verdict: games stall"
    if bots[0] == bots[1]:
        return plain(found.balance)
    return {"fair": "even", "favours_first": f"favours {bots[0]}", "favours_second": f"favours {bots[1]}"}.get(
        found.balance, found.balance
    )


def stalling_warning(stalled: Sequence[str], noun: str = "variant") -> list[str]:
    if not stalled:
        return []
    return [
        f"In {few(stalled, noun)}, many games are drawn or cut off by the turn limit, so the score says little about "
        "balance."
    ]


def fairness_sentences(series: Series, found: Fairness) -> list[str]:
    """The verdict; the figure behind it; whether there is an edge; whether that matters."""
    is_match, sides = "different_bots" in found.obstacles, side_names(series.bots)
    score = (
        f"With {bots_phrase(series.bots)}, {sides['first']} scores {figure(HEADLINE, found.score.value)} over "
        f"{counted(series.games, 'game')} (95% interval: {interval(HEADLINE, found.score)}; a draw counts half)."
    )
    if found.balance == "no_verdict":
        return [f"No verdict on {series.name}: {_stalling(found)}.", score, _mend(found)]
    headline = _headline(series, found, sides, is_match)
    band = " to ".join(f"{end:.1%}".replace(".0%", "%") for end in fair_band(found.tolerance))
    edge = (
        f"Yes, for {sides[found.edge]}: the interval excludes 50%."
        if found.edge
        else "None shows: the interval includes 50%."
    )
    matters = {
        "fair": f"No: the whole interval is within {band}.",
        "undecided": f"Undecided: the interval is partly within {band}. {_to_settle(found.games_needed, series.games)}",
    }.get(found.balance, f"Yes: the whole interval is outside {band}.")
    sentences = [headline, score, f"Is there an edge? {edge}", f"Does it matter? {matters}"]
    if is_match:
        sentences.append("There is no verdict on the seats themselves: with different bots, seat and skill are mixed.")
    return sentences


def _headline(series: Series, found: Fairness, sides: Mapping[str, str], is_match: bool) -> str:
    fair = "an even game between {} and {}".format(*series.bots) if is_match else "fair"
    if found.balance == "fair":
        return f"{series.name} is {fair}."
    if found.balance == "undecided" and found.edge:
        return f"In {series.name}, {sides[found.edge]} has an edge; these games do not settle whether it matters."
    if found.balance == "undecided":
        return f"These games do not settle whether {series.name} is {fair}."
    seat = found.balance.removeprefix("favours_")
    other = sides["second" if seat == "first" else "first"]
    return f"In {series.name}, {sides[seat]} beats {other}." if is_match else f"{series.name} favours {sides[seat]}."


def _stalling(found: Fairness) -> str:
    reasons = {
        "turn_limit": f"the bots stall, and the turn limit cuts off over {MOST_CUT_OFF:.0%} of the games",
        "draws": "over half of the games are drawn",
    }
    return "; ".join(text for obstacle, text in reasons.items() if obstacle in found.obstacles)


def _mend(found: Fairness) -> str:
    advice = "Try a higher win.turn_limit or other --bots." if "turn_limit" in found.obstacles else "Try other --bots."
    mixed = (
        " The seats also hold different bots, so seat and skill are mixed."
        if "different_bots" in found.obstacles
        else ""
    )
    return f"That score says little about balance while games go undecided.{mixed} {advice}"


def _to_settle(games: int | None, played: int) -> str:
    if played < _FEWEST_TO_FORECAST:
        return "These are too few games to say how many would settle it."
    return f"About {games:,} games would settle it." if games else "No practical number of games would settle it."


def change_of(row: Any) -> Estimate:
    """The difference in a row of comparison.csv."""
    return Estimate(row.difference, row.low, row.high, row.n)


def balance_headline(baseline: Series, rows: Sequence[Any]) -> str:
    """What the variants do to the balance, from their rows of comparison.csv for first_score."""
    sides = side_names(baseline.bots)
    told = {
        "higher": f"the balance moves towards {sides['first']} with",
        "lower": f"the balance moves towards {sides['second']} with",
        "same": "the balance stays the same with",
        "undecided": "these games do not settle whether the balance moves with",
    }
    names = {verdict: [row.variant for row in rows if row.verdict == verdict] for verdict in told}
    clauses = [f"{told[verdict]} {few(found, 'variant')}" for verdict, found in names.items() if found]
    return f"Against {baseline.name}, {'; '.join(clauses)}."


def comparison_sentences(rows: pd.DataFrame, bots: tuple[str, str]) -> list[str]:
    """What one variant changed, what it did not, and what is undecided."""
    by_verdict: dict[str, list[Any]] = {"changed": [], "same": [], "undecided": []}
    for row in rows.itertuples():
        by_verdict.get(str(row.verdict), by_verdict["changed"]).append(row)
    changed = sorted(by_verdict["changed"], key=interest)
    undecided = sorted(by_verdict["undecided"], key=interest)
    sentences = [
        _some("Changed", [f"{label(row.metric, bots)} {_from_to(row)}" for row in changed]),
        _some("The same", [label(row.metric, bots) for row in by_verdict["same"]], 2 * _MOST_NAMED),
        _some("Undecided", [f"{label(row.metric, bots)} ({_needed(row)})" for row in undecided], _MOST_NAMED // 2),
    ]
    return [sentence for sentence in sentences if sentence]


def interest(row: Any) -> tuple[int, float]:
    """Orders the rows of a comparison: the key metrics, then the largest changes, then what first_score has said."""
    place = KEY_METRICS.index(row.metric) if row.metric in KEY_METRICS else len(KEY_METRICS) + (row.metric in _ECHOES)
    return place, 0 if pd.isna(row.difference) else -abs(row.difference) / METRICS[row.metric].tolerance


def _from_to(row: Any) -> str:
    verb = "up" if row.difference > 0 else "down"
    return f"{verb} from {figure(row.metric, row.baseline_value)} to {figure(row.metric, row.value)}"


def _needed(row: Any) -> str:
    if pd.isna(row.low):
        return "too few such games"
    return (
        "no practical number of games would settle it"
        if pd.isna(row.games_needed)
        else f"about {row.games_needed:,} games would settle it"
    )


def _some(heading: str, items: Sequence[str], most: int = _MOST_NAMED) -> str:
    more = [f"and {len(items) - most} more"] if len(items) > most else []
    return f"{heading}: {'; '.join([*items[:most], *more])}." if items else ""


def goals_phrase(goals: Sequence[Goal], bots: tuple[str, str]) -> str:
    return listed(goal_phrase(goal, bots) for goal in goals)


def goal_phrase(goal: Goal, bots: tuple[str, str]) -> str:
    low, high = (
        None if end is None else f"{end * 100:g}%" if METRICS[goal.metric].is_rate else f"{end:g}"
        for end in (goal.low, goal.high)
    )
    wanted = f"at most {high}" if low is None else f"at least {low}" if high is None else f"{low} to {high}"
    return f"{label(goal.metric, bots)} {wanted}"


def goal_sentence(goal: Goal, estimate: Estimate, bots: tuple[str, str], stalled: bool) -> str:
    if stalled and goal.metric == HEADLINE:
        return f"the goal of {goal_phrase(goal, bots)} is not met, as too many games are drawn or cut off"
    outcome = {"met": "met", "failed": "not met", "undecided": "not shown to be met"}[goal.status(estimate)]
    return f"the goal of {goal_phrase(goal, bots)} is {outcome}, at {with_interval(goal.metric, estimate)}"
