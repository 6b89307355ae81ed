"""Every effect, moment and condition that a config may name, each declared once. The engine has a kernel for each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal

from sim.config.model import EffectCall, EffectEntry, FishFilter, Mark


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
    DISCARDS = auto()  # anybody's fish, and nobody scores
    EATS = auto()  # anybody's fish, and its owner's opponent scores
    SWAPS = auto()
    MARKS = auto()
    UNMARKS = auto()

    REMOVES = REMOVES_OWN | REMOVES_ENEMY  # which scores under rules.fisherman_scores
    TURNS_TILES = TURNS_ONE_TILE | TURNS_ALL_TILES


@dataclass(frozen=True)
class Effect:
    """`words`, `note` and `idle` are templates, which only `config.wording` reads and fills."""

    words: str  # a clause for people
    traits: Trait
    needs_fish: bool = False  # refused at a moment that has no fish, unless it is told which fish to act on
    needs_turn: bool = False  # refused at a moment that no step can follow
    arguments: tuple[str, ...] = ()  # the keys that it takes
    picks: FishFilter | None = None  # the fish that it offers, where its name says which
    for_enemy: str = ""  # its words with `for: enemy`
    asks: str | None = None  # the decision that it may ask for, as `Game.decision` names it
    never_backfires: bool = False  # it cannot cost its player a fish, a capture or a step, nor block a path
    note: str = ""  # sentences that a rulebook gives once, if the variant has this effect
    idle: str = ""  # a clause for when it finds nothing to act on, unless a fish or a figure is what it lacks

    @property
    def changes_terrain(self) -> bool:
        return bool(self.traits & Trait.TURNS_TILES)


WHICH = tuple(vars(FishFilter()))
_TARGET = (*WHICH, "all")
_ENEMY_ON_TILE = FishFilter(whose="enemy", where="tile")

_SHRINKING = (
    "To shrink a fish, swap its figure for one of the next smaller size from its owner's supply. "
    "If it is small, or there is no such figure, it stays as it is."
)
_REMOVING = "A fish that an effect removes {counts}."
_TURNING = "A tile turns in its place, and all that is on it turns with it."
_MOVING = "A fish that an effect moves captures nothing, and the space that it comes to does nothing to it."

EFFECTS = {
    "grow": Effect("{fish} grows one size", Trait.GROWS, needs_fish=True, arguments=_TARGET),
    "shrink": Effect("{fish} shrinks one size", Trait.SHRINKS, needs_fish=True, arguments=_TARGET, note=_SHRINKING),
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
        picks=FishFilter(whose="own", where="tile"),
        asks="hook",
        note=_REMOVING,
        idle="they have no fish on {tile} to lose",
    ),
    "hook_enemy": Effect(
        "you remove an enemy fish of your choice from {tile}{as_your_capture}",
        Trait.REMOVES_ENEMY,
        picks=_ENEMY_ON_TILE,
        asks="hook",
        never_backfires=True,
        note=_REMOVING,
        idle="there is no enemy fish on {tile} to remove",
    ),
    "spin": Effect("you give {a_tile} a quarter turn, left or right", Trait.TURNS_ONE_TILE, asks="spin", note=_TURNING),
    "score": Effect(
        "you count one capture",
        Trait.ADDS_CAPTURE,
        arguments=("for",),
        for_enemy="your opponent counts one capture",
        never_backfires=True,
    ),
    "extra_step": Effect(
        "you get one more step this turn",
        Trait.ADDS_STEP,
        needs_turn=True,
        never_backfires=True,
        note="No turn has more than {most_steps} steps in all.",
        idle="no step is added, since the turn has {most_steps} already, which is the most",
    ),
    "end_turn": Effect(
        "you lose the steps that this turn has left",
        Trait.TAKES_STEPS,
        needs_turn=True,
        idle="the turn has no step left to lose",
    ),
    "shrink_enemy": Effect(
        "you shrink an enemy fish of your choice on {tile} by one size",
        Trait.SHRINKS,
        picks=_ENEMY_ON_TILE,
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
        arguments=("for",),
        for_enemy="your opponent counts one capture fewer",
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
    "win": Effect(
        "you win the game",
        Trait.WINS,
        arguments=("for",),
        for_enemy="your opponent wins the game",
        never_backfires=True,
    ),
    "remove": Effect("{fish} is lost, and nobody scores", Trait.DISCARDS, needs_fish=True, arguments=_TARGET),
    "eat": Effect(
        "{fish} is eaten, and counts as captured by {captor}",
        Trait.EATS,
        needs_fish=True,
        arguments=_TARGET,
        note="An effect eats a fish of any size, and also one that no step could capture.",
    ),
    "swap": Effect(
        "{fish} changes places with the fish",
        Trait.SWAPS,
        needs_fish=True,
        arguments=WHICH,
        asks="pick",
        note="Two fish change places only if each may stop where the other stands, and you must choose one that can. "
        "Those spaces do nothing to them.",
    ),
    "mark": Effect("{fish} gains {mark}", Trait.MARKS, needs_fish=True, arguments=("as", *_TARGET)),
    "unmark": Effect("{fish} loses {mark}", Trait.UNMARKS, needs_fish=True, arguments=("as", *_TARGET)),
}


def effect_of(entry: EffectEntry) -> Effect:
    return EFFECTS[EffectCall.of(entry).name]


def traits_of(effects: Iterable[EffectEntry]) -> Trait:
    """All that a list of effects may do, to either player."""
    found = Trait.NONE
    for entry in effects:
        found |= effect_of(entry).traits
    return found


def needs_fish(entry: EffectEntry) -> bool:
    effect = effect_of(entry)
    return effect.needs_fish and (not EffectCall.of(entry).which or Trait.SWAPS in effect.traits)


def never_backfires(entry: EffectEntry, marks: Mapping[str, Mark]) -> bool:
    """As the effect's own `never_backfires`, with its arguments."""
    call, effect = EffectCall.of(entry), effect_of(entry)
    if call.mark:
        return not marks[call.mark].stuck
    if call.which:
        return call.which.whose == "enemy" and effect.traits in Trait.SHRINKS | Trait.DISCARDS | Trait.EATS
    return effect.never_backfires and not call.for_enemy


