"""Filling the templates: escaped, self-contained and no larger than the limit."""

import base64
import hashlib
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sim.analysis.metrics import METRICS
from sim.config import SEATS
from sim.report import rulebook, words
from sim.report.html import art, boards, chance_line, curve_plot, film, heat, interval_plot, tables
from sim.report.html.room import LONGEST_TEXT, MOST_BYTES, Room

_PACKAGE = "sim.report.html"
_STYLES = ("page.css", "charts.css", "boards.css", "viewer.css", "print.css")
_SCRIPTS = ("sorting.js", "choosing.js", "viewer.js")


def render(template: str, room: Room, **facts: object) -> str:
    while True:
        page = templates().get_template(template).render(room=room, **facts)
        if len(page.encode(errors="replace")) <= MOST_BYTES or room == room.halved():
            return page
        room = room.halved()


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
    script = _joined(_SCRIPTS)
    environment.globals.update(
        style=_joined(_STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        METRICS=METRICS,
        METRICS_BY_LABEL={metric.label: metric for metric in METRICS.values()},
        SEATS=SEATS,
        rulebook=rulebook,
        cast=art.cast,
        legend=boards.legend,
        tile_places=boards.tile_places,
        chance_line=chance_line.chance_line,
        words=words,
        draw_deal=boards.draw_deal,
        corner_of=boards.corner_of,
        arrow=boards.arrow,
        draw_face=boards.draw_face,
        film=film.film,
        shade_grid=heat.shade_grid,
        plot_curve=curve_plot.plot_curve,
        plot_intervals=interval_plot.plot_intervals,
        shown_rows=tables.shown_rows,
        sort_key=tables.sort_key,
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
