"""The pieces that a variant needs, and which of them the box lacks."""

from collections import Counter
from typing import NamedTuple

from sim.config import SEATS, Config, Dealing, Face, turned
from sim.config.effects import CONDITIONS, Trait
from sim.config.model import TURNS
from sim.config.possibilities import Possibilities, space_uses
from sim.report.grammar import ordinal
from sim.report.rulebook import turn_words

# Who needs something to show that a space or a house rule is used up.
_OWNERS = {"unlimited": (), "once_per_turn": SEATS, "once_per_player": SEATS, "once": ("",)}


class Track(NamedTuple):
    """A count that the rules depend on: a row of 0 to 9, and a pointer, for each of its digits."""

    name: str
    most: int
    seats: tuple[str, ...]  # who has one each, or just "" if they share it
    rule: str  # how it is used
    goes_with_side: bool = False  # when the pie rule swaps the sides

    @property
    def digits(self) -> int:
        return len(str(self.most))


class Components(NamedTuple):
    tiles: Counter[str]
    tokens: Counter[str]
    fish: Counter[tuple[str, str]]  # by seat and size
    markers: Counter[tuple[str, str]]  # for used-up spaces, by kind and by seat, or "" for both
    tracks: list[Track]
    badges: Counter[str]  # for the fish that have a mark, by its name
    cards: Counter[tuple[str, str]]  # for house rules that are used up, by name and by seat, or "" for both
    has_die: bool
    stand_ins: tuple[str, ...] = ()  # sentences on tiles of the box that go by another name or turn


def components(config: Config) -> Components:
    supply = config.fish.supply
    fish = {(seat, size): getattr(supply, size)[at] for at, seat in enumerate(SEATS) for size in config.sizes_in_use}
    most_fish = min(sum(fish.values()), config.board.width * config.board.height)
    badges = Counter(dict.fromkeys(config.marks, most_fish))
    cards = Counter((name, seat) for name, rule in config.house_rules.items() for seat in _OWNERS[rule.uses])
    pieces = _tiles(config), +Counter(config.tokens), +Counter(fish), _markers(config)
    return Components(*pieces, tracks(config), badges, cards, config.has_die)


def lacking(config: Config, box: Config) -> Components:
    needed, owned = components(config), components(box)
    alike = [name for name in owned.tokens if config.token_effects.get(name) == box.token_effects[name]]
    tokens = needed.tokens - Counter({name: owned.tokens[name] for name in alike})
    tiles, unused, stand_ins = needed.tiles.copy(), list(owned.tiles.elements()), []
    # A tile that keeps its name has the first claim on the box's.
    for name in sorted(needed.tiles.elements(), key=lambda name: name not in owned.tiles):
        if match := _boxed_twin(config.board.tiles[name], box, unused):
            twin, degrees = match
            unused.remove(twin)
            tiles[name] -= 1
            if match != (name, 0):
                stand_ins.append(f"For the tile {name}, use the box's {twin}, {turn_words(degrees)}.")
    more_tracks = [track for track in needed.tracks if track.name not in {each.name for each in owned.tracks}]
    fish, markers = needed.fish - owned.fish, needed.markers - owned.markers
    return needed._replace(
        tiles=+tiles, tokens=tokens, fish=fish, markers=markers, tracks=more_tracks, stand_ins=tuple(stand_ins)
    )


def tracks(config: Config) -> list[Track]:
    win, worth = config.win, max(config.sizes[size].worth for size in config.sizes_in_use)
    worth += Possibilities(config).most_added_worth
    found = [
        Track("turn", win.turn_limit, ("",), "Add 1 to the turn track as each player's turn begins."),
        Track("captures", max(win.captures) - 1 + max(worth, 1), SEATS, "Keep your captures on your own track.", True),
    ]
    if win.quiet_turns:
        rule = (
            "As each player's turn ends, put the track of quiet turns back to 0 if a step of that turn captured a "
            f"fish, and otherwise add 1. At {win.quiet_turns:,} the game stops."
        )
        found.append(Track("quiet turns", win.quiet_turns, ("",), rule))
    if Possibilities(config).can(Trait.MAKES_STEPS_OWED):
        rule = (
            "When your next turn is to have a step fewer, add 1 to your track of owed steps. "
            "As that turn begins, take them off its steps and go back to 0."
        )
        found.append(Track("owed steps", max(config.turn.steps), SEATS, rule, True))
    conditions = [each for rule in config.house_rules.values() for each in rule.conditions.items()]
    if losses := [value for name, value in conditions if name == "lost" and isinstance(value, int)]:
        rule = (
            "When you lose a fish in your opponent's turn, add 1 to your track of lost fish, up to "
            f"{max(losses):,}. As your opponent's turn begins, put it back to 0."
        )
        found.append(Track("lost fish", max(losses), SEATS, rule, True))
    periods = {value for name, value in conditions if CONDITIONS[name].series and isinstance(value, int)}
    for period in sorted(periods - {1}):
        rule = (
            f"As your turn begins, add 1 to your track of own turns in {period}s; after {period} comes 1 again. "
            f"While it shows {period}, it is your own {ordinal(period)}, {ordinal(2 * period)} ... turn."
        )
        found.append(Track(f"own turns in {period}s", period, SEATS, rule))
    return found


def _boxed_twin(face: Face, box: Config, unused: list[str]) -> tuple[str, int] | None:
    found = ((name, turn) for turn in TURNS for name in unused if turned(box.board.tiles[name], turn) == face)
    return next(found, None)


def _tiles(config: Config) -> Counter[str]:
    """A mirrored board needs a second copy of whatever may be dealt."""
    dealing = Dealing(config.board)
    tiles = Counter(placed.tile for placed in dealing.box)
    if config.board.mirror:
        tiles += Counter({name: min(count, dealing.places) for name, count in tiles.items()})
    return tiles


def _markers(config: Config) -> Counter[tuple[str, str]]:
    """Enough for the deal that has the most such spaces."""
    board, dealing = config.board, Dealing(config.board)
    uses = space_uses(config)
    markers: Counter[tuple[str, str]] = Counter()
    for symbol, kind in config.space_kinds.items():
        if kind in uses:
            counts = sorted(("".join(board.tiles[tile]).count(symbol) for tile, _ in dealing.box), reverse=True)
            most = sum(counts[: dealing.places]) * (2 if board.mirror else 1)
            markers.update({(kind, seat): most for seat in _OWNERS[uses[kind]]})
    return +markers
