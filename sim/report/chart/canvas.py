"""An SVG that is drawn from the top down, and what a chart must do to be drawn on one."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from sim.config.errors import printable

INK, SOFT, LINE, WASH = "#1c2730", "#55636e", "#d9e0e4", "#f2f6f8"
BLUE, ORANGE, GREY, WHITE = "#0b5394", "#d97d0d", "#7b8791", "#ffffff"
GREEN, BAND, WARNING = "#17694f", "#d5ede6", "#8a4b00"
SMALL, USUAL = 12, 14
LEADING = 1.3  # from one line to the next, in font sizes

_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_LETTER = 0.5  # the mean width of a character, in font sizes, with some to spare
_BOLD = 1.08
_LONGEST_TITLE = 1_000


class Key(NamedTuple):
    """An entry of a legend."""

    shape: str  # one of those that `Canvas.mark` draws
    colour: str
    meaning: str


def text_width(text: str, size: float, bold: bool = False) -> float:
    return cell_len(text) * size * _LETTER * (_BOLD if bold else 1)


def wrapped(text: str, width: float, size: float, bold: bool = False, most: int | None = None) -> list[str]:
    """SVG breaks no lines by itself."""
    if not (text := printable(text)):
        return []
    letters = max(4, int(len(text) * width / max(text_width(text, size, bold), 1)))
    return textwrap.wrap(text, letters, max_lines=most, placeholder="…", break_on_hyphens=False)


class Canvas:
    """Things go between `left` and `right`, and `y` is where the next one begins. Text is escaped."""

    def __init__(self, width: int, margin: int = 0) -> None:
        self.width, self.margin = width, margin
        self.left, self.right, self.y = margin, width - margin, float(margin)
        self._root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "font-family": _FONT})
        self._title = SubElement(self._root, "title")
        self.add("rect", width="100%", height="100%", fill=WHITE)

    def add(self, tag: str, **attributes: float | str) -> Element:
        """`stroke_width` stands for `stroke-width`."""
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
            for name, value in attributes.items()
        }
        return SubElement(self._root, tag, written)

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str = LINE, **style: float | str) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, **style)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = SMALL,
        colour: str = INK,
        bold: bool = False,
        anchor: str = "start",
    ) -> None:
        """`y` is the baseline of the letters."""
        style = {"font_weight": "bold"} if bold else {}
        self.add("text", x=x, y=y, font_size=size, fill=colour, text_anchor=anchor, **style).text = printable(text)

    def lines(
        self,
        x: float,
        top: float,
        lines: Sequence[str],
        size: float = SMALL,
        colour: str = INK,
        bold: bool = False,
        anchor: str = "start",
    ) -> float:
        """Returns where they end."""
        for number, line in enumerate(lines):
            self.text(x, top + size * (1 + number * LEADING), line, size, colour, bold, anchor)
        return top + size * LEADING * len(lines)

    def paragraph(self, text: str, size: float = USUAL, colour: str = INK, bold: bool = False, most: int = 6) -> None:
        lines = wrapped(text, self.right - self.left, size, bold, most)
        self.y = self.lines(self.left, self.y, lines, size, colour, bold) + 4 * bool(lines)

    def mark(self, shape: str, x: float, y: float, colour: str) -> None:
        """A dot, a ring, a diamond, a square, a whisker or dashes, around this point."""
        if shape in ("dot", "ring"):
            self.add(
                "circle", cx=x, cy=y, r=4, fill=colour if shape == "dot" else WHITE, stroke=colour, stroke_width=1.6
            )
        elif shape == "diamond":
            self.add("path", d=f"M{x:.1f} {y - 6:.1f}l6 6l-6 6l-6 -6z", fill=colour)
        elif shape == "square":
            self.add("rect", x=x - 7, y=y - 6, width=14, height=12, fill=colour)
        elif shape == "whisker":
            self.whisker(x - 7, x + 7, y, colour)
        else:
            self.line(x, y - 7, x, y + 7, colour, stroke_dasharray="4 3")

    def whisker(self, start: float, end: float, y: float, colour: str) -> None:
        path = f"M{start:.1f} {y - 4:.1f}v8m0 -4H{end:.1f}m0 -4v8"
        self.add("path", d=path, fill="none", stroke=colour, stroke_width=1.6)

    def legend(self, keys: Iterable[Key]) -> None:
        x, self.y = float(self.left), self.y + 8
        for shape, colour, meaning in keys:
            if x > self.left and x + 20 + text_width(meaning, SMALL) > self.right:
                x, self.y = self.left, self.y + 19
            self.mark(shape, x + 7, self.y + 8, colour)
            self.y = (
                self.lines(x + 20, self.y, wrapped(meaning, self.right - x - 20, SMALL), colour=SOFT) - SMALL * LEADING
            )
            x += 38 + text_width(meaning, SMALL)
        self.y += 21

    def svg(self, title: str) -> str:
        """`title` is for those who cannot see it."""
        height = round(self.y + self.margin)
        self._title.text = printable(title[:_LONGEST_TITLE])
        self._root.attrib |= {"width": str(self.width), "height": str(height), "viewBox": f"0 0 {self.width} {height}"}
        return tostring(self._root, "unicode")


class Chart(Protocol):
    def draw(self, canvas: Canvas) -> None:
        """With its axes and legend, from `canvas.y` down, and moving that on. On a phone, it has 350 units across."""
