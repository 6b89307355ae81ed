"""lbf run: is this game balanced?"""

from sim.analysis.summary import estimates
from sim.config import Config
from sim.report.blocks import metrics_table
from sim.report.document import Report
from sim.report.verdicts import fairness_sentences
from sim.runner.store.folder import Run
from sim.studies.lineup import Lineup, groups
from sim.studies.panel import PANEL_FILE, fairness_conclusions, with_panel
from sim.studies.plan import Options, Plan
from sim.studies.session import Session

_IN_TERMINAL = (
    *("first_win_rate", "second_win_rate", "draw_rate", "turns_p50", "turns_p90"),
    *("comeback_rate", "first_capture_win_rate", "wipeout_rate", "turn_limit_rate"),
)


def plan(config: Config, options: Options) -> Plan:
    lineup = Lineup.of(config, options)

    def play(session: Session) -> None:
        lineup.play_enough(session, [config], options, options.games_for(config))

    return Plan("run", config.name, [config], lineup.players, play, files=[PANEL_FILE])


def report(run: Run) -> Report:
    played = groups(run)
    lead, series = played[0], played[0].baseline
    found = Report(
        question=f"Is {series.name} balanced?",
        answer=fairness_sentences(series, lead.fairness(series.name)),
        featured=series,
        brief=[metrics_table(estimates(run.games(series), _IN_TERMINAL), series.bots)],
        checked=run.manifest.series,
    )
    return with_panel(found, played, lambda group: fairness_conclusions(group, group.series))
