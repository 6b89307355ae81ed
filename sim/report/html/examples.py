"""The few games that a report lets its reader watch."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sim.analysis.columns import Array, BlankCells, Columns
from sim.bots.plugins import BotError, Plugin
from sim.errors import RunError
from sim.report.grammar import counted
from sim.runner.replay import CannotReplay, Recording, replay
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.studies.request.form import for_shell

REPLAY_FAULTS = (CannotReplay, RunError, BotError)


class Example(NamedTuple):
    title: str
    game: int
    why: str
    is_stalled: bool = False


class Replay(NamedTuple):
    example: Example
    recording: Recording | None
    obstacle: str
    arguments: list[str]  # of `lbf replay`, after the run's folder; each is quoted for a shell


def choose(games: Columns, median_turns: float, deficits: Array) -> list[Example]:
    """`deficits` tells for each of the first games how far its winner was behind at worst."""
    turns = games.numbers("turns")
    examples = [
        Example("Typical", _typical(games, median_turns), "It ends in the commonest way, at about the typical length."),
        Example("Shortest", int(turns.argmin()), "No game took fewer turns."),
    ]
    comebacks, stalled = _comebacks(games), games.equals("reason", "turn_limit")
    if deficits.any() and comebacks[deficits.argmax()]:
        among = f" of the first {len(deficits):,} games" if len(deficits) < len(games) else ""
        why = f"The winner was {counted(int(deficits.max()), 'capture')} behind. No winner{among} came from further."
        examples.append(Example("Greatest comeback", int(deficits.argmax()), why))
    elif comebacks.any():
        examples.append(Example("A comeback", int(comebacks.argmax()), "The winner was two fish or more behind."))
    if stalled.any():
        why = "It was still going at the turn limit."
        examples.append(Example("Stalled", int(stalled.argmax()), why, is_stalled=True))
    return examples


def record(run: Run, series: Series, example: Example, plugins: Mapping[str, Plugin]) -> Replay:
    words = [str(example.game), "--stage", series.stage, "--variant", series.name]
    for name in series.bots:
        file = plugins[name].filename if name in plugins else "FILE"
        if "plugin" in run.manifest.bots[name] and file not in words[5:]:
            words += ["--plugin", file]
    arguments = [for_shell(word) for word in words]
    try:
        return Replay(example, replay(run, series, example.game, plugins), "", arguments)
    except REPLAY_FAULTS as error:
        return Replay(example, None, str(error), arguments)


def _comebacks(games: Columns) -> Array:
    try:
        return games.numbers("comeback")
    except BlankCells:  # stored games that were too slow to count again
        return np.zeros(len(games), bool)


def _typical(games: Columns, median_turns: float) -> int:
    reasons, _ = games.labels("reason")
    distance = games.numbers("turns").astype(np.float32)
    distance -= median_turns
    np.abs(distance, out=distance)
    distance[reasons != np.bincount(reasons).argmax()] = np.inf
    return int(distance.argmin())
