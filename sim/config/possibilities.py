"""What can happen in a variant? Checks, ceilings and studies all ask here.

It knows effects by their traits alone, and errs towards "it can": what it rules out never happens in any game.
It needs no engine, so that a config is checked at once, and the tests hold it against the engine's games.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sim.config.dealing import Dealing
from sim.config.effects import CONDITIONS, MOMENTS, Trait, traits_of
from sim.config.limits import MAX_STEPS
from sim.config.model import SEATS, SIZES, Config, EffectCall, Effects, FishCount, FishFilter, HouseRule

Spot = tuple[int, int]  # a row and a column, or a direction in those

STRAIGHT, DIAGONAL = ((0, 1), (0, -1), (1, 0), (-1, 0)), ((1, 1), (1, -1), (-1, 1), (-1, -1))
_DIRECTIONS = {"straight": STRAIGHT, "diagonal": DIAGONAL, "any": STRAIGHT + DIAGONAL}
_BOXED_SPACES = {"plankton": "grow", "birth": "birth", "surprise": "draw"}  # the effect that each amounts to


class FilterNames(NamedTuple):
    kinds: set[str]
    marks: set[str]
    rows: set[str]


class Movement(NamedTuple):
    """How a fish of one size gets about an empty board."""

    directions: tuple[Spot, ...]
    through_wrecks: bool
    closed: frozenset[str]  # the symbols of the spaces that it may not stop on

    @classmethod
    def of(cls, config: Config, size: str) -> "Movement":
        able = config.sizes[size]
        closed = {"W", *(space.symbol for space in config.all_spaces.values() if size not in space.open_to)}
        return cls(_DIRECTIONS[able.moves], able.wrecks and able.moves != "diagonal", frozenset(closed))


def step_ends(config: Config, rows: tuple[str, ...], start: Spot, size: str) -> set[Spot]:
    """Where a step could end on a board with no other fish."""
    movement, width = Movement.of(config, size), config.board.width
    ends, seen, frontier = set(), set(), [(start, way) for way in movement.directions]
    while frontier:
        (row, column), way = frontier.pop()
        spot = row + way[0], (column + way[1]) % width if config.board.wrap else column + way[1]
        if not (0 <= spot[0] < len(rows) and 0 <= spot[1] < width) or (spot, way) in seen:
            continue
        seen.add((spot, way))
        symbol = rows[spot[0]][spot[1]]
        if symbol not in movement.closed:
            ends.add(spot)
        elif symbol == "W" and movement.through_wrecks and way in STRAIGHT:
            frontier += [(spot, onward) for onward in ([way] if config.rules.wrecks == "straight" else STRAIGHT)]
    return ends - {start}


class Possibilities:
    def __init__(self, config: Config) -> None:
        self.config, self.dealing = config, Dealing(config.board)
        self.tiles = {placed.tile for placed in self.dealing.box}
        faces = "".join(row for tile in self.tiles for row in config.board.tiles[tile])
        self.kinds = {config.space_kinds[symbol] for symbol in set(faces)}
        self.sizes_by_seat = [set(config.fish.starting_sizes(seat)) for seat in (0, 1)]
        self.effects = {effect for kind, effect in _BOXED_SPACES.items() if kind in self.kinds}
        self.marks: set[str] = set()  # those that a fish can gain
        self._traits = Trait.NONE
        # Effects bring new sizes, which open spaces and meet conditions, which bring new effects.
        while self._widen():
            pass

    def can(self, traits: Trait) -> bool:
        """Whether some space, token or house rule that comes into play has any of these."""
        return bool(self._traits & traits)

    def can_with_a_fish(self, traits: Trait) -> bool:
        """Likewise for the lists of effects that have a fish and a tile, which those of some moments lack."""
        of_rules = (rule.do for rule in self.rules() if MOMENTS[rule.when].has_fish)
        lists = [*self._space_lists(), *self.token_lists(), *of_rules]
        return any(traits_of(effects) & traits for effects in lists)

    # What comes into play

    @property
    def sizes(self) -> set[str]:
        return self.sizes_by_seat[0] | self.sizes_by_seat[1]

    @property
    def tokens(self) -> dict[str, int]:
        """Those that can be drawn."""
        return {name: count for name, count in self.config.tokens.items() if count and self.can(Trait.DRAWS)}

    def stands_on(self, kind: str) -> bool:
        space = self.config.all_spaces.get(kind)
        return kind in self.kinds and kind != "wreck" and (space is None or bool(self.sizes & {*space.open_to}))

    def rules(self) -> list[HouseRule]:
        """The house rules that can fire, in their order."""
        return [rule for rule in self.config.house_rules.values() if not self.obstacle(rule)]

    def obstacle(self, rule: HouseRule) -> str | None:
        """Why a house rule can never fire, if that is plain. A condition that is not known here may hold."""
        win, asked = self.config.win, rule.conditions
        for name, value in asked.items():
            if CONDITIONS[name].takes == "kind" and not self.stands_on(str(value)):
                return f"no fish is ever on a {value} space"
            if CONDITIONS[name].takes == "sizes" and isinstance(value, tuple) and not self.sizes & {*value}:
                return "no fish ever has a size that it asks for"
            if CONDITIONS[name].takes == "mark" and value not in self.marks:
                return f"no fish ever gains the mark {value}"
            needs_a_match = not isinstance(value, FishCount) or value.at_least
            if isinstance(value, FishFilter) and needs_a_match and (why := self.why_no_match(value, rule.when)):
                return why
        if rule.when == "game_start" and "from_turn" in asked:
            return "game_start comes before turn 1"
        if rule.when == "action" and rule.cost > self.most_steps:
            return f"it costs {rule.cost} steps, and no turn has so many"
        counts = {name: value for name, value in asked.items() if type(value) is int}
        if "behind_by" in counts and "ahead_by" in counts:
            return "nobody is both behind and ahead"
        if max(counts.get("behind_by", 0), counts.get("ahead_by", 0)) >= max(win.captures):
            return "such a lead has won the game already"
        if counts.get("fish_at_most", win.min_fish) < win.min_fish:
            return f"a player with so few fish has lost already, by win.min_fish of {win.min_fish}"
        own_turns = (win.turn_limit + (asked.get("seat") != SEATS[1])) // 2 + self.config.turn.pie
        if counts.get("from_turn", 1) > win.turn_limit or counts.get("every", 1) > own_turns:
            return f"the game is over by then, at win.turn_limit of {win.turn_limit}"
        return None

    def why_no_match(self, which: FishFilter, when: str = "step") -> str | None:
        """Why no fish can ever match at this moment, if that is plain."""
        if which.on and not self.stands_on(which.on):
            return f"no fish is ever on a {which.on} space"
        if which.size is not None and not self.sizes & {*which.size}:
            return "no fish ever has a size that it asks for"
        if which.marked and which.marked not in self.marks:
            return f"no fish ever gains the mark {which.marked}"
        if which.where == "beside" and not MOMENTS[when].has_fish:
            return f"'where: beside' needs a fish to be beside, and {when} has none"
        return None

    def standing_lists(self) -> list[Effects]:
        """Those of the invented spaces and the house rules."""
        return [*self._space_lists(), *(rule.do for rule in self.rules())]

    def token_lists(self) -> list[Effects]:
        return [self.config.token_effects[name] for name in self.tokens]

    def most_spaces(self, symbol: str) -> int:
        """How many spaces of this symbol a board can have."""
        copies = Counter(placed.tile for placed in self.dealing.box)
        in_box = sum("".join(self.config.board.tiles[tile]).count(symbol) * count for tile, count in copies.items())
        return in_box * (2 if self.config.board.mirror else 1)

    # What fish can do

    @property
    def growing(self) -> bool:
        return bool(self.grown_sizes)

    @property
    def grown_sizes(self) -> list[str]:
        """Those that a fish can grow to, smallest first. That takes a figure that is not stuck on the board."""
        fish, grown = self.config.fish, set()
        come_back = self.config.rules.lost_figures == "return" or self.can(Trait.SHRINKS)
        for seat in (0, 1) if self.can(Trait.GROWS) else ():
            grows_on = False  # from this size to the next, which frees a figure too
            for size in reversed(SIZES):
                has_spare = getattr(fish.supply, size)[seat] > fish.starting_sizes(seat).count(size)
                grows_on = size in self._neighbours(seat, 1) and (has_spare or come_back or grows_on)
                if grows_on:
                    grown.add(size)
        return [size for size in SIZES if size in grown]

    @property
    def passing_wrecks(self) -> bool:
        return "wreck" in self.kinds and any(Movement.of(self.config, size).through_wrecks for size in self.sizes)

    @property
    def most_steps(self) -> int:
        """In one turn."""
        turn = self.config.turn
        return MAX_STEPS if self.can(Trait.ADDS_STEP) else max(*turn.steps, turn.opening_steps or 0)

    # Scoring

    def scores(self, size: str) -> bool:
        """Whether the loss of a fish of this size can count for its worth."""
        config = self.config
        is_eaten = config.rules.ganging_up or any(size in config.sizes[hunter].eats for hunter in self.sizes)
        is_eaten = is_eaten or self.can(Trait.EATS)
        return size in self.sizes and (is_eaten or (config.rules.fisherman_scores and self.can(Trait.REMOVES)))

    @property
    def most_added_worth(self) -> int:
        """By all the marks that one fish could have."""
        return sum(self.config.marks[name].worth for name in self.marks)

    @property
    def least_worth(self) -> int:
        """Of the fish that count for anything: the unit in which a lead is measured."""
        worths = (size.worth for name, size in self.config.sizes.items() if self.scores(name))
        return min(filter(None, worths), default=1)

    def most_captures(self, seat: int) -> float:
        config, victim, births = self.config, 1 - seat, self.can(Trait.ADDS_FISH)
        pile = self.tokens.items()
        in_pile = sum(times(config.token_effects[name], Trait.ADDS_CAPTURE) * count for name, count in pile)
        is_endless = any(traits_of(effects) & Trait.ADDS_CAPTURE for effects in self.standing_lists())
        if is_endless or (in_pile and config.rules.empty_pile == "reshuffle"):
            return math.inf
        sizes = [size for size in SIZES if size in self.sizes_by_seat[victim]]
        figures = [size for size in sizes for _ in range(getattr(config.fish.supply, size)[victim])]
        worths = [config.sizes[size].worth + self.most_added_worth for size in figures]
        if births and config.rules.lost_figures == "return" and any(worths):
            return math.inf
        if config.rules.lost_figures == "return":
            return max(worths) * config.fish.start[victim] + in_pile
        return sum(sorted(worths, reverse=True)[: None if births else config.fish.start[victim]]) + in_pile

    # How a game ends, in the words of games.csv

    def can_end_by(self, reason: str) -> bool:
        needs = {"rule": self.can(Trait.WINS), "quiet": self.config.win.quiet_turns is not None}
        return needs.get(reason, True)

    def has_enough(self, seat: int, captures: int) -> bool:
        return captures >= self.config.win.captures[seat]

    def winners(self, reason: str, lead: int | None = None) -> set[str]:
        """Who may have won a game that ended so. `lead` is the first player's in captures, if that is known."""
        is_stopped = reason in ("turn_limit", "quiet")
        if is_stopped and self.config.win.at_limit == "most_captures":
            return {*SEATS, "draw"} if lead is None else {SEATS[lead < 0] if lead else "draw"}
        return {"draw"} if is_stopped or reason == "both" else {*SEATS}

    def _space_lists(self) -> Iterator[Effects]:
        return (space.effects for name, space in self.config.spaces.items() if self.stands_on(name))

    def _widen(self) -> bool:
        before = self._traits, len(self.marks), *map(len, self.sizes_by_seat)
        calls = [EffectCall.of(entry) for each in (*self.standing_lists(), *self.token_lists()) for entry in each]
        self.effects.update(call.name for call in calls)
        self.marks.update(call.mark for call in calls if call.mark and Trait.MARKS in traits_of([call]))
        self._traits = traits_of(self.effects)
        for seat, sizes in enumerate(self.sizes_by_seat):
            if self.can(Trait.GROWS):
                sizes |= self._neighbours(seat, 1)
            if self.can(Trait.SHRINKS):
                sizes |= self._neighbours(seat, -1)
            if self.can(Trait.ADDS_FISH) and self.config.fish.supply.small[seat]:
                sizes.add(SIZES[0])
        return before != (self._traits, len(self.marks), *map(len, self.sizes_by_seat))

    def _neighbours(self, seat: int, way: int) -> set[str]:
        """The sizes that a seat owns, one up or down from those that it has reached."""
        ranks = {SIZES.index(size) + way for size in self.sizes_by_seat[seat]}
        supply = self.config.fish.supply
        return {size for rank, size in enumerate(SIZES) if rank in ranks and getattr(supply, size)[seat]}


