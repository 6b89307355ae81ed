"""The games of `lbf design`: measure the present game, search, and put the finalists to bots that took no part."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from sim.analysis.deals.scores import spread
from sim.config import Config
from sim.runner.match import spread_stage
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.runner.warmup import warm_up_openings
from sim.studies.design.findings import ANSWER_FILES
from sim.studies.design.findings import find as find
from sim.studies.design.objective import Objective
from sim.studies.design.remedies import SET_UPS_STAGE, DealRemedies, Remedy, pie_rule, turn_remedies
from sim.studies.design.request import DesignRequest
from sim.studies.design.surrogate import COARSE, FINE, Surrogate
from sim.studies.design.tile_search import SEARCH_STAGE, Scorer, TileSearch, whole_deals
from sim.studies.findings.groups import COMPARISON_FILE
from sim.studies.findings.same_games import SAME
from sim.studies.findings.spreads import spread_files
from sim.studies.session.session import CONFIRM_FILES, Order, Plan, StudySession

# Shares of the budget. The search for tiles and for set-ups takes 0.38.
_MEASURING = 0.05
_SPREAD_OF_THE_TWO, _SPREAD_OF_THE_REST = 0.12, 0.028  # each: the present game and the best; two more and five remedies
_GAMES_OF_THE_TWO, _GAMES_OF_THE_REST = 0.02, 0.012
_STANDOFFS = 0.001  # for each finalist
_GAMES_FOR_A_SURROGATE_DEAL = 100
_FEWEST_SURROGATE_DEALS = 256
_LIKELY_FINALISTS = 7


def plan(request: DesignRequest) -> Plan:
    present, goals = request.present, list(map(str, request.given_goals))

    def play(session: StudySession) -> None:
        session.expect(request.budget, at_most=True)
        session.details.update(goals=goals, edits=request.edits, bots=[player.name for player in request.pair])
        session.details["standoff_goals"] = list(map(str, request.standoff_goals))
        session.standoff_games = min(session.standoff_games, int(request.budget * _STANDOFFS))
        if not session.is_of_earlier_release:
            session.details[SAME] = {}  # no repeat is ever proposed
        designs, remedies = _search(session, request)
        if SAME in session.details:
            remedies = [each for each in remedies if each.changes(present)]
        _confirm(session, request, designs, remedies)

    files = [*ANSWER_FILES, COMPARISON_FILE, *CONFIRM_FILES, *spread_files(CONFIRM_STAGE)]
    files += [f"{stage}_games.csv" for stage in (SEARCH_STAGE, SET_UPS_STAGE)]
    redrawing = request.redrawing
    identity = [goals, request.edits, redrawing.tiles, redrawing.addable, redrawing.removable, redrawing.twins]
    # The finalists are not known yet, so some small changes stand in for them in the time estimate.
    finalists = [
        replace(present, win=replace(present.win, turn_limit=present.win.turn_limit + more + 1))
        for more in range(_LIKELY_FINALISTS)
    ]
    judges = [(judge, [config]) for judge in request.judges for config in (present, *finalists)]
    return Plan(f"{present.name}-design", play, [request.family], files, identity, judges)


def _search(session: StudySession, request: DesignRequest) -> tuple[list[Config], list[Remedy]]:
    present, objective = request.present, Objective(request.given_goals, request.tolerance)
    order = Order(
        present.name,
        present,
        request.pair,
        whole_deals(request.budget * _MEASURING, request.most_each),
        SEARCH_STAGE,
        shared=request.family,
    )
    games = session.run.games(session.play([order], "Measuring the present game")[0])
    scorer = Scorer(objective, games)
    deals_differ = spread(games).sd.low > 0
    session.details.update(sifted=0, played=0, correlation=None, searched=False)
    falls_short = scorer.miss or any(goal.direction for goal in objective.given)
    if not (falls_short if objective.given else deals_differ):
        return [], list(turn_remedies(present))
    ensemble = session.ready(request.surrogate_bot, request.family).ensemble
    assert ensemble
    deals = max(request.budget // _GAMES_FOR_A_SURROGATE_DEAL, _FEWEST_SURROGATE_DEALS)
    warm_up_openings(ensemble, session.run.note)
    coarse, surrogate = (Surrogate(session, present, ensemble, games, depth, deals) for depth in (COARSE, FINE))
    search = TileSearch(session, request, objective, [coarse, surrogate], scorer)
    designs = [each.config for each in search.finalists()]
    correlation = surrogate.correlation if deals_differ else None
    session.details.update(sifted=search.sifted, played=search.played, correlation=correlation, searched=True)
    return designs, [*DealRemedies(session, request, objective, surrogate).best(), *turn_remedies(present)]


def _confirm(
    session: StudySession,
    request: DesignRequest,
    designs: Sequence[Config],
    remedies: Sequence[Remedy],
) -> None:
    """How many games each gets is fixed before any of them is seen."""
    present, most = request.present, request.most_each
    shared = [*request.family, *filter(None, [pie_rule(present)])] if session.is_of_earlier_release else []
    entries = {present.name: (present, ())} | {
        f"{present.name} design {letter}": (config, ())
        for letter, config in zip(ascii_uppercase, designs, strict=False)
    }
    session.details["designs"] = list(entries)[1:]
    session.details["remedies"] = kinds = {f"{present.name} with {each.kind}": each.kind for each in remedies}
    variants = {**entries, **{name: each[1:] for name, each in zip(kinds, remedies, strict=True)}}
    orders = []
    for number, (name, (config, layouts)) in enumerate(variants.items()):
        is_one_of_two = number <= bool(designs)
        games = min(int(request.budget * (_GAMES_OF_THE_TWO if is_one_of_two else _GAMES_OF_THE_REST)), most)
        further = whole_deals(request.budget * (_SPREAD_OF_THE_TWO if is_one_of_two else _SPREAD_OF_THE_REST), most)
        order = Order(
            name,
            replace(config, name=name),
            request.judges,
            games,
            CONFIRM_STAGE,
            layouts,
            is_one_of_two,
            shared=shared,
            seeks_standoffs=True,
        )
        if layouts:  # their own games show their spread
            orders.append(order._replace(games=min(games + further, most * len(layouts))))
        else:
            orders += [
                order,
                order._replace(games=further, stage=spread_stage(CONFIRM_STAGE), traced=False, seeks_standoffs=False),
            ]
    session.play(orders, "Confirming")
