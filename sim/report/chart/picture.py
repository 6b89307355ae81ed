"""A report's chart: alone for the page, and with the answer around it for results.svg."""

from sim.report.chart.canvas import LINE, SMALL, SOFT, WARNING, Canvas
from sim.report.chart.forest import Forest
from sim.report.document import Report

PICTURE_FILE = "results.svg"
WIDE, NARROW = 960, 350
_MARGIN = 28
_HEADLINE_SIZE = 20
_MOST_SENTENCES = 5


def chart_svg(report: Report, width: int) -> str:
    canvas = Canvas(width)
    _draw_chart(report, canvas)
    return canvas.svg(report.answer[0])


def picture_svg(report: Report) -> str:
    """It may be passed on without any other file, so it carries the answer and its cautions."""
    canvas, (headline, *rest) = Canvas(WIDE + 2 * _MARGIN, _MARGIN), report.answer
    canvas.paragraph(report.question, colour=SOFT, most=2)
    canvas.paragraph(headline, _HEADLINE_SIZE, bold=True)
    for sentence in rest[: 2 * _MOST_SENTENCES]:
        canvas.paragraph(sentence)
    for caution in report.cautions[:_MOST_SENTENCES]:
        canvas.paragraph(caution, colour=WARNING)
    if (more := len(report.cautions) - _MOST_SENTENCES) > 0:
        canvas.paragraph(f"Cautions that only the report has room for: {more}.", colour=WARNING)
    canvas.y += 14
    _draw_chart(report, canvas)
    canvas.line(canvas.left, canvas.y + 4, canvas.right, canvas.y + 4, LINE)
    canvas.y += 12
    canvas.paragraph(f"{report.players} Little Big Fish balance lab.", SMALL, SOFT)
    return canvas.svg(headline) + "\n"


def _draw_chart(report: Report, canvas: Canvas) -> None:
    (report.chart or Forest(report.results)).draw(canvas)
