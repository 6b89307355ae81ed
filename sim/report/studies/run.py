"""Is this game balanced?"""

from sim.analysis.metrics import DEAL_SPREAD
from sim.report.blocks import metrics_table
from sim.report.club import course_of_games
from sim.report.document import Report
from sim.report.remarks import title
from sim.report.verdicts import INVENTED_ENDINGS, fairness_sentences
from sim.studies.run.study import RunFindings

_IN_TERMINAL = (
    *("first_win_rate", "second_win_rate", "draw_rate", "turns_p50", "turns_p90"),
    *("comeback_rate", "first_capture_win_rate", "wipeout_rate", "turn_limit_rate"),
)


def tell(found: RunFindings) -> Report:
    game, name = found.game, title(found)
    metrics = [
        *_IN_TERMINAL,
        *(each for each in INVENTED_ENDINGS if game.estimates[each].value),
        *({DEAL_SPREAD} & game.estimates.keys()),
    ]
    return Report(
        question=f"Is {name} balanced?",
        answer=fairness_sentences(name, game.series, game.fairness),
        featured=game.series,
        brief=[
            metrics_table({metric: game.estimates[metric] for metric in metrics}, game.series.bots),
            *course_of_games(found.run, [game.series]),
        ],
    )
