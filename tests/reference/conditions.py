"""The `if` of a house rule."""

from typing import NamedTuple

from tests.reference.board import Fish, other
from tests.reference.matching import matching


class Step(NamedTuple):
    """Or an action."""

    fish: Fish
    size_before: str
    victim: Fish | None = None


def holds(game, condition, value, step):
    seat, board = game.mover, game.board
    lead = game.captures[seat] - game.captures[other(seat)]
    match condition:
        case "seat":
            return seat == value
        case "behind_by":
            return -lead >= value
        case "ahead_by":
            return lead >= value
        case "fish_at_most":
            return len(board.places_of(seat)) <= value
        case "from_turn":
            return game.turn >= value
        case "every":
            return game.turns_begun[seat] % value == 0
        case "holds":
            return any(board[place].kind == value for place in board.places_of(seat))
        case "captured":
            return (step.victim is not None) == value
        case "size":
            return step.size_before in value
        case "on":
            return board[board.find(step.fish)].kind == value
        case "far_row":
            return (board.find(step.fish)[1] == game.outer_row[other(seat)]) == value
        case "count":
            fish = step and step.fish
            count = len(matching(game, value, fish, fish and board.tile_of(board.find(fish))))
            return count >= (value.at_least or 0) and (value.at_most is None or count <= value.at_most)
        case "marked":
            return value in step.fish.marks
        case "victim":
            victim = step.victim
            has_size = victim and (value.size is None or victim.size in value.size)
            return bool(has_size) and (value.marked is None or value.marked in victim.marks)
        case "lost":
            return game.lost[seat] >= value
    raise NotImplementedError(condition)
