"""Every effect and condition that a config may name, each declared once. The engine has a kernel for each."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Effect:
    words: str  # a clause for people; {tile} stands for "the tile" or, where there is none, "the board"
    needs_fish: bool = False  # refused at the start of a turn, when no fish has stepped
    changes_terrain: bool = False
    asks: str | None = None  # the decision that it may ask for, as `Game.decision` names it
    never_backfires: bool = False  # it cannot cost its player a fish, a capture or a step, nor block a path
    scores: bool = False  # it may bring a win with no capture by a step


EFFECTS = {
    "grow": Effect("the fish grows one size", needs_fish=True),
    "shrink": Effect("the fish shrinks one size", needs_fish=True),
    "birth": Effect("you place a new small fish on free sea of {tile}", asks="birth", never_backfires=True),
    "hook_own": Effect("you lose one of your fish on {tile}", asks="hook"),
    "hook_enemy": Effect("you remove an enemy fish from {tile}", asks="hook", never_backfires=True),
    "spin": Effect("you give a tile a quarter turn", changes_terrain=True, asks="spin"),
    "score": Effect("you count one capture", scores=True, never_backfires=True),
    "extra_step": Effect("you get one more step this turn", never_backfires=True),
    "end_turn": Effect("you lose the steps that this turn has left"),
    "shrink_enemy": Effect("you shrink an enemy fish on {tile} by one size", asks="pick", never_backfires=True),
    "jump": Effect("the fish jumps to free sea of {tile}", needs_fish=True, asks="move"),
    "teleport": Effect("the fish moves to any free space of the kind that it stands on", needs_fish=True, asks="move"),
    "draw": Effect("you draw a token", needs_fish=True, asks="draw"),
    "lose_score": Effect("you count one capture fewer"),
    "slow_enemy": Effect("your opponent's next turn has one step fewer", never_backfires=True),
    "spin_all": Effect("every tile turns a quarter to the right", changes_terrain=True),
    "win": Effect("you win the game", scores=True, never_backfires=True),
}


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
