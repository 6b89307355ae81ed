"""What the page shows of a game: whose move it is, how to make it, who won, and what would have been better."""

from typing import Any

from sim.config import SEATS, Config
from sim.config.wording import effects_clause
from sim.play.costly_moves import CostlyMove
from sim.play.seats import task
from sim.play.session import Session
from sim.report.grammar import capital, counted
from sim.report.html.replay_frames import FrameMaker
from sim.report.narration import NarratedAction, play_and_narrate
from sim.report.outcome import result_sentence

Data = dict[str, Any]
_ANSWERS = {
    "grow:yes": "Grow",
    "grow:no": "Stay as it is",
    "pie:keep": "Keep my side",
    "pie:swap": "Swap sides",
    "pass": "Pass",
}
_WAYS = {"left": "Turn it anticlockwise", "right": "Turn it clockwise"}


def state_view(session: Session) -> Data:
    game = session.game
    return {
        "played": len(session.log),
        "task": _task(session),
        "seat": session.waits_for,
        "is_over": bool(game.outcome),
        "can_undo": session.can_undo and not game.outcome,
        "moves": [{"action": action, "picks": _picks(action, game.config)} for action in session.legal_actions()],
    }


def player_names(session: Session) -> list[str]:
    person = "you" if _your_seat(session) else "a person"
    return [player.name if player else person for player in session.players.values()]


def log_entry(told: NarratedAction) -> Data:
    return {"seat": told.seat, "when": _when(told.turn), "text": told.text}


def result(session: Session) -> str:
    game, you = session.game, _your_seat(session)
    if not (you and game.outcome and game.outcome.winner in SEATS):
        return result_sentence(game)
    return f"{'You won!' if game.outcome.winner == you else 'You lost.'} {result_sentence(game)}"


def costly_move_view(move: CostlyMove, session: Session) -> Data:
    """The position in which it was chosen, with the action that was played and the better one."""
    game, whose = move.position, "your" if _your_seat(session) else f"the {move.seat} player's"

    def option(action: str, chances: float) -> Data:
        text = play_and_narrate(game.copy(), action).text
        return {"picks": _picks(action, game.config), "text": text, "chances": f"{chances:.0%}"}

    title = f"{_when(move.turn)}: {whose} chances fell from {move.before:.0%} to {move.after:.0%}."
    return {
        "when": _when(move.turn),
        "title": title,
        "frame": FrameMaker().position_frame(game, "The board as it stood before that move.", len(game.history)),
        "played": option(move.action, move.after),
        "better": option(move.better, move.before),
    }


def _your_seat(session: Session) -> str | None:
    """Of two people at one screen, neither is "you"."""
    people = [seat for seat, player in session.players.items() if player is None]
    return people[0] if len(people) == 1 else None


def _when(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


def _picks(action: str, config: Config) -> list[Data]:
    """The spaces and buttons that make up an action. A `prompt` says what follows a first pick."""
    if action in _ANSWERS:
        return [{"words": _ANSWERS[action]}]
    match action.split(":"):
        case [step]:
            return [{"space": space} for space in step.split("-")]
        case ["spin", corner, way]:
            tile = {"space": corner, "is_tile": True, "prompt": "Which way does this tile turn?"}
            return [tile, {"words": _WAYS[way]}]
        case ["use", token, space]:
            effects = effects_clause(config.token_effects[token], config.rules)
            prompt = f"Pick one of your fish for the {token} token: {effects}."
            return [{"words": f"Use {token}", "prompt": prompt}, {"space": space}]
        case ["act", name, space]:
            rule = config.house_rules[name]
            prompt = f"Pick one of your fish for the action {name}: {effects_clause(rule.do, config.rules)}."
            return [{"words": f"{capital(name)} ({counted(rule.cost, 'step')})", "prompt": prompt}, {"space": space}]
        case ["place" | "hook" | "pick" | "move", space]:
            return [{"space": space}]
    return [{"words": action}]


def _task(session: Session) -> str:
    game = session.game
    if game.outcome:
        return result(session)
    if seat := session.waits_for:
        who = f"Your move, as the {seat} player" if _your_seat(session) else f"{capital(seat)} player"
        return f"{who}: {task(game, by_pointing=True)}."
    player = session.players.get(game.to_move) if game.to_move in SEATS else None
    chance = "The die is rolled." if game.decision == "roll" else "A token is drawn."
    return f"{capital(player.name)} is thinking." if player else chance
