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
    WINS = auto()

    REMOVES = REMOVES_OWN | REMOVES_ENEMY  # which scores under rules.fisherman_scores
    TURNS_TILES = TURNS_ONE_TILE | TURNS_ALL_TILES


@dataclass(frozen=True)
class Effect:
    words: str  # a clause for people; {tile} stands for "the tile" or, where there is none, "the board"
    traits: Trait
    needs_fish: bool = False  # refused at the start of a turn, when no fish has stepped
    asks: str | None = None  # the decision that it may ask for, as `Game.decision` names it
    never_backfires: bool = False  # it cannot cost its player a fish, a capture or a step, nor block a path

    @property
    def changes_terrain(self) -> bool:
        return bool(self.traits & Trait.TURNS_TILES)


EFFECTS = {
    "grow": Effect("the fish grows one size", Trait.GROWS, needs_fish=True),
    "shrink": Effect("the fish shrinks one size", Trait.SHRINKS, needs_fish=True),
    "birth": Effect(
        "you place a new small fish on free sea of {tile}", Trait.ADDS_FISH, asks="birth", never_backfires=True
    ),
    "hook_own": Effect("you lose one of your fish on {tile}", Trait.REMOVES_OWN, asks="hook"),
    "hook_enemy": Effect(
        "you remove an enemy fish from {tile}", Trait.REMOVES_ENEMY, asks="hook", never_backfires=True
    ),
    "spin": Effect("you give a tile a quarter turn", Trait.TURNS_ONE_TILE, asks="spin"),
    "score": Effect("you count one capture", Trait.ADDS_CAPTURE, never_backfires=True),
    "extra_step": Effect("you get one more step this turn", Trait.ADDS_STEP, never_backfires=True),
    "end_turn": Effect("you lose the steps that this turn has left", Trait.TAKES_STEPS),
    "shrink_enemy": Effect(
        "you shrink an enemy fish on {tile} by one size", Trait.SHRINKS, asks="pick", never_backfires=True
    ),
    "jump": Effect("the fish jumps to free sea of {tile}", Trait.MOVES_TO_SEA, needs_fish=True, asks="move"),
    "teleport": Effect(
        "the fish moves to any free space of the kind that it stands on",
        Trait.MOVES_TO_SAME_KIND,
        needs_fish=True,
        asks="move",
    ),
    "draw": Effect("you draw a token", Trait.DRAWS, needs_fish=True, asks="draw"),
    "lose_score": Effect("you count one capture fewer", Trait.TAKES_CAPTURE),
    "slow_enemy": Effect("your opponent's next turn has one step fewer", Trait.TAKES_STEPS, never_backfires=True),
    "spin_all": Effect("every tile turns a quarter to the right", Trait.TURNS_ALL_TILES),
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
