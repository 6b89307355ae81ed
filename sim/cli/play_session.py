"""`lbf play`: one game in the terminal, with a person in either seat or both."""

import random
import sys

from rich.console import Console
from rich.text import Text

from sim.bots.players import Player
from sim.bots.plugins import BotError, Chooser, describe_failure
from sim.cli.play_input import HELP, command_in, menu, move_in, ordered, read_line, why_not
from sim.config import BUILTIN_BOTS, SEATS, Config, load
from sim.engine.compiled.streams import stream_key
from sim.engine.game import Game, IllegalAction
from sim.report.narration import acting_seat, narrate, result_sentence
from sim.report.terminal.board_text import PAGE_WIDTH, SEAT_STYLES, BoardView, encodable
from sim.report.terminal.replay_text import action_lines
from sim.report.words import counted, listed

_ADVISER = Player("tactician", BUILTIN_BOTS["tactician"])
_TASKS = {
    "set_up": "place a fish on your home row",
    "birth": "choose where your new fish is born",
    "hook": "pick the fish to be hooked",
    "spin": "spin a tile, named by its bottom left space",
}


def play_session(
    config: Config, players: tuple[Player | None, Player | None], seed: int, console: Console, layout: str | None = None
) -> None:
    """A seat without a player is a person's, who types on standard input. Raises BotError."""
    _Session(Game(config, seed, layout=layout), players, seed, console).run()


class _Session:
    def __init__(self, game: Game, players: tuple[Player | None, Player | None], seed: int, console: Console) -> None:
        self._game, self._seed, self._console = game, seed, console
        self._players = dict(zip(SEATS, players, strict=True))
        self._bots: dict[str, Chooser] = {}
        self._undo_points: list[tuple[Game, list[int]]] = []
        self._turns: list[int] = []  # the turn of each action played
        self._width = min(console.width, PAGE_WIDTH)
        self._has_shown_legend = False

    def run(self) -> None:
        self._introduce()
        while not self._game.outcome:
            seat = acting_seat(self._game)
            if self._game.to_move == "chance":
                self._play(self._draw())
            elif player := self._players[seat]:
                self._play_bot(player, seat)
            elif not self._ask(seat):
                self._say(f"Game left unfinished in {f'turn {self._game.turn}' if self._game.turn else 'set-up'}.")
                return
        self._show_board()
        self._say(result_sentence(self._game), "bold")

    def _introduce(self) -> None:
        config, usual = self._game.config, load("base").token_effects
        seats = (f"{seat} player: {player.name if player else 'you'}" for seat, player in self._players.items())
        self._say(f"Little Big Fish, {config.name} ({'; '.join(seats)})", "bold")
        self._say(f"Seed {self._seed}, deal {self._game.layout}")
        for token in self._game.pile:
            if config.token_effects[token] != usual.get(token):
                self._say(f"The {token} token: {listed(config.token_effects[token] or ['nothing'])}.")

    def _draw(self) -> str:
        """The k-th draw depends only on the seed, k and the pile, so an undo cannot fish for a better token."""
        drawn = sum(action.startswith("draw:") for action in self._game.history)
        chances = self._game.chances()
        return random.Random(self._seed_for(f"draw {drawn}")).choices(list(chances), list(chances.values()))[0]

    def _play_bot(self, player: Player, seat: str) -> None:
        where = f"The bot {player.name!r}, in turn {self._game.turn},"
        try:
            if seat not in self._bots:
                self._bots[seat] = player.for_one_game(self._game.config, self._seed_for(seat))
            action = self._bots[seat].choose(self._game.copy())
        except (Exception, SystemExit) as error:
            raise BotError(f"{where} raised {describe_failure(error)}") from error
        try:
            self._play(action)
        except IllegalAction as error:
            raise BotError(f"{where} chose an illegal action: {error}") from None

    def _ask(self, seat: str) -> bool:
        """Read lines until a move or an undo changes the game. False if the person leaves."""
        self._show_decision(seat)
        while (line := self._read(seat)) is not None:
            match command_in(line):
                case "quit":
                    break
                case "help":
                    self._say(HELP)
                    self._show_decision(seat, legend=True)
                case "board":
                    self._show_decision(seat, legend=True)
                case "hint":
                    self._hint()
                case "undo" if self._undo_points:
                    self._undo()
                    return True
                case "undo":
                    self._say("There is nothing to undo yet.")
                case _ if action := move_in(line, self._game):
                    self._undo_points.append((self._game.copy(), self._turns.copy()))
                    self._play(action)
                    return True
                case _ if line:
                    self._say(why_not(line, self._game))
        return False

    def _read(self, seat: str) -> str | None:
        """None at the end of input."""
        self._console.print(Text.assemble((f" {seat} ", SEAT_STYLES[seat]), " > "), end="")
        line = read_line()
        if line is None or not sys.stdin.isatty():
            self._say(line or "")  # what a terminal would have echoed
        return line

    def _hint(self) -> None:
        game = self._game
        action = _ADVISER.for_one_game(game.config, self._seed_for("hint")).choose(game)
        after = game.copy()
        after.play(action)
        number = ordered(game).index(action) + 1
        self._say(f"Hint: {_ADVISER.name} would play {action} (number {number}). {narrate(game, action, after)}")

    def _undo(self) -> None:
        earlier, self._turns = self._undo_points.pop()
        self._say(f"Taken back: {' '.join(self._game.history[len(earlier.history) :])}")
        self._game = earlier
        self._bots.clear()  # a Python bot may remember moves that now never happened

    def _play(self, action: str) -> None:
        before = self._game.copy()
        self._game.play(action)
        self._turns.append(before.turn)
        self._say(action_lines(before, action, self._game, self._width))

    def _show_decision(self, seat: str, legend: bool = False) -> None:
        game = self._game
        self._show_board(legend)
        task = _TASKS.get(str(game.decision)) or f"move a fish ({counted(game.steps_left, 'step')} left)"
        self._say(f"{seat.capitalize()} player, {task}:", "bold")
        self._say(menu(game, self._width))
        self._say("Type a move or its number, or hint, undo, help, quit.", "dim")

    def _show_board(self, legend: bool = False) -> None:
        self._console.print()
        latest = self._turns[-1] if self._turns else 0
        last_move = self._game.history[self._turns.index(latest) if latest else -1 :]
        self._console.print(BoardView(self._game, last_move, legend=legend or not self._has_shown_legend))
        self._has_shown_legend = True

    def _say(self, text: str, style: str = "") -> None:
        self._console.print(Text(encodable(text, self._console.encoding), style))

    def _seed_for(self, purpose: str) -> int:
        return int(stream_key(self._seed, "play", purpose)) % 2**32
