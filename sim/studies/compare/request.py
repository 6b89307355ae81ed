"""lbf compare"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from sim.config import Config, ConfigError, load_builtin
from sim.studies.request.base import LineupRequest
from sim.studies.request.form import Flag, for_shell
from sim.studies.request.grid import check_names_differ
from sim.studies.request.same_games import SameGame, same_games


@dataclass(frozen=True)
class CompareRequest(LineupRequest):
    """Plays each variant and a baseline on the same deals, and says what differs by more than luck.

    The baseline's bots play them all. --set changes the baseline and the variants alike.
    """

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
        check_names_differ(self.configs)
        try:
            _ = self.players
        except ConfigError as error:
            hint = f" Only the baseline's bots can play: define it in {baseline.name}."
            raise ConfigError(f"{error}{hint * any(config.bots for config in variants)}") from None
        self.check_lineup(names)
        return [*super().check(), *(note for config in variants for note in self._notes(config))]

    @cached_property
    def same(self) -> dict[str, SameGame]:
        return same_games(self.configs)

    def _notes(self, config: Config) -> Iterator[str]:
        baseline = self.present
        unchanged = baseline.run, load_builtin("base").run
        is_overruled = self.bots is None and all(config.run.bots != run.bots for run in unchanged)
        own_run = is_overruled or all((config.run.games, config.run.seed) != (run.games, run.seed) for run in unchanged)
        if own_run or any(spec != baseline.bots.get(name) for name, spec in config.bots.items()):
            yield (
                f"{config.name} has its own run section or bots. Those of the baseline, {baseline.name}, serve for all."
                + f" To seat its bots, add --bots {for_shell(','.join(dict.fromkeys(config.run.bots)))}." * is_overruled
            )
        if same := self.same.get(config.name):
            yield f"{config.name} is the same game as {same.first}, since {same.cause}."
