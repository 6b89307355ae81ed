"""lbf compare"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from sim.config import Config, ConfigError, load, rules_dict
from sim.studies.shared.asking.form import Flag
from sim.studies.shared.asking.requests import LineupRequest


@dataclass(frozen=True)
class CompareRequest(LineupRequest):
    """All play the same game numbers with the baseline's bots. --set changes the baseline and the variants alike."""

    command = "compare"
    function = "compare_configs"  # sim.compare takes two tables of games
    question = "What does each variant change?"
    examples = ("retail short-race more-fishermen",)

    baseline: Annotated[str | Config, Flag("BASELINE", "config", "The config to compare against.")]
    variants: Annotated[
        tuple[str | Config, ...], Flag("VARIANT", "config", "The configs to compare with it.", many=True)
    ]

    def check(self) -> list[str]:
        baseline, *variants = self.configs
        names = [config.name for config in self.configs]
        if not variants:
            raise ConfigError(f"Name at least one variant to compare with {baseline.name}.")
        for name in names:
            if names.count(name) > 1:
                raise ConfigError(f"Two variants are called {name!r}. Give each its own `name:` in its file.")
        try:
            _ = self.players
        except ConfigError as error:
            hint = f" Only the baseline's bots can play: define it in {baseline.name}."
            raise ConfigError(f"{error}{hint * any(config.bots for config in variants)}") from None
        self.check_lineup(names)
        return [*super().check(), *(note for config in variants for note in _notes(config, baseline))]


def _notes(config: Config, baseline: Config) -> Iterator[str]:
    own_run = config.run not in (baseline.run, load("base").run)
    if own_run or any(spec != baseline.bots.get(name) for name, spec in config.bots.items()):
        yield f"{config.name} has its own run section or bots. Those of the baseline, {baseline.name}, serve for all."
    if rules_dict(config) == rules_dict(baseline):
        yield f"{config.name} has the same rules as {baseline.name}, so it will play the same games."
