"""The games of `lbf review`: a first look at everything, fresh games for what looks wrong, and a remedy."""

from collections.abc import Iterable
from dataclasses import replace

from sim.config import Config, change
from sim.config.equivalence import game_key
from sim.config.limits import MAX_GAMES
from sim.engine.compiled.streams import MAIN_STAGE
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.findings.standoffs import standoff_stage
from sim.studies.review.checks import FEW_USUAL_GAMES, Check, Matchup
from sim.studies.review.findings import (
    REMEDY_STAGE,
    REVIEW_FILE,
    check_results,
    copy_name,
    ends_standoffs,
    first_look,
    remedy_results,
)
from sim.studies.review.findings import find as find
from sim.studies.review.openings import OPENING_GAMES
from sim.studies.review.questions import checks_for
from sim.studies.review.questions.stalling import hunger_checks, remedy_checks
from sim.studies.review.request import ReviewRequest
from sim.studies.session.session import CONFIRM_FILES, Order, Plan, StudySession

_FIRST_LOOK, _REMEDY = 0.7, 0.05  # shares of the budget; the rest confirms
_MOST_FRESH = 2  # times the games of the first look
_FEWEST_GAMES = 2


def plan(request: ReviewRequest) -> Plan:
    def play(session: StudySession) -> None:
        session.details["questions"] = request.questions
        session.details["club"] = request.club_name
        session.details["plugins"] = list(request.plugins)
        session.details["sources"] = [None if isinstance(each, Config) else each for each in request.variants]
        session.details["reviewed"] = [config.name for config in request.configs]
        session.expect(request.budget * len(request.configs), at_most=True)
        for config in request.configs:
            _Reviewer(session, request, config).review()

    name = "-".join([*(config.name for config in request.configs), "review"])
    copies = [copy_name(number) for number in range(len(request.configs))]
    files = [
        REVIEW_FILE,
        f"{REMEDY_STAGE}_games.csv",
        f"{standoff_stage(REMEDY_STAGE)}_games.csv",
        *CONFIRM_FILES,
        *copies,
    ]
    changes = (
        (config, each.changes)
        for config in request.configs
        for each in _matchups(checks_for(config, request.questions))
    )
    families = [[config] for config in (*request.configs, *(change(*each) for each in changes if each[1]))]
    return Plan(name, play, families, files, request.ask and request.questions)


class _Reviewer:
    def __init__(self, session: StudySession, request: ReviewRequest, config: Config) -> None:
        self._session, self._request, self._config = session, request, config
        self._left = request.budget

    def review(self) -> None:
        run, config, budget, questions = self._session.run, self._config, self._request.budget, self._request.questions
        checks = checks_for(config, questions)
        matchups = _matchups(checks, FEW_USUAL_GAMES, *[OPENING_GAMES] * ("opening" in questions))
        scale = budget * _FIRST_LOOK / _weight(matchups)
        self._play(matchups, scale, MAIN_STAGE, "Looking at")

        _, suspects = first_look(run, config, checks)
        if matchups := _matchups(suspects):
            affordable = (self._left - budget * _REMEDY) / _weight(matchups)
            self._play(matchups, min(affordable, _MOST_FRESH * scale), CONFIRM_STAGE, "Confirming for")
            warnings = [each for each in check_results(run, config, checks) if each.verdict == "warning"]
            is_standoff = any(each.check.kind == "standoff" for each in warnings)
            if any(each.question == "stalling" for each in warnings):
                self._try(remedy_checks(config), self._left * (0.6 if is_standoff else 1), scale)
            if is_standoff and not ends_standoffs(remedy_results(run, config, remedy_checks)):
                self._try(hunger_checks(config), self._left / 2, scale)

    def _try(self, checks: Iterable[Check], games: float, scale: float) -> None:
        if matchups := _matchups(checks):
            self._play(matchups, min(games / _weight(matchups), scale), REMEDY_STAGE, "Trying a remedy for")

    def _play(self, matchups: list[Matchup], scale: float, stage: str, task: str) -> None:
        """The fewest games, and those that measure stand-offs, come off the top, so that the budget holds."""
        most = 0 if self._session.is_of_earlier_release else self._session.standoff_games
        unpushed = [each for each in matchups if each.seeks_standoffs]  # played twice, but again only up to `most`
        games = scale * _weight(matchups) - _FEWEST_GAMES * len(matchups + unpushed)
        scale = max(games / _weight(matchups + unpushed), (games - most * len(unpushed)) / _weight(matchups), 0)
        orders = [self._order(matchup, _FEWEST_GAMES + int(matchup.weight * scale), stage) for matchup in matchups]
        before = self._games_so_far()
        self._session.play(orders, f"{task} {self._config.name}")
        self._left -= self._games_so_far() - before

    def _games_so_far(self) -> int:
        return sum(series.games for series in self._session.run.manifest.series)

    def _order(self, matchup: Matchup, games: int, stage: str) -> Order:
        whole, players = self._config, self._request.players_by_role
        name = matchup.series_name(whole.name)
        config = replace(change(whole, matchup.changes), name=name) if matchup.changes else whole
        if not self._session.is_of_earlier_release and game_key(config) == game_key(whole):
            config = whole  # a part that can never act must not seem to, by way of another club
        first, second = (players[bot] for bot in matchup.bots)
        games = min(games, self._request.games or MAX_GAMES)
        order = Order(name, config, (first, second), games, stage, traced=matchup.traced)
        shared = [whole] * self._session.is_of_earlier_release
        return order._replace(held=matchup.held, shared=shared, seeks_standoffs=matchup.seeks_standoffs)


def _matchups(checks: Iterable[Check], *first: Matchup) -> list[Matchup]:
    found: dict[Matchup, Matchup] = {}
    for matchup in (*first, *(matchup for check in checks for matchup in check.matchups)):
        found[matchup] = max(matchup, found.get(matchup, matchup), key=lambda each: each.weight)
    return list(found.values())


def _weight(matchups: Iterable[Matchup]) -> int:
    return sum(matchup.weight for matchup in matchups)
