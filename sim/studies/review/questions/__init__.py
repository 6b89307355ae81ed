"""Each question of a review has a module here, whose `checks(config)` says what to play and how to read it."""

from collections.abc import Iterable
from importlib import import_module

from sim.config import Config
from sim.studies.review.checks import Check


def checks_for(config: Config, questions: Iterable[str]) -> dict[Check, str]:
    """Each with its question."""
    return {check: name for name in questions for check in import_module(f"{__name__}.{name}").checks(config)}
