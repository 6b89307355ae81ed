"""The command that opens the studio."""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli.flags import optional_whole
from sim.cli.screen import say
from sim.config import ConfigError
from sim.config.limits import MAX_JOBS
from sim.disk import typed_path


def studio(
    folder: Annotated[Path, Argument(metavar="[FOLDER]", help="Where your configs and runs are.")] = Path(),
    port: Annotated[str | None, Option(metavar="N", help="The port to listen on. Default: a free one.")] = None,
    jobs: Annotated[str | None, Option(metavar="N", help="Processes for a study. Default: all cores.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Draw a variant, test it and play it in your browser.

    It works offline, and only on this computer.

    \b
    Example: lbf studio my-games
    """
    chosen_port, processes = optional_whole(port, "--port", 1024, 65_535), optional_whole(jobs, "--jobs", 1, MAX_JOBS)
    folder = typed_path(folder)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise ConfigError(f"{folder} cannot be the studio's folder: {cause}. Name another.") from None
    from sim.studio.serving.server import StudioServer

    server = StudioServer(folder, chosen_port or 0, processes)
    say(f"The studio is open on {folder.resolve()}. If no browser opens, go to this address:")
    say(server.address, style="bold", wrap=False)
    say("Leave this window open while you work. Ctrl-C closes the studio.")
    if not no_browser:  # in a thread, since some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=[server.address_for_one_visit()], daemon=True).start()
    server.serve()
    goes_on = any(job["state"] in ("waiting", "running") for job in server.studio.queue.statuses())
    say("The studio is closed." + " Its studies go on to their end; open it again to watch or cancel them." * goes_on)
