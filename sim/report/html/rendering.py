"""Filling the templates: escaped, self-contained and no larger than the limit."""

import base64
import hashlib
import math
import sys
from dataclasses import astuple, dataclass
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sim.analysis.metrics import METRICS
from sim.config import SEATS
from sim.config.possibilities import space_uses
from sim.report import formatting, rulebook
from sim.report.document import Cell, Table
from sim.report.grammar import counted
from sim.report.html import art, boards, heat, plots, replay_frames

MOST_BYTES = 4_800_000
LONGEST_TEXT = 10_000


@dataclass(frozen=True)
class PageLimits:
    blocks: int = 200  # of a section, and sections of a page
    variants: int = 24  # that are drawn, each with its charts and a game
    rows: int = 500
    columns: int = 80
    points: int = 200
    spaces: int = 10_000  # of boards or tiles drawn side by side
    actions: int = 1_500  # of one replay
    stalled_actions: int = 160  # enough to see how a game begins, and how it is stuck

    def halved(self) -> "PageLimits":
        return PageLimits(*(max(limit // 2, 2) for limit in astuple(self)))


_MARKED_ROWS_PER_ROW = 10


def shown_rows(table: Table, limit: int) -> list[int]:
    """The first rows and the marked ones."""
    return sorted({*range(min(len(table.rows), limit)), *table.marked[: limit * _MARKED_ROWS_PER_ROW]})


def sort_key(cell: Cell) -> str:
    """A number that JavaScript can read, or nothing for a blank."""
    return "" if math.isnan(cell.order) else f"{max(-sys.float_info.max, min(cell.order, sys.float_info.max)):.12g}"


_PACKAGE = "sim.report.html"
_STYLES = ("page.css", "charts.css", "boards.css", "viewer.css", "mixer.css", "print.css")
_SCRIPTS = ("sorting.js", "choosing.js", "viewer.js", "opening.js", "mixer.js")


def render(template: str, limits: PageLimits, **facts: object) -> str:
    while True:
        page = templates().get_template(template).render(limits=limits, **facts)
        if len(page.encode(errors="replace")) <= MOST_BYTES or limits == limits.halved():
            return page
        limits = limits.halved()


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_shortened,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "sort_keys": True}
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["as_dict"] = lambda record: record._asdict()
    script = _joined(_SCRIPTS)
    environment.globals.update(
        style=_joined(_STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        METRICS=METRICS,
        METRICS_BY_LABEL={metric.label: metric for metric in METRICS.values()},
        SEATS=SEATS,
        rulebook=rulebook,
        needed_art=art.needed_art,
        badges=art.badges,
        legend=boards.legend,
        space_uses=space_uses,
        tile_places=boards.tile_places,
        chance_line=plots.chance_line,
        formatting=formatting,
        counted=counted,
        draw_deal=boards.draw_deal,
        corner_of=boards.corner_of,
        arrow=boards.arrow,
        draw_face=boards.draw_face,
        make_frames=replay_frames.make_frames,
        shade_grid=heat.shade_grid,
        plot_curve=plots.plot_curve,
        plot_intervals=plots.plot_intervals,
        shown_rows=shown_rows,
        sort_key=sort_key,
    )
    return environment


def stylesheet(name: str) -> Markup:
    """For a page that brings its own `style`."""
    return _joined((name,))


def _joined(names: tuple[str, ...]) -> Markup:
    return Markup("\n".join((files(_PACKAGE) / "static" / name).read_text("utf-8") for name in names))


def _shortened(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup) and len(value) > LONGEST_TEXT:
        return f"{value[:LONGEST_TEXT]}… (cut here)"
    return value
