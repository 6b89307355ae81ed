"""What a variant changed, in plain words."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from sim.analysis.metrics import METRICS
from sim.analysis.stats.estimate import Estimate
from sim.report.verdicts import FEWEST_TO_FORECAST, KEY_METRICS, label, side_names
from sim.report.words import few, figure
from sim.runner.store.manifest import Series

_ECHOES = ("first_win_rate", "second_win_rate", "first_decisive_rate")
_MOST_NAMED = 6
_PACE = {
    ("turns", "lower"): "games are shorter",
    ("turns", "higher"): "games are longer",
    ("comeback_rate", "lower"): "comebacks are rarer",
    ("comeback_rate", "higher"): "comebacks are more common",
}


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


def pace_sentences(comparison: pd.DataFrame) -> list[str]:
    """The settled changes to length and comebacks, so that a page's answer is not about balance alone."""
    clauses = []
    for (metric, verdict), told in _PACE.items():
        rows = comparison[(comparison["metric"] == metric) & (comparison["verdict"] == verdict)]
        if len(rows):
            clauses.append(f"{told} with {few(rows['variant'].tolist(), 'variant')}")
    sentence = "; ".join(clauses)
    return [f"{sentence[0].upper()}{sentence[1:]}."] if clauses else []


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
    if row.n < FEWEST_TO_FORECAST:
        return "too few games to say how many would settle it"
    if pd.isna(row.games_needed):
        return "if it stays there, no practical number of games would settle it"
    return f"about {row.games_needed:,} games would settle it"


def _some(heading: str, items: Sequence[str], most: int = _MOST_NAMED) -> str:
    more = [f"and {len(items) - most} more"] if len(items) > most else []
    return f"{heading}: {'; '.join([*items[:most], *more])}." if items else ""
