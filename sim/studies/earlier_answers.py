"""Other goals are a new question of the same games. The answer to the old one is kept beside the new."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sim.analysis.goals import parse_goal
from sim.errors import RunError
from sim.run_file import Unreadable, read_run_file
from sim.runner.match import digest
from sim.runner.store.claim import file_stem
from sim.runner.store.folder import Run

_FOLDER = "earlier-answers"


def keep_earlier_answer(run: Run) -> None:
    """Copy the reports that are about to be replaced, but for the games, if they answer another question."""
    try:
        stored = read_run_file(run.path)
    except Unreadable:
        return
    earlier = _question(stored["request"], stored["tolerance"])
    files = [name for name in stored["files"] if Path(name).name == name and not name.endswith("games.csv")]
    if not files or earlier == _question(run.manifest.request, run.manifest.tolerance):
        return
    title = " ".join(earlier[0]) or f"fairness within {earlier[1]:g}"
    folder = run.path / _FOLDER / f"{file_stem(title)}-{digest([stored['id'], earlier])[:6]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in files:
            if (run.path / name).is_file():
                shutil.copyfile(run.path / name, folder / name)
    except OSError as error:
        raise RunError(f"The earlier answer cannot be kept in {folder}: {error.strerror}. Is a file open?") from None
    run.note(f"The answer for {title} is kept in {folder}.")


def _question(request: Mapping[str, Any], tolerance: float) -> tuple[list[str], float]:
    return [str(parse_goal(text)) for text in request.get("goals") or ()], tolerance
