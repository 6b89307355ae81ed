"""An action in plain words. It is read from the states before and after, so the rules stay in the engine."""

from collections import Counter
from collections.abc import Iterator

from sim.config import SEATS
from sim.config.model import SIZES
from sim.engine.game import Fish, Game
from sim.report.words import counted

_WAYS = {"left": "anticlockwise", "right": "clockwise"}


def narrate(before: Game, action: str, after: Game) -> str:
    """Plain text, which may hold the name of a token as its designer typed it."""
    seat = acting_seat(before)
    if before.decision == "step":
        sentences = [*_step(before, action, after, seat)]
    else:
        sentences = [_choice(before, action, seat), *_token_effects(before, action, after, seat)]
    sentences += _lost_steps(before, action, after, seat)
    if before.decision == "draw" and len(sentences) == 1 and after.token is None and not after.outcome:
        sentences.append("Nothing happens.")
    sentences += _lost_turns(before, after)
    if after.outcome:
        sentences.append(result_sentence(after))
    return " ".join(sentences)


def acting_seat(game: Game) -> str:
    """Whose action comes next. A draw belongs to the player whose turn it is."""
    return game.to_move if game.to_move in SEATS else _seat_of_turn(game.turn)


def result_sentence(game: Game) -> str:
    if game.outcome is None:
        return "The game is not over."
    winner, reason = game.outcome
    if reason == "both":
        return "Both players win at once, so the game is a draw."
    if winner not in SEATS:
        return "The turn limit is reached, and the game is a draw."
    loser = _other(winner)
    score = f"{counted(game.captures[winner], 'capture')} to {game.captures[loser]}"
    if reason == "captures":
        return f"The {winner} player wins with {score}."
    if reason == "turn_limit":
        return f"The turn limit is reached, and the {winner} player wins with {score}."
    left = sum(fish.seat == loser for fish in game.fish.values())
    return f"The {winner} player wins: the {loser} player has {f'only {left}' if left else 'no'} fish left."


def _step(before: Game, action: str, after: Game, seat: str) -> Iterator[str]:
    start, end = action.split("-")
    fish, prey, arrived = before.fish[start], before.fish.get(end), after.fish[end]
    distance = abs(ord(start[0]) - ord(end[0])) + abs(int(start[1:]) - int(end[1:]))
    route = " through a wreck" if distance > 1 else ""
    capture = f" and captures a {prey.size} fish ({_progress(after, seat)})" if prey else ""
    yield f"The {seat} player moves a {fish.size} fish from {start}{route} to {end}{capture}."
    if after.outcome and after.outcome.reason != "turn_limit":
        return
    space = before.spaces[end]
    if space == "plankton" and arrived != fish:
        yield f"It eats plankton and grows to {arrived.size}."
    elif space == "plankton":
        is_used = end in before.used_plankton[seat]
        yield "This player has eaten that plankton already." if is_used else "It cannot grow on the plankton."
    elif space == "birth":
        yield "It lands on a birth space" + ("." if after.decision == "birth" else ", but no fish can be born.")
    elif space == "surprise" and after.decision != "draw":
        yield "It lands on a surprise space, but the pile is empty."
    elif space == "surprise":
        yield "It lands on a surprise space" + ("." if before.pile else ", and all tokens return to the pile.")


def _choice(before: Game, action: str, seat: str) -> str:
    _, target, *way = action.split(":")
    match before.decision:
        case "set_up":
            return f"The {seat} player places a small fish on {target}."
        case "birth":
            return f"A small fish is born to the {seat} player on {target}."
        case "draw":
            return f"The {seat} player draws the {target} token."
        case "hook":
            caught = before.fish[target]
            whose = "their own" if caught.seat == seat else f"the {caught.seat} player's"
            return f"The {seat} player picks {whose} {caught.size} fish on {target}, and it is hooked."
        case _:
            return f"The {seat} player spins the tile {_tile_span(before, target)} a quarter turn {_WAYS[way[0]]}."


def _token_effects(before: Game, action: str, after: Game, seat: str) -> Iterator[str]:
    """What followed by itself. Only the fish that drew the token can change without being picked."""
    untouched = before.fish
    if before.decision == "hook":
        del untouched[action.removeprefix("hook:")]
    elif before.decision in ("set_up", "birth"):
        untouched[action.removeprefix("place:")] = Fish(seat, SIZES[0])
    were, are = Counter(untouched.values()), Counter(after.fish.values())
    for old in were - are:
        drawer = f"The {old.size} fish that drew the token"
        if new := next(iter(are - were), None):
            yield f"{drawer} {'grows' if SIZES.index(new.size) > SIZES.index(old.size) else 'shrinks'} to {new.size}."
        else:
            yield f"{drawer} is hooked."
    for scorer in (seat, _other(seat)):
        if gained := after.captures[scorer] - before.captures[scorer]:
            yield f"The {scorer} player scores {counted(gained, 'capture')} ({_progress(after, scorer)})."
    if after.turn == before.turn and after.steps_left > before.steps_left:
        yield f"The {seat} player gains {counted(after.steps_left - before.steps_left, 'extra step')}."


def _lost_steps(before: Game, action: str, after: Game, seat: str) -> Iterator[str]:
    left = before.steps_left - (before.decision == "step")
    is_turn_over = after.turn > before.turn or (after.outcome is not None and after.outcome.reason == "turn_limit")
    lost = left if is_turn_over else left - after.steps_left
    if lost <= 0:
        return
    token = action.removeprefix("draw:") if before.decision == "draw" else before.token
    if token and "end_turn" in before.config.token_effects[token]:
        yield f"The token costs the {seat} player {counted(lost, 'step')}."
    else:
        yield f"The {seat} player has no legal step and loses the rest of the turn."


def _lost_turns(before: Game, after: Game) -> Iterator[str]:
    # A game can only end in a later turn if that turn was lost too.
    lost = range(before.turn + 1, after.turn + bool(after.outcome))
    if len(lost) == 1:
        yield f"The {_seat_of_turn(lost[0])} player has no legal step and loses turn {lost[0]}."
    elif lost:
        yield f"Neither player has a legal step in turns {lost[0]} to {lost[-1]}."


def _progress(game: Game, seat: str) -> str:
    return f"{game.captures[seat]} of {getattr(game.config.win.captures, seat)}"


def _tile_span(game: Game, corner: str) -> str:
    reach = game.config.board.tile_size - 1
    return f"from {corner} to {chr(ord(corner[0]) + reach)}{int(corner[1:]) + reach}" if reach else f"at {corner}"


def _seat_of_turn(turn: int) -> str:
    return SEATS[(turn - 1) % 2]


def _other(seat: str) -> str:
    return SEATS[1 - SEATS.index(seat)]
