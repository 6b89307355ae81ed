"""The games of `lbf compare`."""

from dataclasses import replace

from sim.studies.compare.request import CompareRequest
from sim.studies.shared.judging.conclusions import PANEL_FILE
from sim.studies.shared.judging.groups import COMPARISON_FILE
from sim.studies.shared.judging.same_games import SAME, plays_each_variant
from sim.studies.shared.playing.lineup import play_enough
from sim.studies.shared.playing.plan import Plan
from sim.studies.shared.playing.study_session import StudySession


def plan(request: CompareRequest) -> Plan:
    by_name = {config.name: config for config in request.configs}
    # A variant that is the same game as an earlier one keeps its rows in the tables, with that one's rules and games.
    twins = {name: replace(by_name[same.first], name=name, description="") for name, same in request.same.items()}

    def play(session: StudySession) -> None:
        if plays_each_variant(session.run.path):
            session.prepare([[config] for config in request.configs])
            play_enough(session, request, request.configs, request.games_each())
        else:
            session.details[SAME] = request.same
            play_enough(session, request, list((by_name | twins).values()), request.games_each())

    baseline, *variants = request.configs
    name = f"{baseline.name}-vs-{variants[0].name if len(variants) == 1 else len(variants)}"
    families = [[config] for config in request.configs if config.name not in twins]
    return Plan(name, play, families, [COMPARISON_FILE, PANEL_FILE])
