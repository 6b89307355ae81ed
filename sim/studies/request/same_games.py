"""Variants that are the same game: each is played once, and a study of nothing else is refused."""

import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sim.config import Config, ConfigError
from sim.config.equivalence import game_key, why_same
from sim.studies.request.grid import Settings, variant_at


class SameGame(NamedTuple):
    first: str  # the variant that is played
    cause: str


class AllOneGame(ConfigError):
    """What was to be varied makes no difference."""


def same_games(configs: Iterable[Config]) -> dict[str, SameGame]:
    """By name, those that are the same game as an earlier one."""
    firsts: dict[Hashable, Config] = {}
    found = {}
    for config in configs:
        first = firsts.setdefault(game_key(config), config)
        if first is not config:
            found[config.name] = SameGame(first.name, why_same(config, first))
    return found


def check_matters(
    config: Config, flag: str, levels: Sequence[Settings], contexts: Iterable[Settings], most: int | None = None
) -> None:
    """Refuse levels that are all one game in each of the contexts. After `most` contexts, they are taken to matter."""
    causes: list[str] = []
    for number, context in enumerate(contexts if len(levels) > 1 else ()):
        if number == most:
            return
        variants = _valid(config, (context | level for level in levels))
        if first := next(variants, None):
            key, others = game_key(first), []
            for other in variants:
                if game_key(other) != key:
                    return
                others.append(other)
            causes += [why_same(other, first) for other in itertools.islice(others, not causes)]
    if causes:
        raise all_one_game(f"{flag}: its values are all the same game", causes[0], config)


def all_one_game(what: str, cause: str, config: Config) -> AllOneGame:
    is_shuffled = config.board.shuffle and "board.shuffle" in cause
    mend = "To compare fixed orders, add --set board.shuffle=false." if is_shuffled else "Change that, or vary another."
    return AllOneGame(f"{what}, since {cause}. Only luck would tell them apart. {mend}")


def _valid(config: Config, points: Iterable[Settings]) -> Iterator[Config]:
    return filter(None, (variant_at(config, point, {}) for point in points))
