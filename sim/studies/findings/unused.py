"""The parts of a game that never came into play: its figures say nothing about those."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series


class Unused(NamedTuple):
    variant: str
    games: int
    parts: list[tuple[str, str]]  # the kind ("space", "token", "hand", "house_rule" or "mark") and the name


def unused_parts(run: Run, series: Sequence[Series]) -> list[Unused]:
    """For each variant among `series` that has any, over all the bots that played it."""
    by_variant: dict[str, list[Series]] = {}
    for each in series:
        by_variant.setdefault(each.config.name, []).append(each)
    found = (Unused(name, sum(each.games for each in ours), _never(run, ours)) for name, ours in by_variant.items())
    return [each for each in found if each.parts]


def _never(run: Run, series: Sequence[Series]) -> list[tuple[str, str]]:
    used: dict[tuple[str, str], bool] = {}
    for each in series:
        if (uses := run.uses(each)) is None:
            return []  # played before these were counted
        for part, came in zip(uses.columns.to_numpy(), uses.any().tolist(), strict=True):
            used[part] = came or used.get(part, False)
    pile = series[0].config.tokens
    # A token that is not in the pile is no part of the game, and one that is never drawn cannot be used either.
    return [
        (kind, name)
        for (kind, name), came in used.items()
        if not came and (kind != "token" or pile[name]) and (kind != "hand" or used["token", name])
    ]
