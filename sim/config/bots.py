"""The built-in bots, as data: each is one entry of BUILTIN_BOTS."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Weights:
    """What a bot values in a position, in points. It counts the same for the opponent, and takes the difference."""

    capture: float = 150  # each capture, in a race to five; scaled for other races
    closing: float = 0  # being near the capture goal: this, divided by the captures still needed
    small: float = 100  # each fish on the board, by size
    medium: float = 170
    big: float = 230
    survival: float = 0  # the cost of being near a wipeout: this, divided by the losses that would bring it
    threat: float = 75  # the percentage of the opponent's best next capture that counts as lost already
    exposure: float = 0  # likewise, for each other fish that the opponent could capture
    surprise: float = 0  # each token drawn, whatever it does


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
    "greedy": BotSpec(
        "greedy", Weights(threat=0), nodes=20_000, description="The best single action by captures and material."
    ),
    "tactician": _TACTICIAN,
    "expert": BotSpec("expert", nodes=8_000, description="Searches through the opponent's reply."),
    "aggressive": replace(_TACTICIAN, description="A tactician that trades fish for captures."),
    "cautious": replace(_TACTICIAN, description="A tactician that hates to lose a fish."),
    "grower": replace(_TACTICIAN, description="A tactician that loves big fish."),
    "gambler": replace(_TACTICIAN, description="A tactician that seeks surprises."),
    "child": replace(_TACTICIAN, mistakes=0.25, description="A tactician that makes mistakes."),
}
