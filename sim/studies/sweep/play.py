"""The games of `lbf sweep`: the whole grid, then its best again on fresh games."""

from sim.analysis.ranking import rank
from sim.runner.store.manifest import CONFIRM_STAGE
from sim.studies.shared.judging.groups import groups
from sim.studies.shared.judging.same_games import SAME, plays_each_variant
from sim.studies.shared.playing.lineup import likely_games, play_enough, play_lineup
from sim.studies.shared.playing.plan import CONFIRM_FILES, Plan
from sim.studies.shared.playing.study_session import StudySession
from sim.studies.sweep.findings import SWEEP_FILES
from sim.studies.sweep.request import DEFAULT_SWEEP_GAMES, SweepRequest

_CONFIRMED = 3
_ENOUGH_FRESH_GAMES = 10_000


def plan(request: SweepRequest) -> Plan:
    present, grid, goals = request.present, request.grid, request.read_goals(request.goals)

    def play(session: StudySession) -> None:
        if not plays_each_variant(session.run.path):
            session.details[SAME] = request.same
        configs = [config for name, config in grid.configs.items() if name not in session.details.get(SAME, ())]
        varied = [axis.key for axis in grid.axes]
        session.details.update(points=grid.placed, varied=varied, skipped=grid.skipped, goals=list(map(str, goals)))
        games = request.games_each(DEFAULT_SWEEP_GAMES)
        after = min(_CONFIRMED + 1, len(configs)) * _fresh_games(likely_games(request, games))
        games = play_enough(session, request, configs, games, after)
        lead = groups(session.run)[0]
        best = rank(list(lead.series), lead.load, goals, lead.spreads)["variant"][:_CONFIRMED]
        again = [grid.configs[name] for name in dict.fromkeys([present.name, *best])]
        play_lineup(session, request, again, _fresh_games(games), CONFIRM_STAGE)

    family = list(grid.configs.values())
    return Plan(f"{present.name}-sweep", play, [family], [*SWEEP_FILES, *CONFIRM_FILES], identity=grid.points)


def _fresh_games(games: int) -> int:
    """Twice as many as in the sweep, unless that has plenty already."""
    return max(games, min(2 * games, _ENOUGH_FRESH_GAMES))
