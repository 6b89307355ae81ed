"""Which fish."""

from tests.reference.board import STRAIGHT, other

KEYS = ("whose", "size", "on", "marked", "where", "row", "flanked")


def matching(game, which, fish, tile):
    """The places of the fish that match, from a1 along the rows."""
    asked = {key: getattr(which, key) for key in KEYS if getattr(which, key) is not None}
    found = []
    for place in sorted((place for place, space in game.board.items() if space.fish), key=lambda place: place[::-1]):
        verdicts = {key: _matches(game, place, key, value, fish, tile) for key, value in asked.items()}
        game.met.update(("key", *verdict) for verdict in verdicts.items())
        found += [place] * all(verdicts.values())
    return found


def _matches(game, place, key, value, the_fish, tile):
    board, fish = game.board, game.board[place].fish
    match key, value:
        case "whose", _:
            return value == "any" or (fish.seat == game.mover) == (value == "own")
        case "size", _:
            return fish.size in value
        case "on", _:
            return board[place].kind == value
        case "marked", _:
            return value in fish.marks
        case "where", "tile":
            return tile in (None, board.tile_of(place))
        case "where", "beside":
            return bool(at := board.find(the_fish)) and place in board.around(at)
        case "where", "board":
            return True
        case "row", "edge":
            return any(board.next_to(place, direction) is None for direction in STRAIGHT.values())
        case "row", _:
            return place[1] == game.outer_row[fish.seat if value == "home" else other(fish.seat)]
        case "flanked", _:
            opponents = board.places_of(other(fish.seat))
            sides = {way for way, direction in STRAIGHT.items() if board.next_to(place, direction) in opponents}
            return (sides >= {"up", "down"} or sides >= {"left", "right"}) == value
    raise NotImplementedError(key)
