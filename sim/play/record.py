"""Finished games as rows of a sheet, which `lbf playtests` reads and `lbf replay` shows."""

import csv
import io
import threading
from datetime import date
from pathlib import Path
from typing import NamedTuple

from sim.config import SEATS, Config, ConfigError
from sim.config.errors import Invalid, Where, quoted
from sim.disk import write_text
from sim.engine.game import Game, IllegalAction
from sim.play.seating import PERSON
from sim.play.session import Session
from sim.playtest_sheets import read_sheet
from sim.playtest_sheets.columns import MOST_MINUTES, column_named
from sim.playtest_sheets.entries import recorded_config, rules_cell
from sim.playtest_sheets.files import TextSheet, text_sheet
from sim.report.sheets.spreadsheets import as_text
from sim.runner.replay import Recording

RECORD_FILE = "played-games.csv"
_writing = threading.Lock()


class PlayedGame(NamedTuple):
    config: Config
    players: tuple[str, str]
    recording: Recording


def check_record(path: Path) -> None:
    """Raises ConfigError unless games can be added to this file. Better known before a game than after it."""
    _existing(path)


def append_game(path: Path, session: Session, minutes: float | None = None) -> int:
    """Returns the game's number. The rows and columns that a person added to the file are kept.

    Raises ConfigError if the file is no such sheet, and RunError if it cannot be written.
    """
    with _writing:
        sheet, header_at = _existing(path)
        rows: list[list[str]] = [[] for _ in range(sheet.rows[-1].number if sheet.rows else 1)]
        for row in sheet.rows:
            rows[row.number - 1] = list(row.cells)
        header, cells = rows[header_at], _cells(session, minutes, sheet.delimiter)
        header += [""] * (max(map(len, rows)) - len(header))
        header += [name for name in ("game", *cells) if name not in map(_column, header)]
        columns = [*map(_column, header)]
        numbers = [cell.strip() for row in rows for cell in row[columns.index("game") :][:1]]
        number = max((int(text) for text in numbers if text.isdecimal()), default=0) + 1
        rows.append([as_text((cells | {"game": number}).get(column, "")) for column in columns])
        text = io.StringIO()
        writer = csv.writer(text, delimiter=sheet.delimiter, lineterminator="\n")
        writer.writerows(row + [""] * (len(header) - len(row)) if row else row for row in rows)
        write_text(path, f"\ufeff{text.getvalue()}")  # the mark is how Excel knows UTF-8
    return number


def played_game(path: Path, number: int) -> PlayedGame:
    """The game with this number in the column `game`, checked by playing its moves again."""
    entries = [entry for entry in read_sheet(path).entries if entry.moves and entry.rules]
    if not entries:
        raise ConfigError(f"{path} holds no game with its moves. For a bots' game, name the run's folder.")
    found = [entry for entry in entries if entry.game == str(number)]
    if len(found) != 1:
        span = f"its games go from {entries[0].game} to {entries[-1].game}"
        raise ConfigError(f"{path} has {'several games' if found else 'no game'} with the number {number}; {span}.")
    entry = found[0]
    config, actions, mend = recorded_config(entry), str(entry.moves).split(), "Restore the row as lbf play wrote it."
    try:
        game = Game(config, layout=entry.layout or "")
        for action in actions:
            game.play(action)
    except (IllegalAction, ConfigError) as error:
        raise ConfigError.of(
            entry.place.problem("moves", f"they do not fit the deal and rules: {error}", mend)
        ) from None
    if not game.outcome or game.outcome.winner != entry.winner:
        raise ConfigError.of(entry.place.problem("moves", "they do not lead to the row's winner.", mend))
    players = entry.first_bot or entry.first or PERSON, entry.second_bot or entry.second or PERSON
    return PlayedGame(config, players, Recording(game.layout, actions, *game.outcome, game.turn))


def _existing(path: Path) -> tuple[TextSheet, int]:
    """What the file holds, and the place of its last header."""
    mend = "Choose another file for the record."
    if path.suffix.lower() != ".csv" or not path.parent.is_dir():
        raise ConfigError(f"Games cannot be recorded in {quoted(str(path))}. Name a .csv file in a folder that exists.")
    try:
        sheet = text_sheet(path.read_bytes() if path.exists() else b"")
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(str(path)))) from None
    except OSError as error:
        raise ConfigError(f"{path} cannot be read: {error.strerror}. {mend}") from None
    headers = [row.number - 1 for row in sheet.rows if {"winner", "moves"} <= set(map(column_named, row.cells))]
    if sheet.rows and not headers:
        raise ConfigError(f"{path} is no record of lbf play, and is left as it is. {mend}")
    return sheet, headers[-1] if headers else 0


def _column(heading: str) -> str:
    return column_named(heading) or heading


def _cells(session: Session, minutes: float | None, delimiter: str) -> dict[str, object]:
    game = session.game
    if not game.outcome:
        raise IllegalAction("The game is not over.")
    players = {seat: bot.name if bot else PERSON for seat, bot in session.players.items()}
    clock = f"{minutes:.1f}" if minutes and 0.1 <= minutes <= MOST_MINUTES else ""
    return {
        "date": date.today().isoformat(),
        "variant": session.config.name,
        **{f"{seat}_bot": players[seat] for seat in SEATS},
        "winner": game.outcome.winner,
        "reason": game.outcome.reason,
        "turns": game.turn,
        "minutes": clock.replace(".", ",") if delimiter == ";" else clock,
        **{f"{seat}_captures": game.captures[seat] for seat in SEATS},
        "layout": game.layout,
        "moves": " ".join(told.action for told in session.log),
        "rules": rules_cell(session.config),
    }
