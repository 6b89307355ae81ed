"""A session in the terminal, where people type on standard input."""

import sys

from rich.console import Console
from rich.text import Text

from sim.cli.play.input import command_in, help_text, menu, move_in, ordered, read_line, why_not
from sim.config.spelling import unquoted
from sim.disk import typed_path
from sim.errors import RunError
from sim.play.saving import SaveFiles
from sim.play.seats import task
from sim.play.session import Session
from sim.report.narration import NarratedAction
from sim.report.outcome import result_sentence
from sim.report.terminal.board_text import PAGE_WIDTH, SEAT_STYLES, BoardView, encodable
from sim.report.terminal.replay_text import action_lines, rule_lines
from sim.studies.request.form import for_shell


class PlayScreen:
    def __init__(self, session: Session, console: Console, saves: SaveFiles | None = None) -> None:
        self._saves = saves or SaveFiles()
        self._session, self._console = session, console
        self._width = min(console.width, PAGE_WIDTH)
        self._has_shown_legend = False

    def run(self) -> None:
        """Until the game ends or a person leaves. Raises BotError."""
        session = self._session
        self._introduce()
        while True:
            for told in session.advance():
                self._tell(told)
            if not (seat := session.waits_for):
                break
            if not self._ask(seat):
                turn = session.game.turn
                self._say(f"Game left unfinished in {f'turn {turn}' if turn else 'set-up'}.")
                return
        self._show_board()
        self._say(result_sentence(session.game), "bold")

    def _introduce(self) -> None:
        session = self._session
        seats = (f"{seat} player: {player.name if player else 'you'}" for seat, player in session.players.items())
        self._say(f"Little Big Fish, {session.config.name} ({'; '.join(seats)})", "bold")
        self._say(f"Seed {session.seed}, deal {session.game.layout}")
        for told in session.last_move:
            self._tell(told)

    def _ask(self, seat: str) -> bool:
        """Read lines until a move or an undo changes the game. False if the person leaves."""
        session, game = self._session, self._session.game
        self._show_decision(seat)
        while (line := self._read(seat)) is not None:
            match command_in(line):
                case "quit":
                    break
                case "help":
                    self._say(help_text(session.adviser.name))
                    self._show_decision(seat, legend=True)
                case "rules":
                    self._say("\n".join(rule_lines(session.config, self._width)))
                case "save" if not move_in(line, game):  # a token may be called save
                    self._save(unquoted(line[len("save") :].strip()))
                case "board":
                    self._show_decision(seat, legend=True)
                case "hint":
                    hint = session.hint()
                    number = ordered(game).index(hint.action) + 1
                    self._say(f"Hint: {session.adviser.name} would play {hint.action} (number {number}). {hint.text}")
                case "undo" if session.can_undo:
                    self._say(f"Taken back: {' '.join(session.undo())}")
                    return True
                case "undo":
                    self._say("There is nothing to undo yet.")
                case _ if action := move_in(line, game):
                    self._tell(session.act(action))
                    return True
                case _ if line:
                    self._say(why_not(line, game))
        return False

    def _save(self, name: str) -> None:
        file = name if name.lower().endswith(".json") else f"{name}.json"
        try:
            meant, path = self._saves.write(self._session, typed_path(file) if name else None)
        except RunError as error:
            self._say(f"Not saved. {error}")
        else:
            if path != meant:
                self._say(f"{meant} holds something else and is left as it is, so this game goes to {path}.")
            self._say(f"Saved. To go on later: lbf play --resume {for_shell(str(path))}")

    def _read(self, seat: str) -> str | None:
        """None at the end of input."""
        self._console.print(Text.assemble((f" {seat} ", SEAT_STYLES[seat]), " > "), end="")
        line = read_line()
        if line is None or not sys.stdin.isatty():
            self._say(line or "")  # what a terminal would have echoed
        return line

    def _tell(self, told: NarratedAction) -> None:
        self._say(action_lines(told, self._width))

    def _show_decision(self, seat: str, legend: bool = False) -> None:
        game = self._session.game
        self._show_board(legend)
        self._say(f"{seat.capitalize()} player, {task(game)}:", "bold")
        self._say(menu(game, self._width))
        self._say("Type a move or its number, or hint, undo, rules, save, help, quit.", "dim")

    def _show_board(self, legend: bool = False) -> None:
        self._console.print()
        self._console.print(
            BoardView(self._session.game, self._session.last_move, legend=legend or not self._has_shown_legend)
        )
        self._has_shown_legend = True

    def _say(self, text: str, style: str = "") -> None:
        self._console.print(Text(encodable(text, self._console.encoding), style))
