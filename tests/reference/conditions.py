"""The `if` of a house rule."""

from typing import NamedTuple

from tests.reference.board import Fish, other


class Step(NamedTuple):
    fish: Fish
    size_before: str
    captured: bool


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
            return step.captured == value
        case "size":
            return step.size_before in value
        case "on":
            return board[board.find(step.fish)].kind == value
        case "far_row":
            return (board.find(step.fish)[1] == game.outer_row[other(seat)]) == value
    raise NotImplementedError(condition)
