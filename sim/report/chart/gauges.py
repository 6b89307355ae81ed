"""The chart of figures that share no scale, such as a review's checks: each has its own, with its sound range."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sim.report.chart.canvas import (
    BAND,
    BLUE,
    GREEN,
    GREY,
    LEADING,
    LINE,
    ORANGE,
    SMALL,
    SOFT,
    WASH,
    Canvas,
    Key,
    wrapped,
)
from sim.report.chart.forest import Track
from sim.report.chart.scale import scale_for
from sim.report.results import Band, Figure

_MOST_ROWS = 10
_LEAST_ROW = 40
_NAMES_SHARE = 0.48
_MARKS = {
    "warning": Key("diamond", ORANGE, "needs attention"),
    "undecided": Key("ring", BLUE, "undecided"),
    "ok": Key("dot", BLUE, "sound"),
}
_NOT_JUDGED = Key("dot", GREY, "not judged")


class Gauge(NamedTuple):
    name: str
    figure: Figure
    sound: Band | None
    verdict: str


@dataclass(frozen=True)
class Gauges:
    gauges: Sequence[Gauge]

    def draw(self, canvas: Canvas) -> None:
        across, shown = canvas.right - canvas.left, self.gauges[:_MOST_ROWS]
        left, width = canvas.left + _NAMES_SHARE * across, (1 - _NAMES_SHARE) * across - 12
        for place, (name, found, sound, verdict) in enumerate(shown):
            lines = wrapped(name, left - canvas.left - 16, SMALL, verdict == "warning", most=4)
            aim = [sound.meaning] if sound else []
            text_height = SMALL * LEADING * (len(lines) + len(aim))
            top, height = canvas.y, max(_LEAST_ROW, text_height + 10)
            if place % 2 == 0:
                canvas.add("rect", x=canvas.left, y=top, width=across, height=height, fill=WASH)
            y = canvas.lines(canvas.left + 6, top + (height - text_height) / 2, lines, bold=verdict == "warning")
            canvas.lines(canvas.left + 6, y, aim, colour=GREEN)
            track = Track(scale_for(found.metric, [found.estimate], (0, *(sound[:2] if sound else ()))), left, width)
            middle = top + height / 2
            canvas.line(left, middle + 7, left + width, middle + 7, LINE)
            if sound:
                track.band(canvas, sound.low, sound.high, middle, middle + 14)
            track.point(canvas, found, middle, *_MARKS.get(verdict, _NOT_JUDGED)[:2])
            canvas.y += height
        marks = dict.fromkeys(_MARKS.get(each.verdict, _NOT_JUDGED) for each in shown)
        canvas.legend([*marks, Key("whisker", BLUE, "95% interval"), Key("square", BAND, "the sound range")])
        rest = f" These are {len(shown)} of the {len(self.gauges)} rows of the table." * (len(shown) < len(self.gauges))
        canvas.paragraph(f"Each row has a scale of its own.{rest}", SMALL, SOFT)
