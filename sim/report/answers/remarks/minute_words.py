"""How long games take by the clock, where run.seconds_per_turn says how long a turn is."""

from dataclasses import replace

from sim.analysis.minutes import LENGTHS, in_minutes
from sim.analysis.summary import estimates
from sim.report.document import Cell, Report, Row, Section, Table
from sim.report.words import minutes, minutes_with_interval
from sim.runner.store.folder import Run

_MOST_TOLD = 4
_COLUMNS = {"minutes_p50": "Typical game", "minutes_p10": "Short game", "minutes_p90": "Long game", "minutes": "Mean"}


def with_minutes(report: Report, run: Run) -> Report:
    if (pace := run.manifest.seconds_per_turn) is None:
        return report
    found = {series: in_minutes(estimates(run.games(series), LENGTHS), pace) for series in report.shown}
    told = list(
        found if len(found) <= _MOST_TOLD else dict.fromkeys((report.baseline or report.featured, report.featured))
    )
    clauses = [
        f"a typical game of {series.name} takes about {minutes(found[series]['minutes_p50'].value)} minutes, "
        f"and one in ten over {minutes(found[series]['minutes_p90'].value)}"
        for series in told
    ]
    rows: list[Row] = [
        (series.name, *(Cell(minutes_with_interval(each[name]), each[name].value) for name in _COLUMNS))
        for series, each in found.items()
    ]
    method = (
        f"The bots' turns, at {pace:g} seconds each (run.seconds_per_turn). The intervals take that pace as exact, and "
        "the same in every variant. Short and long are the ends that one game in ten goes beyond."
    )
    return replace(
        report,
        answer=[*report.answer, f"At {pace:g} seconds a turn, {'; '.join(clauses)}."],
        sections=[*report.sections, Section("Length in minutes", [method, Table(("", *_COLUMNS.values()), rows)])],
    )
