"""Has the club learned this game?"""

from sim.analysis.learning import exam_score, grade
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.config.bots import USUAL_BOT
from sim.report.blocks import cell
from sim.report.club import FAULTS, club_name, length_phrase, remedy
from sim.report.document import Curve, Point, Report, Section, Table
from sim.report.formatting import figure, with_interval
from sim.report.grammar import counted
from sim.report.remarks import title
from sim.studies.train.study import TrainFindings

_BAR_WIDTH = 25
_HOW_TO_READ = (
    "Before training, the club knows the boxed games, so a flat curve well above 50% means that this game took little "
    "more. These checks are short, and their intervals cover only the luck of their games."
)


def tell(found: TrainFindings) -> Report:
    summary, name, series = found.summary, title(found), found.run.manifest.series
    bot, exams, definition = summary.bot, summary.exams, found.run.manifest.bots[summary.bot]
    who, result = club_name(bot), grade(exams, found.score, found.draws)
    points = [
        Point(f"After round {number}" if number else "Before training", exam_score(exam))
        for number, exam in enumerate(exams)
    ]
    rows = [
        (point.label, f"{exam.games:,}", cell(HEADLINE, point.estimate))
        for point, exam in zip(points, exams, strict=True)
    ]
    bars = ["#" * round(point.estimate.value * _BAR_WIDTH) for point in points]
    columns = ("Learning curve", "Games", f"Score against {USUAL_BOT}")
    if result == "learned":
        headline = f"Yes, {who} has learned {name} well enough to beat {USUAL_BOT}."
    elif summary.grade == "learned":
        headline = f"These games do not settle whether {who} has learned {name}."
    else:
        headline = f"Not clearly: in {name}, {FAULTS[result]}."
    answer = [
        headline,
        f"It scores {with_interval(HEADLINE, found.score)} against {USUAL_BOT} over "
        f"{counted(found.score.n, 'fresh game')}, half of them from each seat.",
        f"It was trained on these rules alone{length_phrase(definition)}. In the checks along the way, it went from "
        f"{figure(HEADLINE, points[0].estimate.value)} to {figure(HEADLINE, points[-1].estimate.value)}.",
    ]
    if result != "learned":
        if summary.grade == "learned":
            answer.append(f"Its last check, of {counted(exams[-1].games, 'game')}, went better. Try more --games.")
        else:
            answer.append(remedy(bot, definition, result))
    elif summary.grade != "learned":
        answer.append("Other reports go by the last check alone, which was less clear, and so will carry a warning.")
    answer.append("The training is kept: run, compare, layouts and ladder on these rules start at once.")
    curve = Curve(f"Score against {USUAL_BOT}", "rounds of training", points, FAIR_SCORE)
    return Report(
        question=f"Has {who} learned {name}?",
        answer=answer,
        featured=series[0],
        beside=series,
        brief=[Table((*columns, ""), [(*row, bar) for row, bar in zip(rows, bars, strict=True)]), _HOW_TO_READ],
        sections=[Section("The learning curve", [_HOW_TO_READ, curve, Table(columns, rows)])],
        tells_training=True,
    )
