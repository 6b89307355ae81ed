"""Where a fish may step, and where the currents then take it."""

from tests.reference.board import DIAGONAL, STRAIGHT


def ends(config, board, start):
    """Where the fish on `start` may end a step."""
    if has_mark(config, board[start].fish, "stuck"):
        return []
    reached = beside(config, board, start) | _through_wrecks(config, board, start)
    return [end for end in reached - {start} if _may_end(config, board, start, end)]


def has_mark(config, fish, that_is):
    return any(getattr(config.marks[name], that_is) for name in fish.marks)


def beside(config, board, start):
    """The places that it reaches with no wreck between."""
    straight = tuple(STRAIGHT.values())
    moves = config.sizes[board[start].fish.size].moves
    return board.around(start, {"straight": straight, "diagonal": DIAGONAL, "any": straight + DIAGONAL}[moves])


def _through_wrecks(config, board, start):
    size = config.sizes[board[start].fish.size]
    if not size.wrecks or size.moves == "diagonal":
        return set()
    reached = board.around(start)
    if config.rules.wrecks == "straight":
        for direction in STRAIGHT.values():
            place = board.next_to(start, direction)
            while board.is_wreck(place):
                place = board.next_to(place, direction)
            reached.add(place)
        return reached - {None}
    crossed = set()
    while wrecks := {place for place in reached - crossed if board.is_wreck(place)}:
        crossed |= wrecks
        reached.update(place for wreck in wrecks for place in board.around(wreck))
    return reached


def _may_end(config, board, start, end):
    fish, target = board[start].fish, board[end].fish
    if not board.is_open(end, fish.size):
        return False
    if not target:
        return True
    if target.seat == fish.seat or board.is_shelter(end) or has_mark(config, target, "safe"):
        return False
    helpers = (board.around(end) - {start}) & set(board.places_of(fish.seat))
    return target.size in config.sizes[fish.size].eats or (config.rules.ganging_up and bool(helpers))


def drift(board, place):
    """Lets the fish on `place` drift. Returns each place that it has been on, in order."""
    path, size = [place], board[place].fish.size
    while board[place].flow:
        ahead = board.next_to(place, STRAIGHT[board[place].flow])
        if ahead is None or board[ahead].fish or not board.is_open(ahead, size) or ahead in path:
            break
        board.move(place, ahead)
        place = ahead
        path.append(place)
    return path
