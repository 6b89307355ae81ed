"""lbf layouts"""

from dataclasses import KW_ONLY, dataclass

from sim.studies.shared.asking.requests import DEFAULT_BUDGET, Budget, GivenConfig, Request


@dataclass(frozen=True)
class LayoutsRequest(Request):
    """Writes the fairest deal found as fairest.yaml. `lbf new --layout` saves any other."""

    command = "layouts"
    question = "Which deals of the tiles are unfair?"
    examples = ("retail",)

    config: GivenConfig = "base"
    _: KW_ONLY
    budget: Budget = DEFAULT_BUDGET
