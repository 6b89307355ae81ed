"""lbf sweep"""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from sim.config import Axis, Config, ConfigError, parse_vary, rules_dict, value_of
from sim.config.limits import DEFAULT_GAME, MAX_VARIANTS
from sim.studies.request.base import (
    GivenConfig,
    Goals,
    LineupRequest,
    Vary,
    check_goals_agree,
    games_flag,
    names_spread,
    names_standoffs,
)
from sim.studies.request.form import Flag
from sim.studies.request.grid import SKIPPED_FILE, Settings, check_variant_count, variant_at
from sim.studies.request.overrides import overrides
from sim.studies.request.piles import MAX_PILE_SIZE, PileRules, TokenBounds
from sim.studies.request.same_games import SameGame, all_one_game, check_matters, same_games


def grid_points(axes: Sequence[Axis], mixes: Sequence[Settings]) -> list[Settings]:
    if clash := [axis.key for axis in axes if axis.key in mixes[0]]:
        raise ConfigError(f"--token-mixes sets {clash[0]} already, so --vary cannot. Limit it with --token-bounds.")
    check_variant_count(math.prod(len(axis.values) for axis in axes) * len(mixes))
    keys = [axis.key for axis in axes]
    combinations = itertools.product(*(axis.values for axis in axes))
    return [dict(zip(keys, values, strict=True)) | mix for values in combinations for mix in mixes]


def single_changes(config: Config, axes: Sequence[Axis]) -> list[Settings]:
    """The present game, then each value of each setting with all the others left alone."""
    check_variant_count(sum(len(axis.values) for axis in axes))
    return [{}, *({key: value} for key, values in axes for value in values if value != value_of(config, key))]


def token_mixes(config: Config, size: int, bounds: Sequence[str]) -> list[Settings]:
    """Every pile of this size over the kinds in the config's pile and any others that `bounds` name."""
    rules = PileRules.read(config, bounds)
    piles = rules.piles(range(size, size + 1), MAX_VARIANTS)
    if not piles:
        raise ConfigError(f"--token-mixes {size}: no pile of that size fits the bounds. Widen --token-bounds.")
    if len(piles) > MAX_VARIANTS:
        raise ConfigError(
            f"--token-mixes {size}: the mixes are past the limit of {MAX_VARIANTS:,} variants. "
            "Use fewer tokens, or --token-bounds, or `lbf mixes`, which need not play each."
        )
    return list(map(rules.settings, piles))


DEFAULT_SWEEP_GAMES = 2_000
_MOST_SKIPS_TOLD = 5


class SweepGrid(NamedTuple):
    axes: list[Axis]
    points: list[Settings]  # as asked for; what a point leaves out stays as in the config
    configs: dict[str, Config]  # those to play, the present game first
    placed: dict[str, Settings]  # where in the grid each of them lies, if it does
    skipped: dict[str, str]  # why a point is no game


