"""lbf compare"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Annotated

from sim.config import Config, ConfigError, load_builtin, notes, rules_dict
from sim.config.limits import MAX_MODULES
from sim.config.loading import as_module
from sim.config.modules import Module
from sim.run_file import AskedConfig
from sim.studies.compare.combinations import Combinations, combinations_of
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
    purpose = "main"
    examples = ("retail short-race more-fishermen", "retail shark whale catch-up --pairs")

    baseline: Annotated[str | Config, Flag("BASELINE", "config", "The config to compare against.")]
    variants: Annotated[
        tuple[str | Config, ...], Flag("VARIANT", "config", "The configs to compare with it.", many=True)
    ]

    _: KW_ONLY
    pairs: Annotated[
        bool,
        Flag("--pairs", "switch", "Lay each variant, and each two, over the baseline as modules: which two interact?"),
    ] = False

    @cached_property
    def configs(self) -> list[Config]:
        if not self.pairs:
            return super().configs
        return [self.loaded(self.baseline), *self.combinations.singles, *self.combinations.pairs.values()]

    @cached_property
    def combinations(self) -> Combinations:
        count = len(self.variants)
        if count < 2:
            raise ConfigError("--pairs needs at least two variants besides the baseline.")
        if count > MAX_MODULES:
            raise ConfigError(f"--pairs takes at most {MAX_MODULES} variants, not {count}.")
        return combinations_of(self.loaded(self.baseline), list(map(self._as_module, self.variants)), self.sets)

    def _as_module(self, given: str | Config) -> Module:
        """A Config knows no parent, so it brings what differs from the baseline."""
        if isinstance(given, str):
            return self.module(given)
        return as_module(self.loaded(given), self.loaded(self.baseline)).of_rules()

    def asked_configs(self) -> list[AskedConfig]:
        """A module's file stands for a variant only if it is that very game by itself."""
        if not self.pairs:
            return super().asked_configs()
        asked: list[AskedConfig] = []
        for given, config in zip(self.given_configs(), self.configs, strict=False):
            with suppress(ConfigError):
                if rules_dict(self.loaded(given)) == rules_dict(config):
                    asked.append({"name": config.name, "path": self._path(given) if isinstance(given, str) else None})
        return asked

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
        unmerged = self.combinations.unmerged if self.pairs else []
        return [
            *super().check(),
            *(note for config in variants for note in self._notes(config)),
            *(f"{each.pair.both} cannot be merged, and is left out. {each.reason}" for each in unmerged),
        ]

    def advice(self, config: Config) -> Sequence[str]:
        """What was said of a module alone is not said again of each of its pairs."""
        singles = self.combinations.singles if self.pairs and config in self.combinations.pairs.values() else []
        said = {note for single in singles for note in notes(single)}
        return [note for note in notes(config) if note not in said]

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
