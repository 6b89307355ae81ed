"""Other goals, or fewer games, are a new question of the same games. The old answer is kept beside the new."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sim.analysis.goals import parse_goal
from sim.disk import write_text
from sim.errors import RunError
from sim.run_file import ANSWER_FILE, EARLIER_ANSWERS, RunFile, Unreadable, read_run_file, run_file_text
from sim.runner.match import digest
from sim.runner.store.claim import file_stem
from sim.runner.store.folder import Run


def keep_earlier_answer(run: Run) -> None:
    """Copy the reports that are about to be replaced, but for the games, if they answer another question."""
    try:
        stored = read_run_file(run.path)
    except Unreadable:
        return
    earlier = _question(stored["request"], stored["tolerance"])
    files = [name for name in stored["files"] if Path(name).name == name and not name.endswith("games.csv")]
    if not (files and stored["finished"] and stored["answer"]):
        return
    if earlier != _question(run.manifest.request, run.manifest.tolerance):
        title = " ".join(earlier[0]) or f"fairness within {earlier[1]:g}"
    elif _may_ask_for_fewer(run.manifest.request, stored):
        title = f"{_amount(stored)} games"
    else:
        return
    folder = run.path / EARLIER_ANSWERS / f"{file_stem(title)}-{digest([stored['id'], earlier, _amount(stored)])[:6]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in files:
            if (run.path / name).is_file():
                shutil.copy2(run.path / name, folder / name)  # History goes by the page's time
        write_text(folder / ANSWER_FILE, run_file_text(stored))
    except OSError as error:
        raise RunError(f"The earlier answer cannot be kept in {folder}: {error.strerror}. Is a file open?") from None
    run.note(f"The answer for {title} is kept in {folder}.")


def _amount(stored: RunFile) -> int:
    """The games that were asked for: in all, or for each variant."""
    return int(stored["request"].get("budget") or stored["request"].get("games") or stored["variants"][0]["games"])


def _may_ask_for_fewer(request: Mapping[str, Any], stored: RunFile) -> bool:
    """A study's default is not known here, so going back to it counts."""
    amount, was_given = request.get("budget") or request.get("games"), stored["request"].get("games")
    return amount < _amount(stored) if amount else bool(was_given)


def _question(request: Mapping[str, Any], tolerance: float) -> tuple[list[str], float]:
    return [str(parse_goal(text)) for text in request.get("goals") or ()], tolerance
