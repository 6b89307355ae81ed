"""A second implementation of docs/rules.md: slow, plain, and sharing no code with the engine.

The whole game is one generator that reads like the rules. It yields at each decision and is sent the choice.
"""

from dataclasses import dataclass, field
from itertools import zip_longest

SEATS = ("first", "second")
SIZES = ("small", "medium", "big")
DIRECTIONS = ((0, 1), (0, -1), (-1, 0), (1, 0))
MOST_STEPS = 20


@dataclass(eq=False)
class Fish:
    seat: str
    size: str


@dataclass
class Space:
    """All that turns with a tile."""

    symbol: str
    fish: Fish | None = None
    has_fed: set = field(default_factory=set)


class GameOver(Exception):
    pass


def name_of(place):
    return f"{chr(ord('a') + place[0])}{place[1] + 1}"


def other(seat):
    return "second" if seat == "first" else "first"


class Reference:
    """A place is (column, row), counted from 0 at the bottom left. A tile is known by its bottom left place."""

    def __init__(self, config, layout_text):
        self.config = config
        self._deal(layout_text)
        self.supply = {
            seat: {size: getattr(getattr(config.fish.supply, size), seat) for size in SIZES} for seat in SEATS
        }
        self.captures = dict.fromkeys(SEATS, 0)
        self._pile = dict(config.tokens)
        self.turn = 0
        self.outcome = None
        self.births = self.growths = self.wreck_passes = self.tokens_drawn = 0
        self.pile_emptied = self.big_fish = False
        self._game = self._play_game()
        self.to_move, self._options = next(self._game)

    @property
    def fish(self):
        return {name_of(at): (space.fish.seat, space.fish.size) for at, space in self._spaces.items() if space.fish}

    @property
    def pile(self):
        return {token: count for token, count in self._pile.items() if count}

    def legal_actions(self):
        return sorted(self._options)

    def chances(self):
        if self.to_move != "chance":
            return {}
        return {f"draw:{token}": count / sum(self._pile.values()) for token, count in self.pile.items()}

    def play(self, action):
        if action not in self._options:
            raise ValueError(f"{action} is not among {self.legal_actions()}")
        try:
            self.to_move, self._options = self._game.send(self._options[action])
        except GameOver as over:
            self.to_move, self._options, self.outcome = None, {}, over.args

    # The board

    def _deal(self, layout_text):
        self._spaces = {}
        for tile_row, entries in enumerate(reversed(layout_text.split("/"))):
            for tile_column, entry in enumerate(entries.split()):
                name, _, degrees = entry.partition("@")
                face = self.config.board.tiles[name]
                self._side = len(face)
                tile = (tile_column * self._side, tile_row * self._side)
                for row, symbols in enumerate(reversed(face)):
                    for column, symbol in enumerate(symbols):
                        self._spaces[tile[0] + column, tile[1] + row] = Space(symbol)
                for _ in range(int(degrees or 0) // 90):
                    self._turn_right(tile)

    def _turn_right(self, tile):
        left, bottom = tile
        side = range(self._side)
        self._spaces.update(
            {(left + y, bottom + self._side - 1 - x): self._spaces[left + x, bottom + y] for x in side for y in side}
        )

    def _tile_of(self, place):
        return place[0] - place[0] % self._side, place[1] - place[1] % self._side

    def _places_on(self, tile):
        return [place for place in self._spaces if self._tile_of(place) == tile]

    def _places_of(self, seat):
        return [place for place, space in self._spaces.items() if space.fish and space.fish.seat == seat]

    def _is_wreck(self, place):
        return place in self._spaces and self._spaces[place].symbol == "W"

    # The course of a game

    def _play_game(self):
        yield from self._set_up()
        for turn in range(1, self.config.win.turn_limit + 1):
            self.turn = turn
            yield from self._play_turn("first" if turn % 2 else "second")
        winner = "draw"
        if self.config.win.at_limit == "most_captures" and self.captures["first"] != self.captures["second"]:
            winner = max(SEATS, key=self.captures.get)
        raise GameOver(winner, "turn_limit")

    def _set_up(self):
        firsts, seconds = ([seat] * getattr(self.config.fish.start, seat) for seat in SEATS)
        order = {
            "first_then_second": firsts + seconds,
            "second_then_first": seconds + firsts,
            "alternate": [seat for pair in zip_longest(firsts, seconds) for seat in pair if seat],
        }[self.config.fish.placing]
        home_row = {"first": 0, "second": max(row for _, row in self._spaces)}
        for seat in order:
            placed = yield from self._place(seat, [place for place in self._spaces if place[1] == home_row[seat]])
            assert placed, "a valid config always has room for its set-up"

    def _play_turn(self, seat):
        self._steps_left = getattr(self.config.turn.steps, seat)
        if self.turn == 1 and self.config.turn.opening_steps is not None:
            self._steps_left = self.config.turn.opening_steps
        self._steps_taken = 0
        self._previous_step = None
        while self._steps_left and (steps := self._legal_steps(seat)):
            start, end = yield seat, {f"{name_of(start)}-{name_of(end)}": (start, end) for start, end in steps}
            self._steps_left -= 1
            self._steps_taken += 1
            self._previous_step = start, end
            self._move(start, end)
            self._check_end()
            yield from self._arrive(seat, end)

    def _check_end(self):
        win = self.config.win
        enough = {seat: self.captures[seat] >= getattr(win.captures, seat) for seat in SEATS}
        winners = [seat for seat in SEATS if enough[seat] or len(self._places_of(other(seat))) < win.min_fish]
        if len(winners) == 2:
            raise GameOver("draw", "both")
        if winners:
            raise GameOver(winners[0], "captures" if enough[winners[0]] else "wipeout")

    # Steps

    def _legal_steps(self, seat):
        steps = []
        for start in self._places_of(seat):
            fish = self._spaces[start].fish
            for end in self._within_reach(start, fish):
                target = self._spaces[end].fish
                blocked = target and (target.seat == seat or SIZES.index(target.size) > SIZES.index(fish.size))
                backtracks = (end, start) == self._previous_step
                if not blocked and (self.config.turn.backtrack or not backtracks):
                    steps.append((start, end))
        return steps

    def _within_reach(self, start, fish):
        reached = set(_neighbours(start))
        if fish.size == "small" and self.config.rules.wrecks == "straight":
            for right, up in DIRECTIONS:
                place = (start[0] + right, start[1] + up)
                while self._is_wreck(place):
                    place = (place[0] + right, place[1] + up)
                reached.add(place)
        elif fish.size == "small":
            crossed = set()
            while wrecks := {place for place in reached - crossed if self._is_wreck(place)}:
                crossed |= wrecks
                reached.update(place for wreck in wrecks for place in _neighbours(wreck))
        return [place for place in reached if place in self._spaces and place != start and not self._is_wreck(place)]

    def _move(self, start, end):
        fish = self._spaces[start].fish
        if self._spaces[end].fish:
            self.captures[fish.seat] += 1
        self._spaces[start].fish, self._spaces[end].fish = None, fish
        if end not in _neighbours(start):
            self.wreck_passes += 1

    def _arrive(self, seat, place):
        space, rules, tile = self._spaces[place], self.config.rules, self._tile_of(place)
        if space.symbol == "P":
            if (rules.plankton == "unlimited" or seat not in space.has_fed) and self._grow(space.fish):
                space.has_fed.add(seat)
        elif space.symbol == "B":
            yield from self._birth(seat, self._places_on(tile) if rules.birth == "same_tile" else self._spaces)
        elif space.symbol == "?":
            yield from self._surprise(space.fish, tile)

    # Effects

    def _place(self, seat, places):
        free = [place for place in places if self._spaces[place].symbol == "." and not self._spaces[place].fish]
        if not free or not self.supply[seat]["small"]:
            return False
        place = yield seat, {f"place:{name_of(place)}": place for place in free}
        self.supply[seat]["small"] -= 1
        self._spaces[place].fish = Fish(seat, "small")
        return True

    def _birth(self, seat, places):
        if (yield from self._place(seat, places)):
            self.births += 1

    def _exchange(self, fish, new_size):
        supply = self.supply[fish.seat]
        if new_size is None or not supply[new_size]:
            return False
        supply[new_size] -= 1
        supply[fish.size] += 1
        fish.size = new_size
        return True

    def _grow(self, fish):
        grew = self._exchange(fish, {"small": "medium", "medium": "big"}.get(fish.size))
        if grew:
            self.growths += 1
            self.big_fish |= fish.size == "big"
        return grew

    def _surprise(self, drawer, tile):
        if not self.pile and self.config.rules.empty_pile == "reshuffle":
            self._pile = dict(self.config.tokens)
        if not self.pile:
            return
        token = yield "chance", {f"draw:{token}": token for token in self.pile}
        self._pile[token] -= 1
        self.tokens_drawn += 1
        self.pile_emptied |= not self.pile
        for effect in self.config.token_effects[token]:
            yield from self._resolve(effect, drawer, tile)
        self._check_end()

    def _resolve(self, effect, drawer, tile):
        seat = drawer.seat
        drawer_at = next((place for place, space in self._spaces.items() if space.fish is drawer), None)
        match effect:
            case "grow":
                if drawer_at:
                    self._grow(drawer)
            case "shrink":
                if drawer_at:
                    self._exchange(drawer, {"big": "medium", "medium": "small"}.get(drawer.size))
            case "birth":
                yield from self._birth(seat, self._places_on(tile))
            case "hook_own" if self.config.rules.fisherman_takes == "drawer":
                if drawer_at:
                    self._hook(drawer_at)
            case "hook_own":
                yield from self._pick_and_hook(seat, seat, tile)
            case "hook_enemy":
                yield from self._pick_and_hook(seat, other(seat), tile)
            case "spin":
                yield from self._spin(seat, tile)
            case "score":
                self.captures[seat] += 1
            case "extra_step":
                self._steps_left = min(self._steps_left + 1, MOST_STEPS - self._steps_taken)
            case "end_turn":
                self._steps_left = 0
            case _:
                raise NotImplementedError(effect)

    def _pick_and_hook(self, seat, owner, tile):
        if places := [place for place in self._places_of(owner) if self._tile_of(place) == tile]:
            self._hook((yield seat, {f"hook:{name_of(place)}": place for place in places}))

    def _hook(self, place):
        if self.config.rules.fisherman_scores:
            self.captures[other(self._spaces[place].fish.seat)] += 1
        self._spaces[place].fish = None

    def _spin(self, seat, own_tile):
        tiles = [own_tile] if self.config.rules.spin == "own_tile" else set(map(self._tile_of, self._spaces))
        right_turns = {"right": 1, "left": 3}
        tile, way = yield seat, {f"spin:{name_of(tile)}:{way}": (tile, way) for tile in tiles for way in right_turns}
        for _ in range(right_turns[way]):
            self._turn_right(tile)
        self._previous_step = None


def _neighbours(place):
    return [(place[0] + right, place[1] + up) for right, up in DIRECTIONS]
