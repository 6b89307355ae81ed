"""The games of `lbf layouts`: screen many deals, narrow down the fairest and the least fair, confirm those."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from sim.analysis.deals.scores import predicted_scores
from sim.analysis.fairness import fairness
from sim.analysis.metrics import FAIR_SCORE
from sim.config import Config, Dealing
from sim.config.limits import MAX_GAMES
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.layouts.findings import LAYOUTS_FILE, TILES_FILE, fairest_file, name_prefix
from sim.studies.layouts.request import LayoutsRequest
from sim.studies.shared.asking.requests import Pair
from sim.studies.shared.judging.spreads import spread_files
from sim.studies.shared.playing.plan import CONFIRM_FILES, Plan
from sim.studies.shared.playing.study_session import Order, StudySession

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
        [Order(config.name, config, players, games, layouts=tuple(deals), traced=True)], "Screening"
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
