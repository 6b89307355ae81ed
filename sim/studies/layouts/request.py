"""lbf layouts"""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from sim.config import Config, ConfigError
from sim.config.limits import DEFAULT_GAME
from sim.studies.request.base import DEFAULT_BUDGET, Budget, GivenConfig, Request
from sim.studies.request.form import Flag
from sim.studies.request.grid import check_names_differ

_FEWEST_GAMES = 100


@dataclass(frozen=True)
class LayoutsRequest(Request):
    """Plays many arrangements of the tiles, and finds the fairest and the least fair.

    Writes the fairest as fairest.yaml. `lbf new --layout` saves any other.
    Several configs share the budget, and their spreads between deals are compared with that of the first.
    """

    command = "layouts"
    question = "Which deals of the tiles are unfair?"
    examples = ("retail", "retail pie-rule")

    config: GivenConfig = DEFAULT_GAME
    others: Annotated[
        tuple[str | Config, ...], Flag("OTHER", "config", "Further configs, to compare with it.", many=True)
    ] = ()
    _: KW_ONLY
    budget: Budget = DEFAULT_BUDGET

    def check(self) -> list[str]:
        check_names_differ(self.configs)
        if self.budget < (least := _FEWEST_GAMES * len(self.configs)):
            raise ConfigError(f"{len(self.configs)} configs need a --budget of at least {least}.")
        return super().check()
