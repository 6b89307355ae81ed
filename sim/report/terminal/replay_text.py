"""A recorded game as text, turn by turn."""

import textwrap
from collections.abc import Iterator

from sim.config import Config
from sim.engine.game import Game
from sim.report.formatting import bots_phrase
from sim.report.grammar import counted
from sim.report.narration import NarratedAction, play_and_narrate
from sim.report.outcome import result_sentence, turning_phrase, turning_point
from sim.report.rulebook import Rule, invented_rules, rulebook
from sim.report.terminal.board_text import PAGE_WIDTH, plain_board
from sim.runner.replay import Recording

_NOTATION_WIDTH = 18
_MOST_TURNS_WITHOUT_BOARD = 10
_ON_CHANCES = "Chances are the club's estimate of who will win."
_WORTH_A_BOARD = {"placed", "captured", "hooked", "removed", "eaten", "marked", "scored", "spun", "pie", "ended"}


def replay_text(title: str, config: Config, bots: tuple[str, str], recording: Recording) -> str:
    """The board is drawn at both ends, after set-up, and after turns that took or marked a fish or spun a tile."""
    game = Game(config, layout=recording.layout)
    rules = [_bullet(rule, PAGE_WIDTH) for rule in invented_rules(config)]
    rules += [_ON_CHANCES] * bool(recording.chances)
    opening = [title, f"Bots: {bots_phrase(bots)}.", f"Deal: {recording.layout}", *rules, "", plain_board(game)]
    story = list(_story(game, recording))
    result = f"Result after {counted(game.turn, 'turn')}: {result_sentence(game)}"
    return "\n".join([*opening, *story, "", textwrap.fill(result, PAGE_WIDTH)])


def action_lines(told: NarratedAction, width: int = PAGE_WIDTH) -> str:
    """The notation, with the sentence in a column beside it."""
    return textwrap.fill(
        told.text,
        max(width, 2 * _NOTATION_WIDTH),
        initial_indent=f"  {told.action} ".ljust(_NOTATION_WIDTH),
        subsequent_indent=" " * _NOTATION_WIDTH,
        break_on_hyphens=False,
    )


def rule_lines(config: Config, width: int = PAGE_WIDTH) -> Iterator[str]:
    """The whole rulebook, but for what the board shows."""
    for chapter in rulebook(config):
        yield chapter.title
        yield from (_bullet(rule, width) for rule in chapter.rules if not rule.is_drawn)


def _bullet(rule: Rule, width: int) -> str:
    return textwrap.fill(rule.text, width, initial_indent="- ", subsequent_indent="    ")


def _story(game: Game, recording: Recording) -> Iterator[str]:
    """Plays the actions on `game` as it tells them."""
    turn: list[NarratedAction] = []
    drawn_turn = 0
    chances = recording.chances or ()
    turning = turning_point(chances, recording.winner)
    for number, action in enumerate(recording.actions):
        told = play_and_narrate(game, action)
        if not turn:
            yield from ("", f"Turn {told.turn}: {told.seat} player" if told.turn else "Set-up")
        turn.append(told)
        yield action_lines(told)
        if number == turning:
            yield f"  ** The turning point: {turning_phrase(chances, recording.winner, number)}."
        if game.turn != told.turn or game.outcome:
            if chances and not game.outcome:
                first = round(100 * chances[number])
                yield f"  Chances: first {first}%, second {100 - first}%."
            is_eventful = any(event.kind in _WORTH_A_BOARD for each in turn for event in each.events)
            if is_eventful or game.turn - drawn_turn >= _MOST_TURNS_WITHOUT_BOARD:
                yield from ("", plain_board(game, turn if told.turn else (), legend=False))
                drawn_turn = game.turn
            turn = []
