"""The built-in bots, as data: each is one entry of BUILTIN_BOTS."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Weights:
    """What a bot values in a position, in points."""

    capture: float = 150  # each capture made, in a race to five
    small: float = 100  # each fish on the board, by size
    medium: float = 170
    big: float = 230


@dataclass(frozen=True)
class BotSpec:
    """A bot's whole definition. Configs set `kind`, `weights`, `mistakes` and `nodes`."""

    kind: str
    weights: Weights = Weights()
    mistakes: float = 0.0  # the share of decisions taken at random
    nodes: int = 0  # the positions that one decision may search
    description: str = field(default="", compare=False)


_TACTICIAN = BotSpec("tactician", nodes=20_000, description="Plans its whole turn and weighs the threats it leaves.")

BUILTIN_BOTS = {
    "random": BotSpec("random", description="Any legal action, each equally likely."),
    "greedy": BotSpec("greedy", nodes=20_000, description="The best single action by captures and material."),
    "tactician": _TACTICIAN,
    "expert": BotSpec("expert", nodes=20_000, description="Searches through the opponent's reply."),
    "aggressive": replace(_TACTICIAN, description="A tactician that trades fish for captures."),
    "cautious": replace(_TACTICIAN, description="A tactician that hates to lose a fish."),
    "grower": replace(_TACTICIAN, description="A tactician that loves big fish."),
    "gambler": replace(_TACTICIAN, description="A tactician that seeks surprises."),
    "child": replace(_TACTICIAN, mistakes=0.25, description="A tactician that makes mistakes."),
}
