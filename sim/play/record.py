"""Finished games as rows of a sheet, which `lbf playtests` reads and `lbf replay` shows."""

import codecs
import csv
import io
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar

from sim.config import SEATS, Config, ConfigError, rules_dict
from sim.config.errors import Invalid, Where, quoted
from sim.config.reading.decoding import encoding_of
from sim.disk import acquire_lock, check_writable, numbered, patiently
from sim.engine.game import Game, IllegalAction
from sim.play.seats import PERSON
from sim.play.session import Session
from sim.playtest_sheets import read_sheet
from sim.playtest_sheets.columns import MOST_MINUTES, column_named
from sim.playtest_sheets.entries import recorded_config, rules_cell
from sim.playtest_sheets.files import MOST_BYTES, MOST_GAMES, text_sheet
from sim.report.grammar import listed
from sim.report.sheets.spreadsheets import as_text
from sim.runner.replay import Recording

Result = TypeVar("Result")

RECORD_FILE = "played-games.csv"
# Without one of these a game would be misread, or could not be replayed. The owner may delete any other column.
_NEEDED = ("game", "variant", "first_bot", "second_bot", "winner", "layout", "moves", "rules")
_LOCK_SECONDS = 30


class Recorded(NamedTuple):
    path: Path
    number: int
    obstacle: str = ""  # why it is not in the file that was asked for


class PlayedGame(NamedTuple):
    config: Config
    players: tuple[str, str]
    recording: Recording


def check_record(path: Path, config: Config) -> None:
    """Raises ConfigError unless a game by these rules can be added to this very file. Nothing is left behind."""
    with _refusals(path):
        check_writable(_lock_of(path).parent)
        if path.exists():
            with patiently(lambda: path.open("r+b")) as file:
                trial = {"variant": config.name, "winner": "draw", "rules": rules_cell(config)}
                _addition(path, file.read(), trial)


def find_record(path: Path, config: Config) -> tuple[Path, str]:
    """Where `record_game` would put a game now, and why not in `path`. Raises ConfigError if there is no place."""
    found, _, obstacle = _in_first_usable(path, lambda each: check_record(each, config))
    return found, obstacle


def record_game(path: Path, session: Session, minutes: float | None = None) -> Recorded:
    """In `path`, or else in a file beside it: that it is open in Excel must not cost the game. Raises ConfigError."""
    return Recorded(*_in_first_usable(path, lambda each: append_game(each, session, minutes)))


def append_game(path: Path, session: Session, minutes: float | None = None) -> int:
    """Returns the game's number. No earlier byte changes. Raises ConfigError, and then nothing was added."""
    cells = _cells(session, minutes)
    with (
        _refusals(path),
        acquire_lock(_lock_of(path), _LOCK_SECONDS),
        patiently(lambda: path.open("a+b", buffering=0)) as file,
    ):
        file.seek(0)
        data = file.readall()
        number, addition = _addition(path, data, cells)
        try:
            while addition:
                addition = addition[file.write(addition) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(len(data))  # half a row would spoil the sheet
            raise
    return number


def as_sheet(session: Session, minutes: float | None = None) -> str:
    """A record of this game alone, for when no file can be written."""
    return _new_sheet(_cells(session, minutes))


def earlier_endings(path: Path, session: Session) -> list[Recorded]:
    """The games of the record and the files beside it that have the session's rules, players, deal and moves so far."""
    moves, found = [told.action for told in session.log], []
    bots = [player and player.name for player in session.players.values()]
    for each in (path, *takewhile(Path.exists, islice(_places(path), 1, None))):
        with suppress(ConfigError):
            found += [
                Recorded(each, int(entry.game))
                for entry in read_sheet(each).entries
                if entry.game and entry.game.isdecimal()
                if (entry.layout, [entry.first_bot, entry.second_bot]) == (session.game.layout, bots)
                if entry.moves and entry.moves.split()[: len(moves)] == moves
                if entry.rules and rules_dict(recorded_config(entry)) == rules_dict(session.config)
            ]
    return found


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


def _places(path: Path) -> Iterator[Path]:
    """Nobody asked for the files beside it, so no link is followed there."""
    return (each for each in numbered(path) if each == path or not os.path.islink(each))  # noqa: PTH114 (never raises)


def _in_first_usable(path: Path, action: Callable[[Path], Result]) -> tuple[Path, Result, str]:
    obstacle = ""
    for each in _places(path):
        is_last = each != path and not os.path.lexists(each)
        try:
            return each, action(each), obstacle
        except ConfigError as error:
            obstacle = obstacle or str(error)
        if is_last:
            break
    raise ConfigError(obstacle)


def _lock_of(path: Path) -> Path:
    """Not the sheet itself: on Windows its lock would keep readers out."""
    target = Path(os.path.realpath(path))
    return target.with_name(f".{target.name}.lock")


@contextmanager
def _refusals(path: Path) -> Iterator[None]:
    try:
        is_csv = path.suffix.lower() == Path(os.path.realpath(path)).suffix.lower() == ".csv"
        if not is_csv or not path.parent.is_dir() or (path.exists() and not path.is_file()):
            mend = "Name a .csv file in a folder that exists."
            raise ConfigError(f"Games cannot be recorded in {quoted(str(path))}. {mend}")
        yield
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(str(path)))) from None
    except TimeoutError:
        raise ConfigError(f"{path} has been held by another lbf for {_LOCK_SECONDS} seconds.") from None
    except OSError as error:
        hint = " It may be open in Excel, or it or its folder may be read-only." * isinstance(error, PermissionError)
        raise ConfigError(f"{path} cannot be written: {error.strerror}.{hint}") from None


