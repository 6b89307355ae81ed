"""lbf run"""

from dataclasses import dataclass

from sim.config.limits import DEFAULT_GAME
from sim.studies.request.base import GivenConfig, LineupRequest


@dataclass(frozen=True)
class RunRequest(LineupRequest):
    """Says whether a seat has an edge, and whether the edge is large enough to matter."""

    command = "run"
    question = "Is this game balanced?"
    examples = ("retail --games 2000",)
    purpose = "main"

    config: GivenConfig = DEFAULT_GAME
