"""What follows a finished game in the terminal: its record, and its costliest moves."""

from itertools import count
from pathlib import Path

from sim.cli.screen import say, tell
from sim.config import ConfigError
from sim.errors import RunError
from sim.play.hindsight import LEAST_COST, costliest_moves
from sim.play.record import append_game
from sim.play.session import Session
from sim.studies.shared.asking.shell import for_shell


def record(session: Session, path: Path, minutes: float | None) -> None:
    try:
        number = append_game(path, session, minutes)
    except (ConfigError, RunError) as error:
        # Most often the file is open in Excel. That must not cost the game.
        spares = (path.with_stem(f"{path.stem}-{each}") for each in count(2))
        path = next(spare for spare in spares if not spare.exists())
        tell(f"{error} The game goes to {path} instead.")
        number = append_game(path, session, minutes)
    file = for_shell(str(path))
    say(f"Recorded as game {number} of {path}.", wrap=False)
    say(f"To see it again: lbf replay {file} {number}\nFor all your games: lbf playtests {file}", wrap=False)


def look_back(session: Session) -> None:
    tell("Asking master about your moves. Ctrl-C skips this.")
    try:
        slips = costliest_moves(session)
    except KeyboardInterrupt:
        return
    if slips:
        say("Your costliest moves, by master's estimate of your chances:", style="bold")
        say("\n".join(f"- {slip.sentence}" for slip in slips))
    else:
        say(f"By master's estimate, no move cost you {100 * LEAST_COST:.0f} points of your chances or more.")
