"""The chart of modules in pairs: a cell for each pair, above the usual chart of the variants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sim.report.chart.canvas import BAND, LEADING, LINE, SMALL, SOFT, WASH, Canvas, Chart, Key, wrapped

_LOOKS = {  # the sign is for those who cannot tell the colours apart, and for cells too small for words
    "more": ("+", Key("square", "#f6c58c", "+ more than their sum")),
    "less": ("\u2212", Key("square", "#b3d3ee", "\u2212 less than their sum")),
    "mixed": ("±", Key("square", "#d6c8ec", "± more in one figure, less in another")),
    "adds up": ("=", Key("square", BAND, "= they add up")),
    "undecided": ("?", Key("square", WASH, "? no interaction shown")),
    "unmerged": ("\u00d7", Key("square", LINE, "\u00d7 cannot be merged")),
}
_WIDEST_CELL, _LEAST_FOR_WORDS, _WIDEST_NAMES = 260, 120, 150
_PADDING, _GAP = 6, 3


class PairCell(NamedTuple):
    reading: str  # a key of _LOOKS
    title: str
    details: Sequence[str] = ()


@dataclass(frozen=True)
class PairGrid:
    modules: Sequence[str]
    cells: Mapping[tuple[str, str], PairCell]  # by the earlier module, then the later
    below: Chart

    def draw(self, canvas: Canvas) -> None:
        columns, rows = self.modules[:-1], self.modules[1:]
        names_width = min(_WIDEST_NAMES, (canvas.right - canvas.left) / 4)
        left = canvas.left + names_width
        width = min(_WIDEST_CELL, (canvas.right - left) / len(columns))
        headings = [wrapped(name, width - _GAP, SMALL, bold=True, most=3) for name in columns]
        ends = [
            canvas.lines(left + (place + 0.5) * width, canvas.y, lines, bold=True, anchor="middle")
            for place, lines in enumerate(headings)
        ]
        canvas.y = max(ends) + _GAP
        for count, row in enumerate(rows, 1):
            name = wrapped(row, names_width - _PADDING, SMALL, bold=True, most=3)
            cells = [self.cells[column, row] for column in columns[:count]]
            texts = [_lines(cell, width - _GAP - 2 * _PADDING) for cell in cells]
            most_lines = max(len(name), *(len(title) + len(details) for title, details in texts))
            height = SMALL * LEADING * most_lines + 2 * _PADDING
            canvas.lines(canvas.left, canvas.y + _PADDING, name, bold=True)
            for place, (cell, (title, details)) in enumerate(zip(cells, texts, strict=True)):
                x, colour = left + place * width, _LOOKS[cell.reading][1].colour
                canvas.add("rect", x=x, y=canvas.y, width=width - _GAP, height=height, fill=colour, rx=3)
                middle = x + (width - _GAP) / 2
                y = canvas.lines(middle, canvas.y + _PADDING, title, bold=True, anchor="middle")
                canvas.lines(middle, y, details, anchor="middle")
            canvas.y += height + _GAP
        readings = {cell.reading for cell in self.cells.values()}
        canvas.legend(key for reading, (_, key) in _LOOKS.items() if reading in readings)
        canvas.paragraph("Below: each variant's own figures.", SMALL, SOFT)
        canvas.y += 2 * _PADDING
        self.below.draw(canvas)


def _lines(cell: PairCell, width: float) -> tuple[list[str], list[str]]:
    sign = _LOOKS[cell.reading][0]
    if width < _LEAST_FOR_WORDS:
        return [sign], []
    details = [line for detail in cell.details for line in wrapped(detail, width, SMALL, most=3)]
    return wrapped(f"{sign} {cell.title}", width, SMALL, bold=True), details