def times(effects: Effects, traits: Trait) -> int:
    """How many effects of a list have any of these traits."""
    return sum(bool(traits_of([effect]) & traits) for effect in effects)


def effect_lists(config: Config) -> Iterator[tuple[str, Effects]]:
    """Every list that the config holds, in play or not, with its key."""
    yield from ((f"spaces.{name}.effects", space.effects) for name, space in config.spaces.items())
    yield from ((f"token_effects.{name}", effects) for name, effects in config.token_effects.items())
    yield from ((f"house_rules.{name}.do", rule.do) for name, rule in config.house_rules.items())


def fish_filters(config: Config) -> list[FishFilter]:
    """All that its effects and conditions say of which fish they mean."""
    calls = (EffectCall.of(entry) for _, effects in effect_lists(config) for entry in effects)
    values = (value for rule in config.house_rules.values() for value in rule.conditions.values())
    return [each for each in (*(call.which for call in calls), *values) if isinstance(each, FishFilter)]


def space_uses(config: Config) -> dict[str, str]:
    """How often each kind of space works, for those that can be used up. A shelter never is."""
    uses = {name: space.uses for name, space in config.all_spaces.items() if space.effects or name in _BOXED_SPACES}
    return {name: each for name, each in (uses | {"plankton": config.rules.plankton}).items() if each != "unlimited"}


def effects_of_space(config: Config, kind: str) -> Effects:
    if kind in _BOXED_SPACES:
        return (_BOXED_SPACES[kind],)
    return config.spaces[kind].effects if kind in config.spaces else ()


def asked_about(config: Config) -> FilterNames:
    """The kinds of space, marks and rows that some condition or effect tells fish apart by."""
    conditions = [each for rule in config.house_rules.values() for each in rule.conditions.items()]
    filters = fish_filters(config)

    def named(takes: str) -> set[str]:
        return {str(value) for name, value in conditions if CONDITIONS[name].takes == takes}

    return FilterNames(
        named("kind") | {each.on for each in filters if each.on},
        named("mark") | {each.marked for each in filters if each.marked},
        {each.row for each in filters if each.row},
    )
