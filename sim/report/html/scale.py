"""An axis: where a value lies along it, and its round numbers."""

import math
from dataclasses import dataclass
from typing import NamedTuple


class Tick(NamedTuple):
    at: float
    label: str


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def at(self, value: float) -> float:
        """In percent of the axis' length. A value beyond an end lies on that end."""
        return round(min(max((value - self.low) / (self.high - self.low), 0), 1) * 100, 2)

    def ticks(self, *, percent: bool = False, signed: bool = False, least_step: float = 0) -> list[Tick]:
        step = max(round_step((self.high - self.low) / 6), least_step)
        factor, unit = (100, "" if signed else "%") if percent else (1, "")
        multiples = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        return [
            Tick(self.at(each * step), f"{each * step * factor:{'+' if signed and each else ''},.8g}{unit}")
            for each in multiples
        ]


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on (or 0.1, 0.2, 0.5) that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= least * (1 - 1e-9))