@dataclass(frozen=True)
class SweepRequest(LineupRequest):
    """Plays every combination, ranks them by the goals, and confirms the best on fresh games."""

    command = "sweep"
    purpose = "improve"
    question = "What does each setting do, and which variant is best?"
    examples = (
        "retail --vary win.captures=3..6 --vary rules.birth=same_tile,anywhere",
        "retail --token-mixes 8 --token-bounds fisherman=1..3",
    )

    config: GivenConfig = DEFAULT_GAME
    _: KW_ONLY
    vary: Vary = ()
    token_mixes: Annotated[
        int | None,
        Flag("--token-mixes", "whole", "Try every pile of N tokens.", "N", limits=(1, MAX_PILE_SIZE)),
    ] = None
    token_bounds: TokenBounds = ()
    singly: Annotated[bool, Flag("--singly", "switch", "Change one setting at a time, not every combination.")] = False
    goals: Goals = ()
    games: Annotated[
        int | None,
        games_flag(
            f"Games for each variant. Default: the config's, or {DEFAULT_SWEEP_GAMES}; fewer if the club screens many."
        ),
    ] = None

    def check(self) -> list[str]:
        notes, present, grid = super().check(), self.present, self.grid
        check_goals_agree([goal for goal in self.read_goals(self.goals) if goal.direction])
        skips = [f"Skipped {name}: {reason}" for name, reason in grid.skipped.items()]
        told, more = skips[:_MOST_SKIPS_TOLD], len(skips[_MOST_SKIPS_TOLD:])
        self.check_lineup(list(grid.placed))
        self._check_differences()
        if len(grid.configs) == 1:
            raise ConfigError("\n".join([f"The sweep has no valid game other than {present.name}.", *told]))
        notes += [
            f"--set {each.text} holds for {present.name} itself, but the sweep's own values replace it in the variants."
            for each in overrides(self.sets, present, grid.configs.values())
            if each.replaced
        ]
        return [*notes, *told, *[f"Skipped {more} more, listed in {SKIPPED_FILE}."] * bool(more)]

    @property
    def measures_spread(self) -> bool:
        return self.screens_spread or names_spread(self.required)

    @property
    def screens_spread(self) -> bool:
        return self.spread or names_spread(self.read_goals(self.goals))

    @property
    def screens_standoffs(self) -> bool:
        return names_standoffs(self.read_goals(self.goals))

    @cached_property
    def grid(self) -> SweepGrid:
        config, present = self.present, rules_dict(self.present)
        axes = parse_vary(self.vary, config, whole_grid=not self.singly, find=self.module)
        grid = SweepGrid(axes, self._points(axes), {config.name: config}, {}, {})
        for point in grid.points:
            if variant := variant_at(config, point, grid.skipped):
                # The present game is played once, under its own name, even where it is also a point of the grid.
                is_present = rules_dict(variant) == present
                name = config.name if is_present else variant.name
                if name == config.name and not is_present:
                    raise ConfigError(
                        f"The config and one of its variants are both called {name!r}. Rename the config."
                    )
                grid.configs.setdefault(name, variant)
                grid.placed[name] = {axis.key: value_of(config, axis.key) for axis in axes} | point
        return grid

    @cached_property
    def same(self) -> dict[str, SameGame]:
        """Of those that are one game, the one that changes the fewest settings is played."""
        present, placed = self.present, self.grid.placed
        now = {key: value_of(present, key) for point in placed.values() for key in point}
        changes = {name: sum(value != now[key] for key, value in point.items()) for name, point in placed.items()}
        return same_games(sorted(self.grid.configs.values(), key=lambda config: changes.get(config.name, 0)))

    def _check_differences(self) -> None:
        present, grid = self.present, self.grid
        varied = {f"--vary {axis.key}": {axis.key} for axis in grid.axes}
        if self.token_mixes:
            varied["--token-mixes"] = grid.points[0].keys() - {axis.key for axis in grid.axes}
        for flag, keys in varied.items():
            levels = _distinct({key: point[key] for key in point if key in keys} for point in grid.points)
            contexts = _distinct({key: point[key] for key in point if key not in keys} for point in grid.points)
            check_matters(present, flag, levels, [{}] if self.singly else contexts)
        if 0 < len(self.same) == len(grid.configs) - 1:
            cause = next(iter(self.same.values())).cause
            raise all_one_game(f"Every variant is the same game as {present.name}", cause, present)

    def _points(self, axes: list[Axis]) -> list[Settings]:
        size = self.token_mixes
        if size is None and self.token_bounds:
            raise ConfigError(
                "--token-bounds limits the piles of --token-mixes N. Add that, or use --vary tokens.KIND=..."
            )
        if size is None and not axes:
            raise ConfigError("Say what to try: --vary KEY=VALUES, or --token-mixes N.")
        if size and self.singly:
            raise ConfigError(
                "--singly changes one setting at a time, and a token mix changes several. Use one of them."
            )
        if self.singly:
            return single_changes(self.present, axes)
        return grid_points(axes, [{}] if size is None else token_mixes(self.present, size, self.token_bounds))


def _distinct(points: Iterable[Settings]) -> list[Settings]:
    return list({tuple(point.items()): point for point in points}.values())
