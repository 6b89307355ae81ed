"""Has the club learned this game?"""

from sim.analysis.learning import exam_score, grade
from sim.analysis.metrics import FAIR_SCORE, HEADLINE
from sim.config.bots import CLUB, USUAL_BOT
from sim.report.club import FAULTS, club_name, length_phrase, remedy
from sim.report.document import Curve, Point, Report, Section
from sim.report.formatting import figure, with_interval
from sim.report.grammar import counted
from sim.report.next_steps import on_the_same_game
from sim.report.remarks import title
from sim.report.results import Column, Figure, Results, Shown
from sim.studies.train.study import TrainFindings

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
    scores = [Figure(HEADLINE, each) for each in (*(point.estimate for point in points), found.score)]
    results = Results(
        [
            Column("stage", "Stage", [*(point.label for point in points), "On fresh games"]),
            Column("score", f"Score against {USUAL_BOT}", scores, meaning=_HOW_TO_READ),
            Column("games", "Games", [*(exam.games for exam in exams), found.score.n], Shown.PAGE),
        ]
    )
    curve = Curve(f"Score against {USUAL_BOT}", "rounds of training", points, FAIR_SCORE)
    return Report(
        question=f"Has {who} learned {name}?",
        answer=answer,
        featured=series[0],
        beside=series,
        results=results,
        next_steps=on_the_same_game(
            found, "The training is kept, so this starts at once:", "run", *["--bots", bot] * (bot != CLUB)
        ),
        sections=[Section("The learning curve", [_HOW_TO_READ, curve])],
        tells_training=True,
    )
