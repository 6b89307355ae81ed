"""What a designer wants of a metric: a range, as in `turns=20..30`, or a direction, as in `comeback_rate=more`."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal, NamedTuple

from sim.analysis.metrics import DEFAULT_TOLERANCE, FAIR_SCORE, HEADLINE, METRICS, Metric
from sim.analysis.stats.estimate import Estimate
from sim.config import ConfigError, normalise, number, suggest

Status = Literal["met", "failed", "undecided"]
Direction = Literal["more", "less"]

_FORM = "Write METRIC=LOW..HIGH, such as turns=20..30; one end may be left out, as in comeback_rate=0.15.."
_GOAL_FORM = f"{_FORM} Or write METRIC=more or METRIC=less."
_DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(("more", "higher", "longer"), "more"),
    **dict.fromkeys(("less", "fewer", "lower", "shorter"), "less"),
}
_LENGTHS = ("length", "duration", "mean", "median", "game_length")
_LARGEST = 1_000_000
_LARGEST_RATE_READ = 999  # wide enough to recognise a percentage that lacks its sign


class Line(NamedTuple):
    slope: float
    root: float

    def at(self, value: float) -> float:
        return self.slope * (value - self.root)


@dataclass(frozen=True)
class Goal:
    """One with a direction has no ends until it is `anchored`: then the baseline's value is its one end."""

    metric: str
    low: float | None
    high: float | None
    direction: Direction | None = None
    baseline: Estimate | None = None

    def __str__(self) -> str:
        return f"{self.metric}={self.direction or f'{_written(self.low)}..{_written(self.high)}'}"

    @property
    def bounds(self) -> tuple[float, float]:
        return -math.inf if self.low is None else self.low, math.inf if self.high is None else self.high

    def status(self, estimate: Estimate) -> Status:
        if self.direction:
            return self._status_of_change(estimate)
        if estimate.inside(*self.bounds):
            return "met"
        return "failed" if estimate.outside(*self.bounds) else "undecided"

    def _status_of_change(self, estimate: Estimate) -> Status:
        """Met if it is beyond the baseline by more than the two intervals allow. The baseline itself is not."""
        if self.baseline is None:
            return "undecided"
        if estimate == self.baseline:
            return "failed"
        change = estimate.minus(self.baseline)
        if not change.outside(0, 0):
            return "undecided"
        return "met" if (change.value > 0) == (self.direction == "more") else "failed"

    def obstacle(self, estimate: Estimate) -> Literal["repeats", "members"] | None:
        """Why more games cannot settle an undecided goal, if the value stays put."""
        if estimate.is_of_repeats:
            return "repeats"
        margin = min(abs(estimate.value - end) for end in self.bounds)
        is_out_of_reach = estimate.floor > 0 and estimate.floor >= margin
        return "members" if is_out_of_reach and self.status(estimate) == "undecided" else None

    def miss(self, value: float) -> float:
        """How far outside the range the value is, in the metric's tolerances. A blank misses by infinity."""
        return _highest(self.miss_lines(), value)

    def off_centre(self, value: float) -> float:
        """Breaks ties in `miss`, smaller being better: the distance from the middle, or minus the depth inside."""
        return _highest(self.off_centre_lines(), value)

    def miss_lines(self) -> list[Line]:
        """`miss` is the highest of these lines."""
        slope = 1 / METRICS[self.metric].tolerance
        ends = (-slope, self.low), (slope, self.high)
        return [Line(0, 0), *(Line(outwards, end) for outwards, end in ends if end is not None)]

    def off_centre_lines(self) -> list[Line]:
        """`off_centre` is the highest of these lines."""
        if self.direction:
            return [Line((-1 if self.direction == "more" else 1) / METRICS[self.metric].tolerance, 0)]
        sides = self.miss_lines()[1:]
        middle = sum(side.root for side in sides) / len(sides)
        return [Line(side.slope, middle) for side in sides]


