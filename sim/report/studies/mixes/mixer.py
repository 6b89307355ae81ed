"""The table that the page's mixer looks its figures up in."""

import math

import numpy as np

from sim.analysis.metrics import METRICS
from sim.analysis.stats.estimate import BLANK
from sim.report.chart.canvas import INK, Canvas
from sim.report.chart.picture import NARROW
from sim.report.chart.scale import scale_for
from sim.report.document import Gauge, Mixer
from sim.report.formatting import figure
from sim.report.grammar import counted
from sim.report.results import Column
from sim.report.studies.mixes.chart import PileChart
from sim.studies.mixes.study import MixesFindings

_MOST_GAUGES = 6


def mixer_for(found: MixesFindings, chart: PileChart) -> Mixer:
    columns, canvas = chart.columns[:_MOST_GAUGES], Canvas(NARROW - 50)
    places = chart.draw_map(canvas, columns[0], columns[1], canvas.left, canvas.right)
    canvas.add("circle", r=13, fill="none", stroke=INK, stroke_width=2.5, **{"class": "cursor"})
    gauges = [_gauge(found, column) for column in columns]
    table = np.column_stack(
        [
            (each * _factor(column)).round(gauge.digits)
            for column, gauge in zip(columns, gauges, strict=True)
            for each in found.figures[column.name]
        ]
    )
    return Mixer(
        tokens=chart.tokens,
        gauges=gauges,
        piles=found.piles.all,
        figures=np.where(np.isfinite(table), table.astype(object), np.array(None)).tolist(),
        sources={
            row: f"Played: these figures are from {counted(each.series.games, 'fresh game')} with it."
            for row, each in found.confirmed.items()
        },
        usual_source="Modelled: these figures are estimated from the games of all piles.",
        presets=[
            (f"{found.finals.order.index(each) + 1}. {chart.caption(each)}", row)
            for row, each in found.confirmed.items()
        ],
        map_svg=canvas.svg("The map of all piles, with a ring around this one"),
        map_places=places,
    )


def _gauge(found: MixesFindings, column: Column) -> Gauge:
    metric, factor, band = METRICS[column.name], _factor(column), column.band
    present = found.finals.present.estimates.get(column.name, BLANK).value
    ends = [float(extreme(found.figures[column.name])) for extreme in (np.nanmin, np.nanmax)]
    scale = scale_for(column.name, [], [*ends, present, *(band[:2] if band else ())])
    digits = len(figure(column.name, 0.5).removesuffix("%").partition(".")[2])
    return Gauge(
        label=column.heading,
        unit="%" * metric.is_rate,
        change_unit=" points" * metric.is_rate,
        digits=digits,
        scale=(round(scale.low * factor, 4), round(scale.high * factor, 4)),
        band=band and (round(max(band.low, scale.low) * factor, 4), round(min(band.high, scale.high) * factor, 4)),
        aim=band.meaning if band else "",
        present=None if math.isnan(present) else round(present * factor, digits),
    )


def _factor(column: Column) -> int:
    return 100 if METRICS[column.name].is_rate else 1
