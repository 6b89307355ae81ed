"""The lists of effects that spaces, tokens and house rules hold.

`fish` is the one that stepped, and `tile` where it stood when the list began. Some moments have neither.
"""

from tests.reference.board import SIZES, Fish, name_of, other
from tests.reference.matching import matching

MOST_STEPS = 20


def resolve(game, effects, fish):
    yield from _resolve_on(game, effects, fish, fish and game.board.tile_of(game.board.find(fish)))


def _resolve_on(game, effects, fish, tile):
    for entry in effects:
        game.effect = effect = getattr(entry, "name", entry)
        game.met["effect", effect] += 1
        if effect in ("grow", "shrink", "remove", "eat", "swap", "mark", "unmark"):
            for place in (yield from _targets(game, entry, fish, tile)):
                _affect(game, entry, place, fish)
        else:
            yield from _apply(game, effect, fish, tile, getattr(entry, "for_enemy", False))
    game.effect = None


def _targets(game, entry, fish, tile):
    board, at = game.board, game.board.find(fish)
    if getattr(entry, "which", None) is None:
        return [at] if at else []
    places = matching(game, entry.which, fish, tile)
    if entry.name == "swap":
        others = [place for place in places if at not in (None, place)]
        places = [
            place for place in others if board.is_open(place, fish.size) and board.is_open(at, board[place].fish.size)
        ]
    if entry.all:
        return places
    place = yield from _choose(game, "pick", places)
    return [place] if place else []


def _affect(game, entry, place, the_fish):
    board, fish = game.board, game.board[place].fish
    game.met["affected", game.effect] += 1
    match game.effect:
        case "grow":
            grow(game, fish)
        case "shrink":
            _resize(game, fish, -1)
        case "remove" | "eat":
            remove(game, place, scores=game.effect == "eat")
        case "swap":
            board[board.find(the_fish)].fish, board[place].fish = fish, the_fish
        case "mark":
            fish.marks[entry.mark] = False
            game.uses["mark", entry.mark] += 1
        case "unmark":
            fish.marks.pop(entry.mark, None)


def _apply(game, effect, fish, tile, for_enemy):
    seat, board, rules = other(game.mover) if for_enemy else game.mover, game.board, game.config.rules
    at = board.find(fish)
    match effect:
        case "birth":
            yield from birth(game, tile)
        case "hook_own" if fish and rules.fisherman_takes == "drawer":
            if at:
                _hook(game, at)
        case "hook_own" | "hook_enemy":
            owner = seat if effect == "hook_own" else other(seat)
            if place := (yield from _choose(game, "hook", board.places_of(owner, tile))):
                _hook(game, place)
        case "spin":
            tiles = [tile] if fish and rules.spin == "own_tile" else board.tiles
            options = {f"spin:{name_of(tile)}:{way}": (tile, way) for tile in tiles for way in ("right", "left")}
            chosen, way = yield seat, "spin", options
            _spin(game, [chosen] * {"right": 1, "left": 3}[way])
        case "score":
            game.captures[seat] += 1
        case "extra_step":
            game.steps_left += game.steps_used + game.steps_left < MOST_STEPS
        case "end_turn":
            game.steps_left = 0
        case "shrink_enemy":
            if place := (yield from _choose(game, "pick", board.places_of(other(seat), tile))):
                _resize(game, board[place].fish, -1)
        case "jump":
            if at and (place := (yield from _choose(game, "move", board.free_sea(board.places_on(tile))))):
                board.move(at, place)
        case "teleport":
            if at and (place := (yield from _choose(game, "move", board.free(board[at].kind, board)))):
                board.move(at, place)
        case "draw":
            yield from draw(game, fish, tile)
        case "lose_score":
            game.captures[seat] = max(0, game.captures[seat] - 1)
        case "slow_enemy":
            game.steps_owed[other(seat)] += 1
        case "spin_all":
            _spin(game, board.tiles)
        case "win":
            game.claimed.add(seat)
        case _:
            raise NotImplementedError(effect)


def _choose(game, decision, places):
    """One of the places; with none, nothing is asked."""
    if not places:
        return None
    verb = "place" if decision in ("set_up", "birth") else decision
    return (yield game.mover, decision, {f"{verb}:{name_of(place)}": place for place in places})


def place_fish(game, decision, size, places):
    supply = game.supply[game.mover]
    if not supply[size] or not (place := (yield from _choose(game, decision, game.board.free_sea(places)))):
        return False
    supply[size] -= 1
    game.board[place].fish = Fish(game.mover, size)
    return True


def birth(game, tile):
    if (yield from place_fish(game, "birth", "small", game.board.places_on(tile))):
        game.births += 1


def next_size(game, fish, change):
    """None if there is no such size, or no figure of it."""
    size = dict(enumerate(SIZES)).get(SIZES.index(fish.size) + change)
    return size if size and game.supply[fish.seat][size] else None


def _resize(game, fish, change):
    if size := next_size(game, fish, change):
        game.supply[fish.seat][size] -= 1
        game.supply[fish.seat][fish.size] += 1
        fish.size = size
    return size


def grow(game, fish):
    if size := _resize(game, fish, 1):
        game.growths += 1
        game.big_fish |= size in ("big", "huge")


def remove(game, place, scores):
    fish, game.board[place].fish = game.board[place].fish, None
    if scores:
        game.captures[other(fish.seat)] += game.config.sizes[fish.size].worth
        game.captures[other(fish.seat)] += sum(game.config.marks[name].worth for name in fish.marks)
    game.lost[fish.seat] += fish.seat != game.mover and game.turn > 0
    if game.config.rules.lost_figures == "return":
        game.supply[fish.seat][fish.size] += 1


def _hook(game, place):
    remove(game, place, game.config.rules.fisherman_scores)


def _spin(game, tiles):
    for tile in tiles:
        game.board.turn_right(tile)
    game.previous_step = None


def draw(game, fish, tile):
    if not game.pile and game.config.rules.empty_pile == "reshuffle":
        game.pile, game.discards = game.discards, game.pile
    if not game.pile:
        return
    token = yield "chance", "draw", {f"draw:{token}": token for token in game.pile}
    game.pile -= {token: 1}
    game.uses["token", token] += 1
    game.tokens_drawn += 1
    game.pile_emptied |= not game.pile
    if token in game.config.rules.kept_tokens:
        game.hands[game.mover][token] += 1
    else:
        yield from _resolve_token(game, token, fish, tile)


def use(game, token, place):
    game.hands[game.mover] -= {token: 1}
    game.uses["hand", token] += 1
    yield from _resolve_token(game, token, game.board[place].fish, game.board.tile_of(place))


def _resolve_token(game, token, fish, tile):
    game.token, game.house_rule = token, None
    yield from _resolve_on(game, game.config.token_effects[token], fish, tile)
    game.token = None
    game.discards[token] += 1
