"""`lbf layouts`: screen many deals, narrow down the fairest and the least fair, and confirm those."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import pandas as pd

from sim.analysis.deals.scores import Spread, deal_scores, predicted_scores, spread, tile_effects
from sim.analysis.fairness import Fairness, fairness
from sim.analysis.metrics import DEAL_SPREAD, FAIR_SCORE, HEADLINE
from sim.analysis.stats.estimate import ALPHA, Estimate
from sim.config import Board, Config, Dealing
from sim.config.limits import MAX_GAMES
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.store.folder import Run
from sim.runner.store.manifest import CONFIRM_STAGE, Series
from sim.studies.findings.base import Findings
from sim.studies.findings.measured import Measured, measure
from sim.studies.findings.spreads import spread_files
from sim.studies.layouts.request import LayoutsRequest
from sim.studies.request.base import Pair
from sim.studies.session.session import CONFIRM_FILES, Order, Plan, StudySession

LAYOUTS_FILE, TILES_FILE = "layouts.csv", "tile_effects.csv"

# "outliers": the screen does not show that a typical deal matters, but some deals differ on fresh games.
SpreadVerdict = Literal["one_deal", "unsettled", "none", "slight", "some", "outliers", "matters"]


class ConfirmedDeal(NamedTuple):
    series: Series
    picked_as: list[str]  # what the screen took it for: "fairest", or best for "first" or "second"
    fairness: Fairness

    @property
    def layout(self) -> str:
        return self.series.layouts[0]


class TileEffect(NamedTuple):
    tile: str
    degrees: int | None  # None stands for all its turns
    place: str  # by its bottom left space, as a spin names it
    effect: Estimate
    is_clear: bool


@dataclass(frozen=True, kw_only=True)
class LayoutsFindings(Findings):
    """Of one config."""

    file: str  # where its fairest deal is saved
    screen: Measured
    deals: int  # the different ones that were screened
    every_deal: bool
    spread: Spread
    verdict: SpreadVerdict
    confirmed: Sequence[ConfirmedDeal]  # on fresh games, the fairest first
    tiles: Sequence[TileEffect]
    others: Sequence["LayoutsFindings"] = ()  # those of the first config hold those of the rest

    def checked_for(self, metric: str) -> Sequence[Series]:
        return [each.screen.series for each in (self, *self.others)] if metric == DEAL_SPREAD else self.checked


def fairest_file(number: int) -> str:
    return f"fairest-{number + 1}.yaml" if number else "fairest.yaml"


def name_prefix(number: int, config: Config) -> str:
    """A deal's series is named by its layout, after this."""
    return f"{config.name}: " if number else ""


def find(run: Run) -> LayoutsFindings:
    details = [run.manifest.details, *run.manifest.details.get("others", ())]
    found = [_find_one(run, number, ours) for number, ours in enumerate(details)]
    tables = {
        name: pd.concat([each.tables[name].assign(variant=each.screen.name) for each in found])
        for name in found[0].tables
    }
    return replace(found[0], others=found[1:], tables=tables, checked=[each.checked[0] for each in found])


def _find_one(run: Run, number: int, details: Mapping[str, Any]) -> LayoutsFindings:
    screen = run.manifest.stage(MAIN_STAGE)[number]
    games, every_deal, picks = run.games(screen), details["every_deal"], details["picks"]
    confirmed = [
        ConfirmedDeal(each, [pick for pick in picks if each.layouts[0] in picks[pick]], measure(run, each, ()).fairness)
        for each in run.manifest.stage(CONFIRM_STAGE)
        if each.name == name_prefix(number, screen.config) + each.layouts[0]
    ]
    screened, effects, between = deal_scores(games), tile_effects(games, every_deal), spread(games, every_deal)
    scores = [screened.assign(stage="screen")]
    scores += [deal_scores(run.games(each.series)).assign(stage=CONFIRM_STAGE) for each in confirmed]
    fresh = spread(pd.concat([run.games(each.series) for each in confirmed]), every_deal=True)
    confirmed.sort(key=lambda each: _unfairness(each.fairness))
    return LayoutsFindings(
        run=run,
        file=fairest_file(number),
        screen=measure(run, screen, ()),
        deals=len(screened),
        every_deal=every_deal,
        spread=between,
        verdict=spread_verdict(between, fresh.p, [each.fairness.score for each in confirmed], run.manifest.tolerance),
        confirmed=confirmed,
        tiles=_tiles(effects, screen.config.board),
        tables={
            LAYOUTS_FILE: pd.concat(scores)[["layout", "stage", HEADLINE, "low", "high", "n"]],
            TILES_FILE: effects,
        },
        checked=[confirmed[0].series],
    )


def spread_verdict(screen: Spread, fresh_p: float, fresh: Sequence[Estimate], tolerance: float) -> SpreadVerdict:
    """From the screen and the fresh games together. `fresh_p` is against the confirmed deals being alike."""
    if screen.sd.n == 1:
        return "one_deal"
    gap = max(each.low for each in fresh) - min(each.high for each in fresh)  # between the furthest intervals
    differ = screen.p < ALPHA
    if differ and screen.sd.low > tolerance:
        return "matters"
    if differ and screen.sd.high > tolerance and not gap > 2 * tolerance:
        return "some"
    if fresh_p < ALPHA and gap > (2 * tolerance if differ else 0):
        return "outliers"
    if differ:
        return "slight"
    seen = max(each.value for each in fresh) - min(each.value for each in fresh)
    return "unsettled" if math.isnan(screen.sd.high) or seen > 2 * tolerance or fresh_p < ALPHA else "none"


