"""Which picture stands for each kind of space. The pictures are in templates/art.html."""

from collections.abc import Iterable
from typing import NamedTuple

from sim.config import Config, normalise
from sim.config.effects import Trait, traits_of
from sim.config.model import CURRENTS, SIZES, SPACES, Space

# Eight shapes that differ in outline and not only in colour, each with the words of a name that ask for it.
_MOTIFS = {
    "star": ("star", "treasure", "gold", "bonus"),
    "shell": ("pearl", "shell", "oyster", "clam"),
    "coral": ("coral", "reef", "anemone"),
    "jelly": ("jelly", "sting", "poison", "octopus"),
    "net": ("net", "trap", "cage", "hook"),
    "weed": ("weed", "kelp", "grass", "plant"),
    "spiral": ("whirl", "vortex", "portal", "eddy"),
    "rock": ("rock", "stone", "island", "cave"),
}


class Look(NamedTuple):
    """An invented space's picture. Equal looks have one id, so several variants can share a page."""

    motif: str
    letter: str
    shelter: bool
    entry: str  # "open", "limited" to some sizes, or "closed"
    uses: str

    @property
    def id(self) -> str:
        return f"{self.motif}-{ord(self.letter)}-{self.entry}-{self.uses}{'-shelter' * self.shelter}"


class Badge(NamedTuple):
    """A mark's picture. Its place among the marks gives its shape, its colour and where it sits on a fish."""

    place: int
    letter: str

    @property
    def id(self) -> str:
        return f"badge-{self.place}-{ord(self.letter)}"


class NeededArt(NamedTuple):
    """The pictures that a page needs, beyond those of the boxed spaces."""

    sizes: list[str]
    looks: list[Look]
    currents: list[str]
    badges: list[Badge]


def looks(config: Config) -> dict[str, Look]:
    """A different motif for each invented space: the one that its name suggests, else its rules, else any."""
    free, chosen = list(_MOTIFS), {}
    for suits in (_is_named, _suits_name, _suits_rules, lambda *_: True):
        for name, space in config.spaces.items():
            if name not in chosen and (motif := next((each for each in free if suits(each, name, space)), None)):
                chosen[name] = motif
                free.remove(motif)
    return {
        name: Look(chosen[name], space.symbol, space.shelter, _entry(config, space), _uses(space))
        for name, space in config.spaces.items()
    }


def badges(config: Config) -> dict[str, Badge]:
    return {name: Badge(place, name.upper()[0]) for place, name in enumerate(config.marks)}


def space_art(config: Config, kind: str, direction: str | None = None) -> str:
    """The id of a kind's picture. A current needs its direction."""
    if kind == "current":
        return f"current-{direction or 'right'}"
    return looks(config)[kind].id if kind in config.spaces else kind


def symbol_art(config: Config) -> dict[str, str]:
    """The id of the picture for each symbol of a face."""
    invented = {look.letter: look.id for look in looks(config).values()}
    return SPACES | {symbol: space_art(config, "current", way) for symbol, way in CURRENTS.items()} | invented


def needed_art(configs: Iterable[Config]) -> NeededArt:
    configs = list(configs)
    return NeededArt(
        sizes=[size for size in SIZES if any(size in config.sizes_in_use for config in configs)],
        looks=list(dict.fromkeys(look for config in configs for look in looks(config).values())),
        currents=list(CURRENTS.values()),
        badges=list(dict.fromkeys(badge for config in configs for badge in badges(config).values())),
    )


def _is_named(motif: str, name: str, _: Space) -> bool:
    return motif == normalise(name)


def _suits_name(motif: str, name: str, _: Space) -> bool:
    return any(word in normalise(name) for word in _MOTIFS[motif])


def _suits_rules(motif: str, _: str, space: Space) -> bool:
    is_portal = Trait.MOVES_TO_SAME_KIND in traits_of(space.effects)
    return {"rock": not space.open_to, "weed": space.shelter, "spiral": is_portal}.get(motif, False)


def _uses(space: Space) -> str:
    """Only effects are used up, never a shelter."""
    return space.uses if space.effects else "unlimited"


def _entry(config: Config, space: Space) -> str:
    welcome = [size in space.open_to for size in config.sizes_in_use]
    return "open" if all(welcome) else "limited" if any(welcome) else "closed"
