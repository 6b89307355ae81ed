"""lbf tune"""

import itertools
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from sim.config import Axis, ConfigError, parse_vary, value_of
from sim.config.limits import DEFAULT_GAME
from sim.studies.request.base import (
    DEFAULT_BUDGET,
    Budget,
    GivenConfig,
    Goals,
    Request,
    Vary,
    check_goals_agree,
    names_spread,
)
from sim.studies.request.grid import Settings
from sim.studies.request.same_games import check_matters

_MOST_CHECKED = 300  # variants, to learn whether a setting can matter


@dataclass(frozen=True)
class TuneRequest(Request):
    """Searches the settings that you allow to move, and confirms its answer on fresh games.

    Writes the answer as tuned.yaml, or exits with 1 if nothing could be shown to meet the goals.
    """

    command = "tune"
    purpose = "improve"
    question = "What is the smallest change that meets my goals?"
    examples = ("retail --vary win.captures=2..6 --vary turn.steps=1..3 --goal turns=15..25",)

    config: GivenConfig = DEFAULT_GAME
    _: KW_ONLY
    vary: Vary = ()
    goals: Goals = ()
    budget: Budget = DEFAULT_BUDGET

    def check(self) -> list[str]:
        notes, present = super().check(), self.present
        if not self.axes:
            raise ConfigError("Say which settings may move, as in --vary win.captures=3..6.")
        if all(value == value_of(present, key) for key, values in self.axes for value in values):
            raise ConfigError(f"--vary gives only the values that {present.name} has already. Add some others.")
        check_goals_agree(self.read_goals(self.goals))
        levels: dict[str, list[Settings]] = {
            key: [{}, *({key: value} for value in values if value != value_of(present, key))]
            for key, values in self.axes
        }
        for key, ours in levels.items():
            others = itertools.product(*(theirs for other, theirs in levels.items() if other != key))
            contexts = ({name: value for level in each for name, value in level.items()} for each in others)
            check_matters(present, f"--vary {key}", ours, contexts, _MOST_CHECKED // len(ours) + 1)
        return notes

    @property
    def measures_spread(self) -> bool:
        return self.screens_spread or names_spread(self.required)

    @property
    def screens_spread(self) -> bool:
        return names_spread(self.read_goals(self.goals))

    @cached_property
    def axes(self) -> list[Axis]:
        return parse_vary(self.vary, self.present, whole_grid=False, find=self.module)
