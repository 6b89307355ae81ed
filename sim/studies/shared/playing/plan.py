"""What a study means to play. Each study's play.py has `plan(request)`, which returns one of these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sim.bots.players import Player
from sim.config import Config
from sim.studies.shared.playing.study_session import StudySession

CONFIRM_FILES = ("confirm_games.csv", "confirm_summary.csv", "confirm_variants.csv")


@dataclass(frozen=True)
class Plan:
    name: str  # of its folder
    play: Callable[[StudySession], None]
    # The configs that bots should prepare for together. Families get equal preparation, each by itself.
    families: Sequence[Sequence[Config]]
    files: Sequence[str] = ()  # the reports that it may write besides the usual ones
    identity: Any = None  # what sets this run apart besides its request's configs, bots and seed, as JSON
    judges: Sequence[tuple[Player, Sequence[Config]]] = ()  # further players, each with the family that it learns