def anchored(goals: Iterable[Goal], baseline: Mapping[str, Estimate]) -> list[Goal]:
    """With each direction measured from the baseline's figure, if it has one."""

    def anchor(goal: Goal) -> Goal:
        if not goal.direction or not (found := baseline.get(goal.metric)) or math.isnan(found.value):
            return goal
        low, high = (found.value, None) if goal.direction == "more" else (None, found.value)
        return replace(goal, low=low, high=high, baseline=found)

    return list(map(anchor, goals))


def tie_breakers(goals: Iterable[Goal]) -> list[Goal]:
    """Those whose `off_centre` counts. Beside a direction, anywhere within a range is as good as its middle."""
    goals = list(goals)
    return [goal for goal in goals if goal.direction] or goals


def fair_goal(tolerance: float = DEFAULT_TOLERANCE) -> Goal:
    return Goal(HEADLINE, round(FAIR_SCORE - tolerance, 12), round(FAIR_SCORE + tolerance, 12))


def parse_goal(text: str, flag: str = "--goal") -> Goal:
    where, form = f"{flag} {text}", _GOAL_FORM if flag == "--goal" else _FORM
    name, equals, ends = text.partition("=")
    if not equals or not name.strip():
        raise ConfigError(f"{where}: this is not a goal. {form}")
    name = normalise(name.strip())
    if name in _LENGTHS:
        raise ConfigError(f"{where}: say which length. The mean is turns, and the median is turns_p50.")
    if name not in METRICS:
        raise ConfigError(f"{where}: there is no metric '{name}'. {suggest(name, METRICS)}")
    if flag == "--goal" and (direction := _DIRECTIONS.get(ends.strip().lower())):
        return Goal(name, None, None, direction)
    low_text, dots, high_text = (part.strip() for part in ends.partition(".."))
    if not dots or "..." in ends or ".." in high_text or not (low_text or high_text):
        raise ConfigError(f"{where}: '{ends}' is not a range. {form}")
    low, high = (_end(end, METRICS[name], where) if end else None for end in (low_text, high_text))
    if low is not None and high is not None and low > high:
        raise ConfigError(f"{where}: the range is backwards. Write {name}={high_text}..{low_text}")
    return Goal(name, low, high)


def refuse_learned(goals: Iterable[Goal], bots: Iterable[str]) -> None:
    """For goals that are to be measured with these bots, none of which is learned."""
    for goal in goals:
        if METRICS[goal.metric].learned:
            raise ConfigError(
                f"The goal {goal} needs a learned bot's estimate of who will win, and games of "
                f"{' and '.join(dict.fromkeys(bots))} have none. Play with club or master instead."
            )


def _highest(lines: list[Line], value: float) -> float:
    return math.inf if math.isnan(value) else max(line.at(value) for line in lines) + 0.0  # never -0.0


def _end(text: str, metric: Metric, where: str) -> float:
    percent = text.endswith("%")
    if percent and not metric.is_rate:
        raise ConfigError(f"{where}: {metric.name} is not a rate, so it takes no %. Write a plain number.")
    largest = _LARGEST_RATE_READ if metric.is_rate else _LARGEST
    value = number(text.removesuffix("%"), where, -largest, largest)
    if percent:
        value = float(Decimal(repr(value)) / 100)
    if metric.is_rate and not 0 <= value <= 1:
        mend = f"Write {value / 100:g} or {text}%" if not percent and 1 < value <= 100 else "Write a share such as 0.45"
        raise ConfigError(f"{where}: {metric.name} runs from 0 to 1, so it cannot be {text}. {mend}")
    if value < 0 <= metric.lowest:
        raise ConfigError(f"{where}: {metric.name} cannot be negative. Write 0 or more, or leave that end out.")
    return value


def _written(end: float | None) -> str:
    if end is None:
        return ""
    text = format(Decimal(repr(float(end))).normalize(), "f")
    could_be_thousands = abs(end) >= 1 and len(text.partition(".")[2]) == 3  # 1.125 would be refused as ambiguous
    return text + "0" if could_be_thousands else text