def _addition(path: Path, data: bytes, cells: Mapping[str, object]) -> tuple[int, bytes]:
    """The game's number, and the bytes that add it to a file that holds `data`, in that file's own way."""
    if not data:
        return 1, _new_sheet(cells).encode("utf-8-sig")  # the mark is how Excel knows UTF-8
    full = ConfigError(f"{path} holds as much as lbf playtests can read. Move it away, and a new one is begun.")
    if len(data) > MOST_BYTES:
        raise full
    sheet = text_sheet(data)
    if not sheet.rows and not data.removeprefix(codecs.BOM_UTF8).strip():
        return 1, _new_sheet(cells).encode()
    headers = [row.cells for row in sheet.rows if {"winner", "moves"} <= set(map(column_named, row.cells))]
    if not headers:
        raise ConfigError(f"{path} is no record of lbf play, and is left as it is. Choose another file for the record.")
    columns = [column_named(heading) or heading.strip().lower() for heading in headers[-1]]
    if missing := [name for name in _NEEDED if name not in columns]:
        raise ConfigError(f"{path} lacks the heading {listed(missing)}. Type each at the top of an empty column.")
    numbers = [cell.strip() for row in sheet.rows for cell in row.cells[columns.index("game") :][:1]]
    taken = [int(text) for text in numbers if text.isdecimal() and len(text) < 20]
    number = max(taken, default=0) + 1
    cells = {**cells, "game": number}
    if sheet.delimiter == ";":
        cells["minutes"] = str(cells.get("minutes", "")).replace(".", ",")
    row = [str(as_text(cells.get(column, ""))) for column in columns]

    encoding = _encoding_after(data)
    text = data.decode(encoding, "replace")
    end = first_end[0] if (first_end := re.search(r"\r\n|\r|\n", text)) else "\n"
    try:
        addition = (end * (text[-1] not in "\r\n") + _lines([row], sheet.delimiter, end)).encode(encoding)
    except UnicodeEncodeError:
        raise ConfigError(f"{path} is in an encoding that lacks this game's letters. Save it as CSV UTF-8.") from None
    if len(data + addition) > MOST_BYTES or len(taken) >= MOST_GAMES:
        raise full
    if "".join(text_sheet(data + addition).rows[-1].cells).split() != "".join(row).split():
        raise ConfigError(f"A row added to {path} would not be read as it was written. Save it as CSV UTF-8.")
    return number, addition


def _encoding_after(data: bytes) -> str:
    """The codec that goes on where `data` ends: in its byte order, and with no second byte order mark."""
    encoding = codecs.lookup(encoding_of(data)).name.removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-{'le' if data.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    return "utf-8" if encoding == "cp1252" and data.isascii() else encoding


def _new_sheet(cells: Mapping[str, object]) -> str:
    return _lines([["game", *cells], [1, *map(as_text, cells.values())]], ",", "\n")


def _lines(rows: Sequence[Sequence[object]], delimiter: str, end: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows(rows)
    return text.getvalue()


def _cells(session: Session, minutes: float | None) -> dict[str, object]:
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
        "minutes": clock,
        **{f"{seat}_captures": game.captures[seat] for seat in SEATS},
        "layout": game.layout,
        "moves": " ".join(told.action for told in session.log),
        "rules": rules_cell(session.config),
    }
