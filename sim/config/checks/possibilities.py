"""What can ever happen in a game. It errs towards "it can", so that a note never raises a false alarm."""

from collections import Counter

from sim.config.dealing import Dealing
from sim.config.limits import MAX_STEPS
from sim.config.model import SEATS, SIZES, Config, HouseRule


class Reach:
    def __init__(self, config: Config) -> None:
        self.config, self.dealing = config, Dealing(config.board)
        self.tiles = {placed.tile for placed in self.dealing.box}
        faces = "".join(row for tile in self.tiles for row in config.board.tiles[tile])
        self.kinds = {config.space_kinds[symbol] for symbol in set(faces)}
        self.sizes_by_seat = [set(config.fish.starting_sizes(seat)) for seat in (0, 1)]
        self.effects: set[str] = set()  # a plankton, birth or surprise space counts as grow, birth or draw
        # Effects bring new sizes, which open spaces and meet conditions, which bring new effects.
        while self._widen():
            pass

    @property
    def sizes(self) -> set[str]:
        return self.sizes_by_seat[0] | self.sizes_by_seat[1]

    @property
    def tokens(self) -> dict[str, int]:
        """Those that can be drawn."""
        return {name: count for name, count in self.config.tokens.items() if count and "draw" in self.effects}

    @property
    def growing(self) -> bool:
        return "grow" in self.effects and any(self._neighbours(seat, 1) for seat in (0, 1))

    @property
    def most_steps(self) -> int:
        turn = self.config.turn
        return MAX_STEPS if "extra_step" in self.effects else max(*turn.steps, turn.opening_steps or 0)

    def most_spaces(self, symbol: str) -> int:
        """How many spaces of this symbol a board can have."""
        copies = Counter(placed.tile for placed in self.dealing.box)
        in_box = sum("".join(self.config.board.tiles[tile]).count(symbol) * count for tile, count in copies.items())
        return in_box * (2 if self.config.board.mirror else 1)

    def stands_on(self, kind: str) -> bool:
        space = self.config.spaces.get(kind)
        return kind in self.kinds and kind != "wreck" and (space is None or bool(self.sizes & {*space.open_to}))

    def obstacle(self, rule: HouseRule) -> str | None:
        """Why a house rule can never fire, if that is plain."""
        win, asked = self.config.win, rule.conditions
        counts = {name: value for name, value in asked.items() if type(value) is int}
        for kind in (str(asked[name]) for name in ("holds", "on") if name in asked):
            if not self.stands_on(kind):
                return f"no fish is ever on a {kind} space"
        if isinstance(sizes := asked.get("size"), tuple) and not self.sizes & {*sizes}:
            return "no fish ever has a size that it asks for"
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

    def listed_effects(self) -> set[str]:
        """The effects of the tokens, invented spaces and house rules that can come into play."""
        config = self.config
        lists = [space.effects for name, space in config.spaces.items() if self.stands_on(name)]
        lists += [rule.do for rule in config.house_rules.values() if not self.obstacle(rule)]
        lists += [config.token_effects[name] for name in self.tokens]
        return {effect for effects in lists for effect in effects}

    def _widen(self) -> bool:
        before = len(self.effects), *map(len, self.sizes_by_seat)
        boxed = {"plankton": "grow", "birth": "birth", "surprise": "draw"}
        self.effects |= self.listed_effects() | {effect for kind, effect in boxed.items() if kind in self.kinds}
        for seat, sizes in enumerate(self.sizes_by_seat):
            if "grow" in self.effects:
                sizes |= self._neighbours(seat, 1)
            if self.effects & {"shrink", "shrink_enemy"}:
                sizes |= self._neighbours(seat, -1)
            if "birth" in self.effects and self.config.fish.supply.small[seat]:
                sizes.add(SIZES[0])
        return before != (len(self.effects), *map(len, self.sizes_by_seat))

    def _neighbours(self, seat: int, way: int) -> set[str]:
        """The sizes that a seat owns, one up or down from those that it has reached."""
        ranks = {SIZES.index(size) + way for size in self.sizes_by_seat[seat]}
        supply = self.config.fish.supply
        return {size for rank, size in enumerate(SIZES) if rank in ranks and getattr(supply, size)[seat]}
