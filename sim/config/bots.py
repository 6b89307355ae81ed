"""The built-in bots, as data: each is one entry of BUILTIN_BOTS."""

from dataclasses import dataclass, field, replace
from typing import Any

# A config may define its own bot under one of these names, for instance to train it for longer.
LEARNED_KINDS = ("club", "master")
CLUB = "club"  # plays wherever no bot is named
USUAL_BOT = "tactician"  # needs no training; a club is measured against it
WRECKS, HAND = "wrecks", "hand"  # what a bot may avoid, besides kinds of space and sizes

# The shares of mistakes at which a bot plays when it is fitted to people.
MISTAKE_LEVELS = (0.0, 0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.55, 0.75, 1.0)


@dataclass(frozen=True)
class Weights:
    """What a bot values in a position, in points. It counts the same for the opponent, and takes the difference.

    The defaults are the expert's, from benchmarks/fit_weights.py.
    """

    capture: float = 40.4  # each capture, in a race to five; scaled for other races
    closing: float = 35.3  # being near the capture goal: this, divided by the captures still needed
    small: float = 10  # each fish on the board, by size
    medium: float = 30.5
    big: float = 59.4
    survival: float = 14.8  # the cost of being near a wipeout: this, divided by the losses that would bring it
    threat: float = 55  # the percentage of the opponent's best next capture that counts as lost already
    exposure: float = 21  # likewise, for each other fish that the opponent could capture
    surprise: float = 0  # each token drawn, whatever it does


@dataclass(frozen=True)
class BotSpec:
    """A bot's whole definition. Configs may set all of it but the description and the policy."""

    kind: str
    weights: Weights = field(default_factory=Weights)
    mistakes: float = 0.0  # the share of decisions taken at random
    nodes: int = 0  # the positions that one decision may search
    description: str = field(default="", compare=False)
    avoids: tuple[str, ...] = ()  # what it does not do where it has a choice
    training_seed: int = 1  # for a learned bot: another gives other members
    training: float = 1.0  # for a learned bot: how long it trains, as a multiple of the usual
    pressing: float | None = None  # for a learned bot: the most points of its chance that it risks to end a stand-off
    policy: str = ""  # for a learned bot: one of POLICIES, which `lbf review` tries and no config sets

    @property
    def is_learned(self) -> bool:
        return self.kind in LEARNED_KINDS


# Release 1.0 lacked these, so a bot's definition names them only where they are off their defaults.
LATER_FIELDS = ("avoids", "training_seed", "training", "pressing", "policy")


def later_fields(spec: BotSpec) -> dict[str, Any]:
    usual = BotSpec(spec.kind)
    found = {name: getattr(spec, name) for name in LATER_FIELDS if getattr(spec, name) != getattr(usual, name)}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in found.items()}


def _tactician(description: str, mistakes: float = 0, **weights: float) -> BotSpec:
    # Bolder than the expert, and less fond of big fish: with the expert's weights, two tacticians often stall.
    usual = Weights(medium=22, big=34, threat=30, exposure=10)
    return BotSpec("tactician", replace(usual, **weights), mistakes, nodes=20_000, description=description)


BUILTIN_BOTS = {
    "random": BotSpec("random", description="Any legal action, each equally likely."),
    "greedy": BotSpec(
        "greedy",
        Weights(closing=0, survival=0, threat=0, exposure=0),
        nodes=20_000,
        description="The best single action by captures and material.",
    ),
    "tactician": _tactician("Plans its whole turn and weighs what the opponent could capture next."),
    "expert": BotSpec("expert", nodes=7_000, description="Searches through the opponent's reply."),
    "aggressive": _tactician("A tactician that takes risks for captures.", capture=80, threat=5, exposure=0),
    "cautious": _tactician("A tactician that hates to leave a fish in reach.", medium=15, big=20, threat=70),
    "grower": _tactician("A tactician that would rather grow than capture.", capture=20, medium=60, big=130),
    "gambler": _tactician("A tactician that seeks surprises.", surprise=40),
    "child": _tactician("A tactician that takes one decision in four at random.", mistakes=0.25),
    "club": BotSpec("club", nodes=400, description="Eight players who have learned the variant, and vary their play."),
    "master": BotSpec("master", nodes=1_500, description="The club's knowledge, a deeper search and its best move."),
}
