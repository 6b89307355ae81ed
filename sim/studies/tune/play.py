"""The games of `lbf tune`."""

from sim.config.limits import MAX_GAMES
from sim.studies.shared.asking.grid import SKIPPED_FILE
from sim.studies.shared.judging.groups import COMPARISON_FILE
from sim.studies.shared.judging.same_games import SAME, plays_each_variant
from sim.studies.shared.playing.plan import CONFIRM_FILES, Plan
from sim.studies.shared.playing.study_session import StudySession
from sim.studies.tune.changes import Changes
from sim.studies.tune.findings import NEAREST_FILE, TUNED_FILE
from sim.studies.tune.request import TuneRequest
from sim.studies.tune.tuning import Tuning


def plan(request: TuneRequest) -> Plan:
    present, goals = request.present, request.read_goals(request.goals)
    texts = list(map(str, goals))

    def play(session: StudySession) -> None:
        once = not plays_each_variant(session.run.path)
        changes = Changes(present, request.axes, once)
        session.details["goals"] = texts
        if once:
            session.details[SAME] = changes.same  # it grows with the search
        budget = request.budget // (1 + request.measures_spread)  # the spread takes as many games again
        session.expect(request.budget, at_most=True)
        Tuning(session, changes, request.pair, goals, budget, request.games or MAX_GAMES).search()

    files = [TUNED_FILE, NEAREST_FILE, COMPARISON_FILE, SKIPPED_FILE, *CONFIRM_FILES]
    # Which variants it will try is not known beforehand, but each is made of these changes.
    singly = Changes(present, request.axes).of_count(1)
    family = [present, *(each.config for each in singly)]
    return Plan(f"{present.name}-tune", play, [family], files, identity=[request.axes, texts])
