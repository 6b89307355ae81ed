"""A recorded game as text, turn by turn."""

import textwrap
from collections.abc import Iterator

from sim.config import Config
from sim.engine.game import Game
from sim.report.narration import acting_seat, narrate, result_sentence
from sim.report.terminal.board_text import PAGE_WIDTH, plain_board
from sim.report.words import bots_phrase, counted
from sim.runner.replay import Recording

_NOTATION_WIDTH = 18
_MOST_TURNS_WITHOUT_BOARD = 10


def replay_text(title: str, config: Config, bots: tuple[str, str], recording: Recording) -> str:
    """The board is drawn at the start, after set-up, after turns that took a fish or spun a tile, and at the end."""
    game = Game(config, layout=recording.layout)
    opening = [title, f"Bots: {bots_phrase(bots)}.", f"Deal: {recording.layout}", "", plain_board(game)]
    story = list(_story(game, recording.actions))
    result = f"Result after {counted(game.turn, 'turn')}: {result_sentence(game)}"
    return "\n".join([*opening, *story, "", textwrap.fill(result, PAGE_WIDTH)])


def action_lines(before: Game, action: str, after: Game, width: int = PAGE_WIDTH) -> str:
    """The notation, with the sentence in a column beside it."""
    return textwrap.fill(
        narrate(before, action, after),
        max(width, 2 * _NOTATION_WIDTH),
        initial_indent=f"  {action} ".ljust(_NOTATION_WIDTH),
        subsequent_indent=" " * _NOTATION_WIDTH,
        break_on_hyphens=False,
    )


def _story(game: Game, actions: list[str]) -> Iterator[str]:
    """Plays the actions on `game` as it tells them."""
    opening, drawn_turn = game.copy(), 0
    for action in actions:
        before = game.copy()
        game.play(action)
        if before.history == opening.history:
            yield from ("", f"Turn {before.turn}: {acting_seat(before)} player" if before.turn else "Set-up")
        yield action_lines(before, action, game)
        if game.turn != opening.turn or game.outcome:
            if _deserves_board(opening, game) or game.turn - drawn_turn >= _MOST_TURNS_WITHOUT_BOARD:
                last_move = game.history[len(opening.history) :] if opening.turn else ()
                yield from ("", plain_board(game, last_move, legend=False))
                drawn_turn = game.turn
            opening = game.copy()


def _deserves_board(opening: Game, closing: Game) -> bool:
    has_lost_fish = closing.captures != opening.captures or len(closing.fish) < len(opening.fish)
    return not opening.turn or has_lost_fish or closing.spaces != opening.spaces or closing.outcome is not None
