"""A study's main table. results.csv, the workbook, the chart, the page and the terminal all show this one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import pandas as pd

from sim.analysis.stats.estimate import BLANK, Estimate
from sim.config import Config

RESULTS_FILE = "results.csv"

CONFIRMED, SCREENED, MODELLED = "confirmed", "screened", "modelled"
SOURCES = {
    CONFIRMED: "played in games that had no part in picking it",
    SCREENED: "played only during the search, where luck flatters the best, so its changes are not judged",
    MODELLED: "estimated from the games of similar variants",
}
CHANGE_MARK = "*"
VERDICT, CHANGES, SOURCE = "verdict", "changes", "source"  # columns that the chart reads too


class Figure(NamedTuple):
    metric: str | None  # gives the format; None for a plain number, such as a rating
    estimate: Estimate = BLANK
    change: float = math.nan  # from the baseline
    verdict: str = ""  # on that change, as in comparison.csv; empty if it was not tested
    status: str = ""  # against the goals for this metric: met, failed or undecided

    @property
    def is_change(self) -> bool:
        return self.verdict in ("higher", "lower")


Value = Figure | str | int | float | bool | None


class Shown(IntEnum):
    """The smallest place that has room for a column. The larger ones have it too."""

    SCREEN = 0  # and in the chart
    PAGE = 1
    SHEET = 2


class Band(NamedTuple):
    low: float  # an end may be infinite
    high: float
    meaning: str  # such as "goal: 20 to 30 turns"


@dataclass(frozen=True)
class Column:
    name: str  # in results.csv
    heading: str  # for people
    cells: Sequence[Value]  # all figures, or none
    shown: Shown = Shown.SCREEN
    meaning: str = ""  # for the legend
    band: Band | None = None
    has_changes: bool = False

    @property
    def figures(self) -> list[Figure]:
        return [cell for cell in self.cells if isinstance(cell, Figure)]

    @property
    def is_blank(self) -> bool:
        return all(
            math.isnan(cell.estimate.value) if isinstance(cell, Figure) else cell in (None, "") for cell in self.cells
        )


@dataclass(frozen=True)
class Results:
    columns: Sequence[Column]  # the first names the rows
    baseline: int | None = None  # the row that changes are measured from
    verdicts: Sequence[tuple[Config, str]] = ()  # a sentence on each confirmed variant, which holds without the others

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    @property
    def names(self) -> list[str]:
        return [str(cell) for cell in self.columns[0].cells]

    def text(self, column: str, row: int) -> str:
        """Empty if there is no such column."""
        return next((str(each.cells[row] or "") for each in self.columns if each.name == column), "")

    def columns_for(self, place: Shown) -> list[Column]:
        """For people, who have no use for an empty column."""
        return [column for column in self.columns if column.shown <= place and not column.is_blank]

    def quoted_rows(self, most: int) -> list[int]:
        """The first rows, of which the last gives way to the baseline. Beside confirmed ones, no others are quoted."""
        every = range(len(self))
        confirmed = [row for row in every if self.text(SOURCE, row) in ("", CONFIRMED)]
        rows = (confirmed or list(every))[:most]
        if self.baseline is None or self.baseline in rows:
            return rows
        return [*rows[: max(most - 1, 1)], self.baseline]

    def frame(self) -> pd.DataFrame:
        """results.csv. An end of an interval that is no limit is blank."""
        table: dict[str, pd.Series] = {}
        for column in self.columns:
            name, figures = column.name, column.figures
            if not figures:
                # Beside a blank, pandas would turn 1 into 1.0.
                table[name] = pd.Series(column.cells, dtype=object if None in column.cells else None)
                continue
            ends = pd.DataFrame([(each.estimate.low, each.estimate.high) for each in figures], dtype=float)
            ends = ends.mask(ends.abs() == math.inf)
            table[name] = pd.Series([each.estimate.value for each in figures], dtype=float)
            table[f"{name}_low"], table[f"{name}_high"] = ends[0], ends[1]
            if column.has_changes:
                table[f"{name}_change"] = pd.Series([each.change for each in figures], dtype=float)
                table[f"{name}_verdict"] = pd.Series([each.verdict for each in figures])
        return pd.DataFrame(table)


def source_column(sources: Sequence[str]) -> Column:
    """It is worth a place on the page only where the rows differ in it."""
    meaning = " ".join(f"{source.capitalize()}: {told}." for source, told in SOURCES.items() if source in sources)
    return Column(SOURCE, "Source", sources, Shown.SHEET if set(sources) == {CONFIRMED} else Shown.PAGE, meaning)