@dataclass(frozen=True)
class Moment:
    label: str  # as a choice in a form
    words: str  # to begin a sentence that is said to a player
    has_fish: bool = False
    has_turn: bool = True  # steps may still follow


MOMENTS = {
    "turn_start": Moment("at the start of each turn", "at the start of your turn"),
    "step": Moment("after each step", "after each of your steps", has_fish=True),
    "game_start": Moment("once, after set-up", "once after set-up", has_turn=False),
    "turn_end": Moment("at the end of each turn", "at the end of your turn", has_turn=False),
    "action": Moment("by choice, in place of a step", "in place of a step", has_fish=True),
}
_WITH_A_FISH = tuple(name for name, moment in MOMENTS.items() if moment.has_fish)


def _all_but(moment: str) -> tuple[str, ...]:
    return tuple(name for name in MOMENTS if name != moment)


@dataclass(frozen=True)
class Condition:
    takes: Literal["seat", "count", "kind", "switch", "sizes", "mark", "faces", "fish", "fish_count"]
    words: str  # a clause for people, with {value}; for a switch, the clause when it is true
    unless: str = ""  # for a switch, the clause when it is false
    moments: tuple[str, ...] = tuple(MOMENTS)  # it is refused at any other
    series: str = ""  # a better clause for a known count, with {multiples}: "3rd, 6th, 9th ..."
    of_action: str = ""  # a better clause where no step was taken
    keys: tuple[str, ...] = ()  # if it takes further keys, and not one value


CONDITIONS = {
    "seat": Condition("seat", "you are the {value} player"),
    "behind_by": Condition("count", "you are behind on captures by {value} or more"),
    "ahead_by": Condition("count", "you are ahead on captures by {value} or more"),
    "fish_at_most": Condition("count", "you have at most {value} fish on the board"),
    "from_turn": Condition("count", "it is turn {value} or later"),
    "every": Condition(
        "count",
        "it is your own turn number {value} (or a multiple of {value})",
        moments=_all_but("game_start"),
        series="it is your own {multiples} turn",
    ),
    "holds": Condition("kind", "one of your fish is on a {value} space"),
    "captured": Condition("switch", "the step captured a fish", "the step captured no fish", moments=("step",)),
    "size": Condition(
        "sizes", "the fish was {value} before the step", moments=_WITH_A_FISH, of_action="the fish is {value}"
    ),
    "on": Condition("kind", "the fish is on a {value} space", moments=_WITH_A_FISH),
    "far_row": Condition(
        "switch",
        "the fish is on your opponent's outermost row",
        "the fish is not on your opponent's outermost row",
        moments=_WITH_A_FISH,
    ),
    "count": Condition("fish_count", "the board has {value}", keys=(*WHICH, "at_least", "at_most")),
    "marked": Condition("mark", "the fish has the mark {value}", moments=_WITH_A_FISH),
    "victim": Condition("fish", "the step captured {value}", moments=("step",), keys=("size", "marked")),
    "lost": Condition(
        "count", "you lost {value} or more fish in your opponent's last turn", moments=_all_but("game_start")
    ),
    "die": Condition("faces", "a roll of the die shows {value}", moments=_all_but("action")),  # judged last
}
