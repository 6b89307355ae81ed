"""Which configs are the same game?

Two are if they deal the same boards with the same chances, and then allow the same moves with the same results. A
setting counts as a difference unless it is known here to be none, so a new one is never overlooked.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from sim.config.assembly import walk_rules
from sim.config.checks.idle import as_if_default, never_read
from sim.config.effects import CONDITIONS, Trait, traits_of
from sim.config.export import differences
from sim.config.model import SEATS, Config, Effects, Face, HouseRule, Placed
from sim.config.possibilities import Possibilities
from sim.config.schema.catalogue import Key
from sim.config.tiling import turned

# These are compared by what they come to, and not key by key.
_DEALING = {("board", name) for name in ("tiles", "layout", "spare", "shuffle", "rotate", "pinned", "turns")}
_PILE = {("tokens",), ("token_effects",), ("rules", "kept_tokens")}
_AS_A_WHOLE = {*_DEALING, *_PILE, ("house_rules",)}
_ALWAYS_HOLD = (("from_turn", 1), ("every", 1))


def game_key(config: Config) -> Hashable:
    """Equal for configs that are the same game."""
    possible = Possibilities(config)
    return _deals(possible), _pile(possible), _house_rules(possible), tuple(_settings(possible))


def why_same(config: Config, other: Config) -> str:
    """For two with one `game_key`: why the settings that differ make no difference, as a clause."""
    both = Possibilities(config), Possibilities(other)
    keys = [tuple(key.split(".")) for key in differences(config, other)]
    return ", and ".join(dict.fromkeys(_cause(key, *both) for key in keys)) or "their rules are the same"


def _deals(possible: Possibilities) -> Hashable:
    """Tiles are known by the faces that they may show, whatever their names."""
    board, dealing = possible.config.board, possible.dealing
    names = tuple((space.symbol, name) for name, space in possible.config.spaces.items() if name in possible.kinds)

    def looks(placed: Placed) -> Hashable:
        return _looks(board.tiles[placed.tile], dealing.turns(placed), names)

    box = list(map(looks, dealing.box))
    fixed = dealing.pinned if board.shuffle else range(dealing.places)
    loose = Counter(each for place, each in enumerate(box) if place not in fixed)
    if len(loose) < 2 or len(fixed) == dealing.places:  # there is nothing to shuffle
        return len(board.layout), tuple(box[: dealing.places])
    places = tuple(box[place] if place in fixed else None for place in range(dealing.places))
    return len(board.layout), places, frozenset(loose.items())


@lru_cache(maxsize=1024)
def _looks(face: Face, turns: tuple[int, ...], names: tuple[tuple[str, str], ...]) -> Hashable:
    """Each way that a tile may lie, with its chance. An invented space is known by its name, and not its letter."""
    name = dict(names)
    faces = Counter(
        tuple((name[each],) if each in name else each for each in "".join(turned(face, by))) for by in turns
    )
    return frozenset((spaces, Fraction(count, len(turns))) for spaces, count in faces.items())


def _pile(possible: Possibilities) -> Hashable:
    """Tokens that do the same are alike, unless they are kept: then each kind is a choice of its own."""
    config, pile = possible.config, Counter[Hashable]()
    for name, count in possible.tokens.items():
        pile[config.token_effects[name], name if name in config.rules.kept_tokens else None] += count
    return frozenset(pile.items())


def _house_rules(possible: Possibilities) -> Hashable:
    """Names only settle the order among those of one moment. An action that does nothing still uses up steps."""
    rules = (rule for rule in possible.rules() if rule.when == "action" or _effective(rule.do, possible))
    return tuple(
        (
            rule.when,
            _conditions(rule, possible),
            _effective(rule.do, possible),
            rule.uses,
            rule.when == "action" and rule.cost,
        )
        for rule in sorted(rules, key=lambda rule: rule.when)
    )


def _conditions(rule: HouseRule, possible: Possibilities) -> Hashable:
    asked: dict[str, Any] = {
        name: value for name, value in rule.conditions.items() if (name, value) not in _ALWAYS_HOLD
    }
    return tuple(
        (name, _of_sizes(value, possible) if CONDITIONS[name].takes == "sizes" else value)
        for name, value in asked.items()
    )


def _effective(effects: Effects, possible: Possibilities) -> Effects:
    return tuple(effect for effect in effects if possible.tokens or traits_of([effect]) != Trait.DRAWS)


def _of_sizes(sizes: tuple[str, ...], possible: Possibilities) -> frozenset[str]:
    return frozenset(possible.sizes & {*sizes})


def _settings(possible: Possibilities) -> Iterator[tuple[Key, Hashable]]:
    """All the others that a game can turn on, each with the plainest value that plays alike."""
    config, unread, as_default = possible.config, never_read(possible), as_if_default(possible)
    for key, setting, value in walk_rules(config):
        is_absent = key[0] == "spaces" and (key[1] not in possible.kinds or key[2] == "symbol")
        is_absent |= key[0] == "marks" and key[1] not in possible.marks
        if is_absent or key in unread or {key[:1], key[:2]} & _AS_A_WHOLE:
            continue
        match key:
            case ("sizes", _, "eats") | ("spaces", _, "open_to"):
                yield key, _of_sizes(value, possible)
            case ("spaces", _, "effects"):
                yield key, _effective(value, possible)
            case ("sizes", _, "cost"):
                yield key, min(value, possible.most_steps + 1)
            case ("fish", "start_as"):
                yield key, tuple(config.fish.starting_sizes(seat) for seat in (0, 1))
            case ("win", "captures"):
                yield key, tuple(None if _is_out_of_reach(possible, seat) else value[seat] for seat in (0, 1))
            case _:
                yield key, setting.default if key in as_default else value


def _is_out_of_reach(possible: Possibilities, seat: int) -> bool:
    return possible.config.win.captures[seat] > possible.most_captures(seat)


def _cause(key: Key, *both: Possibilities) -> str:
    key = key[:-1] if key[-1] in SEATS and key[0] in ("fish", "turn", "win") else key
    for possible in both:
        if why := (as_if_default(possible) | never_read(possible)).get(key):
            return f"{'.'.join(key)} has no effect where {why}"
    return next(
        (why for possible in both if (why := _further_cause(key, possible))), f"{'.'.join(key)} changes no game"
    )


def _further_cause(key: Key, possible: Possibilities) -> str | None:
    config, board = possible.config, possible.config.board
    match key:
        case ("board", "tiles" | "turns", tile) if tile not in possible.tiles:
            return f"the tile {tile} is never dealt"
        case ("board", "layout" | "spare") if board.shuffle:
            return "board.shuffle deals the same tiles to random places, whatever their order"
        case ("board", "spare"):
            return "board.shuffle is false, so spare tiles are never dealt"
        case ("board", "tiles", _) if board.rotate:
            return "board.rotate turns the tiles at random, whichever way they are drawn"
        case ("board", "turns", _) if not board.rotate:
            return "board.rotate is false"
        case ("board", *_):
            return "the same boards are dealt"
        case ("tokens" | "token_effects", _) if not possible.can(Trait.DRAWS):
            return "no tile in play has a surprise space (?), so no token is drawn"
        case ("token_effects", token) if not config.tokens.get(token):
            return f"the pile has no {token} token"
        case ("tokens" | "token_effects", _):
            return "the piles differ only in tokens that do the same"
        case ("rules", "kept_tokens"):
            return "the pile lacks the tokens that would be kept"
        case ("spaces", name, *_) if name in config.spaces and name not in possible.kinds:
            return f"the space {name} is on no tile in play"
        case ("marks", name, *_) if name in config.marks and name not in possible.marks:
            return f"no fish ever gains the mark {name}"
        case ("house_rules", name, *_) if name in config.house_rules:
            obstacle = possible.obstacle(config.house_rules[name])
            return obstacle and f"the house rule {name} never fires ({obstacle})"
        case ("sizes", size, "cost"):
            return f"no turn has enough steps to move a {size} fish"
        case ("win", "captures"):
            return "the opponent's figures do not allow so many captures"
    return None
