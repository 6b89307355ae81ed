"""Which two modules do more or less together than their sum?"""

from collections.abc import Sequence
from dataclasses import replace

from sim.analysis.interactions import INTERACTION_METRICS, Interaction
from sim.analysis.metrics import METRICS
from sim.analysis.significance import tolerance_of
from sim.report.blocks import cell, changes_plot
from sim.report.chart.forest import Forest
from sim.report.chart.pair_grid import PairCell, PairGrid
from sim.report.document import Cell, Point, Report, Row, Section, Step, Table
from sim.report.formatting import few, figure, with_interval
from sim.report.grammar import capital, counted, listed
from sim.report.variants import Variant
from sim.report.verdicts import label
from sim.studies.compare.pairs import INTERACTIONS_FILE, PairFindings
from sim.studies.request.grid import SKIPPED_FILE

_WORDS = {
    "more": "more than their sum",
    "less": "less than their sum",
    "mixed": "other than their sum",
    "adds up": "adds up",
    "undecided": "no interaction shown",
}
_CLEAR = ("more", "less", "mixed")
_MOST_WITH_FIGURES, _MOST_UNMERGED = 2, 4
_MORE_GAMES = 4  # times as many halve the part of an interval that is luck
_METHOD = (
    "An interaction is a pair's change from the baseline, less the changes that its two modules make alone. "
    "A pair is named only if luck is ruled out after allowing for every pair and figure, and adds up only if all its "
    "intervals are too near 0 to matter. The intervals themselves make no such allowance. Two modules that both push "
    f"a figure towards its limit do less than their sum for that reason alone. See {INTERACTIONS_FILE}."
)


def marked_rows(rows: Sequence[Variant], found: PairFindings) -> list[Variant]:
    """The baseline, the pairs that are named, and then the rest, since the screen has room for only a few."""
    readings = {pair.both: _reading(each) for pair, each in found.by_pair.items()}
    baseline, *others = (replace(row, standing=_WORDS.get(readings.get(row.name, ""), "")) for row in rows)
    return [baseline, *sorted(others, key=lambda row: readings.get(row.name) not in _CLEAR)]


def with_pairs(report: Report, found: PairFindings, baseline: str, tolerance: float) -> Report:
    """What a comparison says of each variant moves to the notes."""
    bots = report.featured.bots
    cells = {(pair.one, pair.other): _cell(each, bots) for pair, each in found.by_pair.items()}
    cells |= {
        (each.pair.one, each.pair.other): PairCell("unmerged", "cannot be merged", [each.key])
        for each in found.unmerged
    }
    is_open = any(_reading(each) == "undecided" for each in found.by_pair.values())
    more = Step(f"To look closer at the open pairs, repeat with --games {_MORE_GAMES * report.featured.games}.")
    return replace(
        report,
        question=f"Which modules interact in {baseline}?",
        answer=_answer(found, bots, tolerance),
        chart=PairGrid(found.modules, cells, Forest(report.results)),
        cautions=[*_unmerged(found), *report.cautions],
        next_steps=[more] if is_open else report.next_steps,
        notes=[*report.answer, *report.notes, _METHOD],
        sections=[*([_section(found, bots, tolerance)] if found.by_pair else []), *report.sections],
    )


def _reading(of_pair: Sequence[Interaction]) -> str:
    if clear := {each.reading for each in of_pair if each.is_clear}:
        return clear.pop() if len(clear) == 1 else "mixed"
    return "adds up" if all(each.verdict == "same" for each in of_pair) else "undecided"


def _answer(found: PairFindings, bots: tuple[str, str], tolerance: float) -> list[str]:
    def size(each: Interaction) -> float:
        return abs(each.excess.value) / max(tolerance_of(each.metric, tolerance), METRICS[each.metric].tolerance)

    if not found.by_pair:
        return ["No two of these modules can be merged, so each was only played alone."]
    names: dict[str, list[str]] = {reading: [] for reading in _WORDS}
    for pair, each in found.by_pair.items():
        names[_reading(each)].append(pair.both)
    clauses = [f"{_with_verb(names[reading], 'does', 'do')} {_WORDS[reading]}" for reading in _CLEAR if names[reading]]
    rest = []
    if names["adds up"]:
        rest.append(f"{_with_verb(names['adds up'], 'adds', 'add')} up")
    if names["undecided"]:
        rest.append(f"for {few(names['undecided'], 'pair')}, these games neither show an interaction nor rule one out")
    if not clauses:
        return ["No pair is shown to do more or less than its sum.", f"In all, {'; '.join(rest)}."]
    largest: dict[str, Interaction] = {}
    for each_one in sorted((each for each in found.interactions if each.is_clear), key=size, reverse=True):
        largest.setdefault(each_one.pair.both, each_one)
    return [
        f"Together, {'; '.join(clauses)}.",
        *(_evidence(each, bots) for each in list(largest.values())[:_MOST_WITH_FIGURES]),
        *[f"Of the rest, {'; '.join(rest)}."] * bool(rest),
    ]


def _with_verb(pairs: Sequence[str], one: str, several: str) -> str:
    return f"{few(pairs, 'pair')} {one if len(pairs) == 1 else several}"


def _change(each: Interaction, value: float) -> str:
    return figure(each.metric, value, is_change=True) + " points" * METRICS[each.metric].is_rate


def _evidence(each: Interaction, bots: tuple[str, str]) -> str:
    return (
        f"With {each.pair.both}, the change in {label(each.metric, bots)} is {_change(each, each.together)}, "
        f"against a sum of {figure(each.metric, each.added_up, True)}: "
        f"a gap of {with_interval(each.metric, each.excess, True)}."
    )


def _unmerged(found: PairFindings) -> list[str]:
    named = [f"{each.pair.both} ({each.key})" for each in found.unmerged]
    told = [
        *named[:_MOST_UNMERGED],
        *[counted(len(named) - _MOST_UNMERGED, "more pair")] * (len(named) > _MOST_UNMERGED),
    ]
    return [f"Not played, as they cannot be merged: {listed(told)}. See {SKIPPED_FILE}."] if named else []


def _cell(of_pair: Sequence[Interaction], bots: tuple[str, str]) -> PairCell:
    details = [
        f"{label(each.metric, bots, opening=True)}: {_change(each, each.together)}, "
        f"not {figure(each.metric, each.added_up, True)}"
        for each in of_pair
        if each.is_clear
    ]
    return PairCell(reading := _reading(of_pair), _WORDS[reading], details)


def _section(found: PairFindings, bots: tuple[str, str], tolerance: float) -> Section:
    rows: list[Row] = [
        (
            each.pair.both,
            label(each.metric, bots, opening=True),
            *(Cell(figure(each.metric, value, True), value) for value in (*each.changes, each.together)),
            cell(each.metric, each.excess, is_change=True),
            capital(_WORDS[each.reading]),
        )
        for each in sorted(found.interactions, key=lambda each: not each.is_clear)
    ]
    headings = "Pair", "Figure", "The one alone", "The other alone", "Together", "Interaction (95% interval)", "Verdict"
    plots = []
    for metric in INTERACTION_METRICS:
        points = [
            Point(each.pair.both, each.excess, each.verdict) for each in found.interactions if each.metric == metric
        ]
        plot = changes_plot(metric, bots, points, tolerance)
        plots.append(replace(plot, title=f"{plot.title}: together, less the sum"))
    return Section("Each pair against its sum", [Table(headings, rows), *plots])
