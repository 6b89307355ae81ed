"""Every effect and condition that a config may name, each declared once. The engine has a kernel for each."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal


class Trait(Flag):
    """What an effect may do to a game. Outside the engine, code asks these and never tests an effect's name."""

    NONE = 0
    GROWS = auto()
    SHRINKS = auto()
    ADDS_FISH = auto()  # a small one, from the supply
    REMOVES_OWN = auto()  # as rules.fisherman_takes says
    REMOVES_ENEMY = auto()
    MOVES_TO_SEA = auto()
    MOVES_TO_SAME_KIND = auto()
    TURNS_ONE_TILE = auto()  # as rules.spin says
    TURNS_ALL_TILES = auto()
    DRAWS = auto()
    ADDS_CAPTURE = auto()
    TAKES_CAPTURE = auto()
    ADDS_STEP = auto()
    TAKES_STEPS = auto()
    MAKES_STEPS_OWED = auto()  # by the opponent
    WINS = auto()

    REMOVES = REMOVES_OWN | REMOVES_ENEMY  # which scores under rules.fisherman_scores
    TURNS_TILES = TURNS_ONE_TILE | TURNS_ALL_TILES


@dataclass(frozen=True)
class Effect:
    """`words`, `note` and `idle` are templates, which only `config.wording` reads and fills."""

    words: str  # a clause for people
    traits: Trait
    needs_fish: bool = False  # refused at the start of a turn, when no fish has stepped
    asks: str | None = None  # the decision that it may ask for, as `Game.decision` names it
    never_backfires: bool = False  # it cannot cost its player a fish, a capture or a step, nor block a path
    note: str = ""  # sentences that a rulebook gives once, if the variant has this effect
    idle: str = ""  # a clause for when it finds nothing to act on, unless a fish or a figure is what it lacks

    @property
    def changes_terrain(self) -> bool:
        return bool(self.traits & Trait.TURNS_TILES)


_SHRINKING = (
    "To shrink a fish, swap its figure for one of the next smaller size from its owner's supply. "
    "If it is small, or there is no such figure, it stays as it is."
)
_REMOVING = "A fish that an effect removes {counts}."
_TURNING = "A tile turns in its place, and all that is on it turns with it."
_MOVING = "A fish that an effect moves captures nothing, and the space that it comes to does nothing to it."

EFFECTS = {
    "grow": Effect("{fish} grows one size", Trait.GROWS, needs_fish=True),
    "shrink": Effect("{fish} shrinks one size", Trait.SHRINKS, needs_fish=True, note=_SHRINKING),
    "birth": Effect(
        "you place a small fish from your supply on any free sea space of {tile}",
        Trait.ADDS_FISH,
        asks="birth",
        never_backfires=True,
        idle="there is no free sea on {tile} for a new fish",
    ),
    "hook_own": Effect(
        "you lose {own_fish}{as_their_capture}",
        Trait.REMOVES_OWN,
        asks="hook",
        note=_REMOVING,
        idle="they have no fish on {tile} to lose",
    ),
    "hook_enemy": Effect(
        "you remove an enemy fish of your choice from {tile}{as_your_capture}",
        Trait.REMOVES_ENEMY,
        asks="hook",
        never_backfires=True,
        note=_REMOVING,
        idle="there is no enemy fish on {tile} to remove",
    ),
    "spin": Effect("you give {a_tile} a quarter turn, left or right", Trait.TURNS_ONE_TILE, asks="spin", note=_TURNING),
    "score": Effect("you count one capture", Trait.ADDS_CAPTURE, never_backfires=True),
    "extra_step": Effect(
        "you get one more step this turn",
        Trait.ADDS_STEP,
        never_backfires=True,
        note="No turn has more than {most_steps} steps in all.",
        idle="no step is added, since the turn has {most_steps} already, which is the most",
    ),
    "end_turn": Effect(
        "you lose the steps that this turn has left", Trait.TAKES_STEPS, idle="the turn has no step left to lose"
    ),
    "shrink_enemy": Effect(
        "you shrink an enemy fish of your choice on {tile} by one size",
        Trait.SHRINKS,
        asks="pick",
        never_backfires=True,
        note=_SHRINKING,
        idle="there is no enemy fish on {tile} to shrink",
    ),
    "jump": Effect(
        "{fish} jumps to any free sea space of {tile}",
        Trait.MOVES_TO_SEA,
        needs_fish=True,
        asks="move",
        note=_MOVING,
        idle="there is no free sea on {tile} to jump to",
    ),
    "teleport": Effect(
        "{fish} moves to any free space of the kind that it stands on",
        Trait.MOVES_TO_SAME_KIND,
        needs_fish=True,
        asks="move",
        note=_MOVING,
        idle="the fish stays, since no other space of that kind is free",
    ),
    "draw": Effect(
        "you draw a token", Trait.DRAWS, needs_fish=True, asks="draw", idle="the pile is empty, so no token is drawn"
    ),
    "lose_score": Effect(
        "you count one capture fewer",
        Trait.TAKES_CAPTURE,
        note="Nobody's captures go below 0.",
        idle="they have no capture to lose",
    ),
    "slow_enemy": Effect(
        "your opponent's next turn has one step fewer",
        Trait.TAKES_STEPS | Trait.MAKES_STEPS_OWED,
        never_backfires=True,
        note="Steps that a player owes add up. They all come off the next turn as it begins, and any beyond its steps "
        "are forgiven.",
    ),
    "spin_all": Effect("every tile makes a quarter turn clockwise", Trait.TURNS_ALL_TILES, note=_TURNING),
    "win": Effect("you win the game", Trait.WINS, never_backfires=True),
}


def traits_of(effects: Iterable[str]) -> Trait:
    """All that a list of effects may do."""
    found = Trait.NONE
    for effect in effects:
        found |= EFFECTS[effect].traits
    return found


@dataclass(frozen=True)
class Condition:
    takes: Literal["seat", "count", "kind", "switch", "sizes"]
    words: str  # a clause for people, with {value}; for a switch, the clause when it is true
    unless: str = ""  # for a switch, the clause when it is false
    needs_step: bool = False  # refused at the start of a turn
    series: str = ""  # a better clause for a known count, with {multiples}: "3rd, 6th, 9th ..."


CONDITIONS = {
    "seat": Condition("seat", "you are the {value} player"),
    "behind_by": Condition("count", "you are behind on captures by {value} or more"),
    "ahead_by": Condition("count", "you are ahead on captures by {value} or more"),
    "fish_at_most": Condition("count", "you have at most {value} fish on the board"),
    "from_turn": Condition("count", "it is turn {value} or later"),
    "every": Condition(
        "count",
        "it is your own turn number {value} (or a multiple of {value})",
        series="it is your own {multiples} turn",
    ),
    "holds": Condition("kind", "one of your fish is on a {value} space"),
    "captured": Condition("switch", "the step captured a fish", "the step captured no fish", needs_step=True),
    "size": Condition("sizes", "the fish was {value} before the step", needs_step=True),
    "on": Condition("kind", "the fish is on a {value} space", needs_step=True),
    "far_row": Condition(
        "switch",
        "the fish is on your opponent's outermost row",
        "the fish is not on your opponent's outermost row",
        needs_step=True,
    ),
}
