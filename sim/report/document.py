"""What a report says, apart from how it looks. Each module of `studies` builds one.

Every string here is plain text, and may hold whatever a user typed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from sim.analysis.stats.estimate import Estimate
from sim.config import Config
from sim.engine.game import Fish
from sim.report.chart.canvas import Chart
from sim.report.results import Results
from sim.runner.store.manifest import Series


class Cell(NamedTuple):
    text: str
    order: float  # what the column sorts by; NaN for a blank


Row = Sequence[str | Cell]


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Row]
    sortable: bool = False
    marked: Sequence[int] = ()  # rows that stand out, such as the present game's, and are never cut
    metrics: Sequence[str] = ()  # those to explain beside it


class Point(NamedTuple):
    label: str
    estimate: Estimate
    verdict: str = ""


@dataclass(frozen=True)
class Intervals:
    """Figures on one scale, each with its interval."""

    title: str
    metric: str | None  # gives the format and the explanation; None for plain numbers, such as ratings
    points: Sequence[Point]
    reference: float | None = None  # a line: an even game, or no change
    band: tuple[float, float] | None = None  # the tolerance, or a goal; an end may be infinite
    are_changes: bool = False
    about: str = ""  # what the figures are and who played, if `metric` gives only their format


@dataclass(frozen=True)
class Curve:
    """A share after 0, 1, 2 ... steps of something."""

    title: str
    steps: str  # what they are
    points: Sequence[Point]
    reference: float


@dataclass(frozen=True)
class Grid:
    """A heat map of one metric over two settings, or a cross table."""

    title: str
    metric: str
    row_title: str
    column_title: str
    values: pd.DataFrame  # labelled by its index and columns; NaN where nothing was played
    centre: float | None = None  # colours diverge from here; with None they run from low to high
    noise: float = 0  # about how far luck can move a cell; the colours stay pale within it
    about: str = ""  # how to read it, where it stands alone


class Deal(NamedTuple):
    layout: str
    caption: str
    name: str = ""  # what the report's sentences and charts call it, such as "Deal A"
    marked: bool = False  # the one to set up: it is drawn large, with a recipe for the table


@dataclass(frozen=True)
class Boards:
    config: Config
    deals: Sequence[Deal]


class Opening(NamedTuple):
    layout: str
    fish: Mapping[str, Fish]  # by space
    steps: Sequence[str]  # drawn as arrows
    caption: str


@dataclass(frozen=True)
class Openings:
    config: Config
    openings: Sequence[Opening]


@dataclass(frozen=True, eq=False)
class Concern:
    """A finding that needs attention, with a game to watch and what to try next."""

    title: str
    evidence: Sequence[str]
    series: Series
    game: int
    to_watch: str
    purpose: str
    command: str


Block = str | Table | Intervals | Curve | Grid | Boards | Openings | Concern  # a str is a paragraph


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


class Token(NamedTuple):
    """A kind of token, as it is drawn."""

    kind: str
    letters: str
    colour: str


class Gauge(NamedTuple):
    """A metric in the mixer. Its numbers are as they are shown: a rate in percent."""

    label: str
    unit: str  # follows a figure
    change_unit: str
    digits: int
    scale: tuple[float, float]
    band: tuple[float, float] | None  # within the scale
    aim: str  # what the band is
    present: float | None


@dataclass(frozen=True)
class Mixer:
    """Piles to step through, a token at a time. Its script only looks figures up."""

    tokens: Sequence[Token]
    gauges: Sequence[Gauge]
    piles: Sequence[Sequence[int]]
    figures: Sequence[Sequence[float | None]]  # for each pile: each gauge's value, low and high
    sources: Mapping[int, str]  # where a pile's figures come from, by row, if not as `usual_source` says
    usual_source: str
    presets: Sequence[tuple[str, int]]  # a name and a row. It opens on the first.
    map_svg: str  # with an element of the class `cursor`
    map_places: Sequence[tuple[int, int] | None]  # where each pile lies on it


class Step(NamedTuple):
    """Something to do next."""

    advice: str
    command: str = ""  # to copy
    in_run_folder: str = ""  # the command as it is typed there, if it names that folder

    def portable(self) -> "Step":
        """For a file of the run, which may be moved or passed on, and so never says where it lies."""
        if not self.in_run_folder:
            return self
        return Step(f"{self.advice.rstrip(':')}. In the folder of this report:", self.in_run_folder)


@dataclass(frozen=True, kw_only=True)
class Report:
    """The first fields are what is handed over: the terminal, the workbook, the picture and the page open with them."""

    question: str  # the title
    answer: Sequence[str]  # about 70 words in all, the most important first; the first sentence is the headline
    results: Results
    chart: Chart | None = None  # by default, a forest plot of the results
    mixer: Mixer | None = None  # on the page, below the chart
    cautions: Sequence[str] = ()  # only those that bear on this answer
    next_steps: Sequence[Step] = ()

    featured: Series  # the variant whose charts and games the page shows first
    notes: Sequence[str] = ()  # on the method, and lesser findings; folded on the page
    sections: Sequence[Section] = ()  # folded on the page, between the variant and the evidence
    grids: Sequence[Grid] = ()  # for the workbook, where two settings were varied
    configs: Mapping[str, str] = field(default_factory=dict)  # YAML, by file name
    baseline: Series | None = None  # drawn beside each other variant, whose changes are told against it
    beside: Sequence[Series] = ()  # further variants, or pairings of bots, that get their own charts and games
    has_people: bool = False  # some figures are of people, and each says whose it is
    front: Sequence[Section] = ()  # what the page shows even before the variant
    tells_training: bool = False  # so the usual sentences on the club's training are left out
    tells_standoffs: bool = False  # likewise

    @property
    def players(self) -> str:
        """Whose figures these are."""
        if self.has_people:
            return "Each figure says whether it is of people or of bots."
        bots = dict.fromkeys(bot for series in self.shown for bot in series.bots)
        return f"Bots played these games ({', '.join(bots)}); people may play differently."

    @property
    def shown(self) -> list[Series]:
        """All that the page draws, the baseline first."""
        others = self.beside if self.featured in self.beside else [self.featured, *self.beside]
        return list(dict.fromkeys([self.baseline, *others] if self.baseline else others))
