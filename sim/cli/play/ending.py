"""What follows a finished game in the terminal: its record, and its costliest moves."""

from pathlib import Path

from sim.cli.screen import emit, say, tell
from sim.config import Config, ConfigError
from sim.errors import RunError
from sim.play.costly_moves import LEAST_COST, costliest_moves
from sim.play.record import as_sheet, check_record, earlier_endings, find_record, record_game
from sim.play.session import Session
from sim.report.grammar import listed
from sim.studies.request.form import for_shell


def prepare_record(config: Config, path: Path, is_chosen: bool) -> None:
    """Raises ConfigError if the game could not be kept. Only the usual file may give way to one beside it."""
    try:
        if is_chosen:
            check_record(path, config)
        elif (found := find_record(path, config))[1]:
            tell(f"{found[1]} If that stays so, the game goes to {found[0]}.")
    except ConfigError as error:
        raise ConfigError(f"{error} Name another place with --record FILE, or play with --no-record.") from None


def warn_of_repeat(session: Session, path: Path) -> str:
    """For a game that was just resumed. Returns what to say again once it is recorded."""
    if not (endings := earlier_endings(path, session)):
        return ""
    games = listed([f"game {each.number} of {each.path}" for each in endings])
    warning = f"This save seems to have been finished before: the same rules, deal and moves so far are in {games}."
    tell(f"{warning} To try another ending without counting the game again, quit and add --no-record.")
    return f"{warning} lbf playtests counts every row, so delete all but one of them."


def keep_record(session: Session, asked: Path, minutes: float | None) -> None:
    try:
        path, number, obstacle = record_game(asked, session, minutes)
    except ConfigError as error:
        emit(as_sheet(session, minutes).rstrip())
        mend = "To keep it, copy the two lines above to a .csv file."
        raise RunError(f"The game is not recorded. {error} {mend}") from None
    if obstacle:
        tell(f"{obstacle} The game goes to {path} instead.")
    file = for_shell(str(path))
    say(f"Recorded as game {number} of {path}.", wrap=False)
    say(f"To see it again: lbf replay {file} {number}\nFor all your games: lbf playtests {file}", wrap=False)


def show_costliest_moves(session: Session) -> None:
    tell("Asking master about your moves. Ctrl-C skips this.")
    try:
        moves = costliest_moves(session)
    except KeyboardInterrupt:
        return
    if moves:
        say("Your costliest moves, by master's estimate of your chances:", style="bold")
        say("\n".join(f"- {move.sentence}" for move in moves))
    else:
        say(f"By master's estimate, no move cost you {100 * LEAST_COST:.0f} points of your chances or more.")
