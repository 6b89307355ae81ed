"""Screening for `lbf tune`: variants play more and more games for as long as they might be the answer."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sim.analysis.fairness import MOST_CUT_OFF, MOST_DRAWN
from sim.analysis.goals import Goal, Status, anchored, tie_breakers
from sim.analysis.metrics import HEADLINE
from sim.analysis.significance import games_to_narrow
from sim.analysis.stats.estimate import Estimate
from sim.config import Config
from sim.studies.findings.measured import figures
from sim.studies.request.base import Pair, names_standoffs
from sim.studies.request.grid import Settings
from sim.studies.session.lineup import Sharing
from sim.studies.session.session import Order, StudySession

FIRST_GAMES = 50
# A score near a half means nothing unless games get decided, so a goal for it brings these along.
_DECIDED = (Goal("turn_limit_rate", None, MOST_CUT_OFF), Goal("draw_rate", None, MOST_DRAWN))
_SHARE_OF_SLACK = 0.45  # of the room between an estimate and a goal's end, what the fresh interval may take


@dataclass(eq=False)
class Candidate:
    config: Config
    changes: Settings
    size: tuple[int, float]  # how many settings change, and how far
    games: int = 0
    status: Status = "undecided"
    miss: float = math.inf
    off_centre: float = math.inf
    estimates: dict[str, Estimate] = field(default_factory=dict)

    @property
    def nearness(self) -> tuple[float, float]:
        """Smaller is better."""
        return self.miss, self.off_centre


class Race:
    def __init__(
        self, session: StudySession, players: Pair, goals: Sequence[Goal], most_each: int, shared: Sharing
    ) -> None:
        self._shared = shared
        self._session, self._players, self._most_each = session, players, most_each
        self._goals = goals
        self._guards = _DECIDED if any(goal.metric == HEADLINE for goal in goals) else ()
        self.spent = 0

    def anchor(self, present: Candidate) -> None:
        """Measure the present game well, as `more` and `less` are counted from it."""
        self.play_to([present], self._most_each // 2 + 1)
        self._goals = anchored(self._goals, present.estimates)
        self._judge(present, present.estimates)

    def play_to(self, candidates: Iterable[Candidate], games: int) -> None:
        games = min(games, self._most_each)
        behind = [each for each in candidates if each.games < games]
        orders = [
            Order(
                each.config.name,
                each.config,
                self._players,
                games,
                shared=self._shared(each.config),
                seeks_standoffs=names_standoffs(self._goals),
            )
            for each in behind
        ]
        played = self._session.play(orders, "Screening")
        for each, series in zip(behind, played, strict=True):
            self.spent += games - each.games
            each.games = games
            metrics = {goal.metric for goal in (*self._goals, *self._guards)}
            self._judge(each, figures(self._session.run, series, metrics))

    def run(self, candidates: Sequence[Candidate], allowance: int) -> None:
        """Double the games of those still in doubt, within `allowance`; if it is short, only for the most promising.

        A candidate leaves when it clearly fails or clearly meets the goals, or when a smaller change clearly does.
        """
        limit, games = self.spent + allowance, FIRST_GAMES
        while True:
            games = min(games, self._most_each)
            smallest_met = min((each.size for each in candidates if each.status == "met"), default=(math.inf, 0))
            alive = [each for each in candidates if each.status == "undecided" and each.size < smallest_met]
            alive = [each for each in alive if games // 2 <= each.games or games <= FIRST_GAMES]
            room = limit - self.spent
            if games > FIRST_GAMES and sum(max(games - each.games, 0) for each in alive) > room / 2:
                # Those that seem to meet the goals go on by size, and the others by how near they come.
                alive.sort(key=lambda each: (each.miss, each.size))
                alive = alive[: max(room // games, min(2 * room // games, 2))]
            elif games <= FIRST_GAMES:
                alive = alive[: room // games]
            if not alive:
                return
            self.play_to(alive, games)
            if games == self._most_each:
                return
            games *= 2

    def games_to_confirm(self, candidate: Candidate) -> float:
        """About how many fresh games should put every interval inside its goal, if the screen was right."""
        needed = 0.0
        for goal in self._goals:
            found, (low, high) = candidate.estimates[goal.metric], goal.bounds
            slack = min(found.value - low, high - found.value)
            if not slack > 0 or math.isnan(found.half_width):
                return math.inf
            needed = max(
                needed, games_to_narrow(candidate.games, found.half_width, slack, found.floor) / _SHARE_OF_SLACK**2
            )
        return needed

    def _judge(self, candidate: Candidate, found: dict[str, Estimate]) -> None:
        statuses = {goal.status(found[goal.metric]) for goal in self._goals}
        guards = {goal.status(found[goal.metric]) for goal in self._guards}
        candidate.estimates = found
        candidate.miss = sum(goal.miss(found[goal.metric].value) for goal in (*self._goals, *self._guards))
        candidate.off_centre = sum(goal.off_centre(found[goal.metric].value) for goal in tie_breakers(self._goals))
        if "failed" in statuses | guards:
            candidate.status = "failed"
        else:
            candidate.status = "undecided" if "undecided" in statuses or candidate.miss else "met"
