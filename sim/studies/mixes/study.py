"""`lbf mixes`: its plan, and what its games show."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from sim.analysis.columns import Columns
from sim.analysis.goals import parse_goal
from sim.analysis.metrics import METRICS
from sim.analysis.mixes.choice import best_first
from sim.analysis.mixes.model import HeldOut, PileModel, Predictions
from sim.analysis.mixes.swaps import Swap, swaps
from sim.analysis.stats.estimate import BLANK
from sim.analysis.stats.sample import sample_of
from sim.analysis.stats.shared_club import error_from
from sim.runner.match import POOLED_STAGE
from sim.runner.store.folder import Run
from sim.studies.findings.base import Findings
from sim.studies.findings.finalists import BEST_FILE
from sim.studies.findings.groups import COMPARISON_FILE, groups
from sim.studies.findings.kept_config import kept_config
from sim.studies.findings.measured import Measured
from sim.studies.mixes.aims import metrics_for
from sim.studies.mixes.finals import Finals
from sim.studies.mixes.piles import Piles, fit_models
from sim.studies.mixes.request import MixesRequest
from sim.studies.mixes.search import Search
from sim.studies.request.grid import TOKENS
from sim.studies.session.session import Plan, StudySession

MIXES_FILE, SWAPS_FILE = "mixes.csv", "swaps.csv"
_SWAP_COLUMNS = ["more", "in_place_of", "metric", "change", "low", "high"]


def plan(request: MixesRequest) -> Plan:
    piles = Piles(request.present, request.rules, request.sizes)
    search = Search(request, piles)

    def play(session: StudySession) -> None:
        session.details["piles"] = piles.to_data()
        search.play(session)

    files = [MIXES_FILE, SWAPS_FILE, COMPARISON_FILE, BEST_FILE, f"{POOLED_STAGE}_games.csv"]
    name = f"{request.present.name}-mixes"
    return Plan(name, play, search.own_clubs(), files, piles.to_data(), search.shared_clubs())


@dataclass(frozen=True, kw_only=True)
class MixesFindings(Findings):
    """Arrays and rows are those of `piles`."""

    piles: Piles
    finals: Finals
    metrics: Sequence[str]  # those to show
    figures: Mapping[str, Predictions]  # played where a pile is among `confirmed`, and otherwise modelled
    confirmed: Mapping[int, Measured]  # by row
    order: Sequence[int]  # rows, best first: the finalists by their fresh games, then the rest by the model
    pooled_games: Mapping[int, int]  # by row
    swaps: Sequence[Swap]  # in piles like the present one
    held_out: Mapping[str, HeldOut]


def find(run: Run) -> MixesFindings:
    (group,) = groups(run)
    present, pooled = group.baseline.config, run.manifest.stage(POOLED_STAGE)
    piles = Piles.from_data(present, run.manifest.details["piles"])
    finals = Finals(group, piles, [parse_goal(text) for text in run.manifest.request["goals"]])
    confirmed = {
        piles.rows[pile]: each for each in finals.order if (pile := piles.of(each.series.config)) in piles.rows
    }
    models = fit_models(run, piles)
    metrics = [name for name in metrics_for(finals.aims) if name in models]
    with threadpool_limits(1):
        screened = {goal.metric for goal in finals.aims[0].all} & models.keys()
        figures = {name: models[name].predict(piles.counts) for name in screened}
        by_model = best_first(figures, finals.aims[0].all, piles.changed).tolist()
        if any(pooled[0].schedules):
            models = {name: _for_own_clubs(run, model, piles, confirmed) for name, model in models.items()}
        figures = {name: _figures(model, piles, confirmed) for name, model in models.items()}
        effects = list(
            swaps([models[name] for name in metrics], piles.kinds, piles.counts, piles.counts[piles.nearest])
        )
    order = list(dict.fromkeys([*confirmed, *by_model]))
    pooled_games = {piles.rows[piles.of(series.config)]: series.games for series in pooled}
    best = finals.best.series
    note = f"{present.name} with the pile that a study of its tokens chose."
    return MixesFindings(
        run=run,
        piles=piles,
        finals=finals,
        metrics=metrics,
        figures=figures,
        confirmed=confirmed,
        order=order,
        pooled_games=pooled_games,
        swaps=effects,
        held_out={name: models[name].held_out for name in metrics},
        configs={BEST_FILE: kept_config(run, best.config, present, f"{present.name}-best", note)},
        tables={
            MIXES_FILE: _mixes_table(piles, figures, confirmed, pooled_games, order),
            SWAPS_FILE: _swaps_table(effects),
            COMPARISON_FILE: group.comparison,
        },
        checked=[best],
    )


def _for_own_clubs(run: Run, model: PileModel, piles: Piles, confirmed: Mapping[int, Measured]) -> PileModel:
    """The model saw shared clubs. How far it is from the finalists' own clubs shows how far off it may be anywhere."""
    modelled, metric = model.predict(piles.counts[list(confirmed)]), model.metric
    gaps = [
        (each.estimates[metric.name].minus(modelled.at(place)), sample.game_variance)
        for place, each in enumerate(confirmed.values())
        if (sample := sample_of(Columns(run.games(each.series)), metric)).n
    ]
    return model.with_players_error(error_from(metric.name, gaps))


def _figures(model: PileModel, piles: Piles, confirmed: Mapping[int, Measured]) -> Predictions:
    found = model.predict(piles.counts)
    for row, each in confirmed.items():
        played = each.estimates.get(model.metric.name, BLANK)
        found.value[row], found.low[row], found.high[row] = played.value, played.low, played.high
    return found


def _mixes_table(
    piles: Piles,
    figures: Mapping[str, Predictions],
    confirmed: Mapping[int, Measured],
    pooled_games: Mapping[int, int],
    order: Sequence[int],
) -> pd.DataFrame:
    rows = range(len(piles.all))
    columns: dict[str, Any] = {
        **{TOKENS + kind: piles.counts[:, place] for place, kind in enumerate(piles.kinds)},
        "rank": np.argsort(order) + 1,
        "tokens_changed": piles.changed,
        "source": ["confirmed" if row in confirmed else "modelled" for row in rows],
        "games": [confirmed[row].series.games if row in confirmed else pooled_games.get(row, 0) for row in rows],
    }
    for name, found in figures.items():
        digits = 3 - math.floor(math.log10(METRICS[name].tolerance))  # further ones differ between processors
        columns |= {name + end: each.round(digits) for end, each in zip(("", "_low", "_high"), found, strict=True)}
    return pd.DataFrame(columns).iloc[list(order)].reset_index(drop=True)


def _swaps_table(effects: Sequence[Swap]) -> pd.DataFrame:
    rows = [
        (swap.more, swap.fewer, metric, change.value, change.low, change.high)
        for swap in effects
        for metric, change in swap.changes.items()
    ]
    return pd.DataFrame(rows, columns=_SWAP_COLUMNS).round(5)
