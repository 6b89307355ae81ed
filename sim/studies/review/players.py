"""Who plays in a review. All the learned players share the club's one training."""

from collections.abc import Iterable
from dataclasses import replace

from sim.bots.players import Player
from sim.config import BUILTIN_BOTS, BotSpec, Config
from sim.config.bots import HAND, WRECKS
from sim.config.ceilings import ceilings
from sim.config.effects import Trait
from sim.config.possibilities import Possibilities
from sim.studies.review.thresholds import CARELESSNESS

SIMPLE_POLICIES = {"rush": "aggressive", "grow first": "grower", "gamble": "gambler"}
_SHORT_SEARCH = 300  # nodes


def players_by_role(club: BotSpec, configs: Iterable[Config]) -> dict[str, Player]:
    master = replace(club, kind="master", nodes=BUILTIN_BOTS["master"].nodes)
    specs = {
        "club": club,
        "careless": replace(club, mistakes=CARELESSNESS),
        "master": master,
        "short search": replace(master, nodes=_SHORT_SEARCH),
        "doubled search": replace(master, nodes=2 * _SHORT_SEARCH),
        "hider": replace(club, policy="hide"),
        "draw seeker": replace(club, policy="seek_draw"),
        "waiter": replace(club, policy="wait"),
        "attacker": replace(club, policy="attack"),
        **{name: BUILTIN_BOTS[name] for name in SIMPLE_POLICIES.values()},
        **{avoider(thing): replace(club, avoids=(thing,)) for config in configs for thing in things_to_avoid(config)},
    }
    return {name: Player(name, spec) for name, spec in specs.items()}


def avoider(thing: str) -> str:
    return f"avoids {thing}"


def kinds_dealt(config: Config) -> list[str]:
    dealt = Possibilities(config).kinds
    return list(dict.fromkeys(kind for kind in config.space_kinds.values() if kind in dealt))


def _can_grow_to(config: Config, size: str) -> bool:
    """Not if all the figures of the largest size begin on the board, and none can come back to the supply."""
    figures = getattr(config.fish.supply, size)
    may_return = size != config.sizes_in_use[-1] or config.rules.lost_figures == "return"
    if may_return or Possibilities(config).can(Trait.SHRINKS):
        return any(figures)
    return any(count > config.fish.starting_sizes(seat).count(size) for seat, count in enumerate(figures))


def things_to_avoid(config: Config) -> list[str]:
    """Those that a player of this game could use."""
    most = ceilings(config)
    rocks = [name for name, space in config.spaces.items() if not space.open_to]
    things = [kind for kind in kinds_dealt(config) if kind not in ("sea", "wreck", *rocks)]
    things += [WRECKS] * (most.get("wreck_passes") != 0)
    if most.get("growths") != 0:
        things += [size for size in config.sizes_in_use[1:] if _can_grow_to(config, size)]
    things += [HAND] * any(config.tokens[name] for name in config.rules.kept_tokens)
    return list(dict.fromkeys(things))