def _unfairness(found: Fairness) -> tuple[bool, float]:
    return found.balance == "no_verdict", abs(found.score.value - FAIR_SCORE)


def _tiles(effects: pd.DataFrame, board: Board) -> list[TileEffect]:
    found = []
    for row in effects.to_dict("records"):
        column, rank = row["column"] * board.tile_size, (len(board.layout) - 1 - row["row"]) * board.tile_size + 1
        degrees = None if pd.isna(row["degrees"]) else int(row["degrees"])
        effect = Estimate(row["effect"], row["low"], row["high"], row["n"])
        found.append(
            TileEffect(row["tile"], degrees, f"{chr(ord('a') + column)}{rank}", effect, row["p_adjusted"] < ALPHA)
        )
    return found


SHORTLIST_STAGE = "shortlist"

# Shares of the budget; the rest confirms.
_SCREEN, _SHORTLIST_ROUND = 0.55, 0.125
_FEWEST_GAMES_A_DEAL = 4
_GAMES_A_SAMPLED_DEAL = 20
_MOST_DEALS = 100_000
_FEWEST_IN_A_ROUND = 10

# What each pick looks for (smaller is better), and how many deals go into two shortlist rounds and the confirmation.
_PICKS: dict[str, tuple[Callable[[float], float], tuple[int, int, int]]] = {
    "fairest": (lambda score: abs(score - FAIR_SCORE), (48, 12, 3)),
    "first": (lambda score: -score, (12, 4, 2)),
    "second": (lambda score: score, (12, 4, 2)),
}


def plan(request: LayoutsRequest) -> Plan:
    configs = request.configs

    def play(session: StudySession) -> None:
        session.expect(request.budget, at_most=True)
        budget, most_each = request.budget // len(configs), request.games or MAX_GAMES
        first, *others = (
            _search(session, config, request.pair, budget, most_each, name_prefix(number, config))
            for number, config in enumerate(configs)
        )
        session.details.update(first, **{"others": others} if others else {})

    files = [LAYOUTS_FILE, TILES_FILE, f"{SHORTLIST_STAGE}_games.csv", *CONFIRM_FILES]
    files += [spread_files(MAIN_STAGE)[0], *map(fairest_file, range(len(configs)))]
    return Plan(f"{request.present.name}-layouts", play, [[config] for config in configs], files)


def _search(
    session: StudySession, config: Config, players: Pair, budget: int, most_each: int, prefix: str
) -> dict[str, Any]:
    """Returns what the findings need to know."""
    screening = int(budget * _SCREEN)
    deals = Dealing(config.board).every(min(screening // _FEWEST_GAMES_A_DEAL, _MOST_DEALS))
    every_deal = deals is not None
    if deals is None:
        deals = Dealing(config.board).sample(min(screening // _GAMES_A_SAMPLED_DEAL, _MOST_DEALS), session.seed)
    games = len(deals) * min(screening // len(deals), most_each)
    (screen,) = session.play(
        [Order(config.name, config, players, games, layouts=tuple(deals), traced=True, seeks_standoffs=True)],
        "Screening",
    )

    def play(layouts: Iterable[str], games: int, stage: str, task: str) -> dict[str, float]:
        orders = [Order(prefix + each, config, players, games, stage, (each,)) for each in layouts]
        found = {each.layouts[0]: fairness(session.run.games(each)) for each in session.play(orders, task)}
        # A deal on which games stall scores a half without being fair, so it drops out unless all do.
        decided = {layout: each for layout, each in found.items() if each.balance != "no_verdict"}
        return {layout: each.score.value for layout, each in (decided or found).items()}

    scores = {str(layout): float(score) for layout, score in predicted_scores(session.run.games(screen)).items()}
    left, games_each = budget - games, 0
    for round_number in range(2):
        layouts = _union(_picks(scores, round_number))
        more = min(int(budget * _SHORTLIST_ROUND) // len(layouts), most_each - games_each)
        # A round is worth playing only if it leaves something to choose, and knows better than the screen.
        if len(layouts) > len(_union(_picks(scores, -1))) and more >= max(_FEWEST_IN_A_ROUND, games // len(deals)):
            games_each += more
            left -= more * len(layouts)
            scores = play(layouts, games_each, SHORTLIST_STAGE, "Narrowing down")
    picks = _picks(scores, -1)
    play(_union(picks), min(left // len(_union(picks)), most_each), CONFIRM_STAGE, "Confirming")
    return {"every_deal": every_deal, "picks": picks}


def _picks(scores: Mapping[str, float], round_number: int) -> dict[str, list[str]]:
    return {
        pick: sorted(scores, key=lambda layout: measure(scores[layout]))[: counts[round_number]]
        for pick, (measure, counts) in _PICKS.items()
    }


def _union(picks: Mapping[str, list[str]]) -> list[str]:
    return list(dict.fromkeys(layout for layouts in picks.values() for layout in layouts))
