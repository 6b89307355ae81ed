"""Playing stored games again from their seed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from sim.bots.players import Player, defined_player
from sim.bots.plugins import Plugin
from sim.bots.position_analysis.action_values import chances_along
from sim.config import BUILTIN_BOTS, ConfigError
from sim.engine import ENGINE_VERSION
from sim.engine.encode import encode_rules
from sim.errors import RunError
from sim.runner.chunks import action_texts, play_chunk
from sim.runner.frames import events_frame, games_frame, stored_counts
from sim.runner.match import Chunk, Match
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Series
from sim.runner.warmup import warm_up
from sim.runner.workers.pool import Pool
from sim.runner.workers.process import sole_use_of_generators

# Rough seconds for an action, by kind of bot. Not the clock, so that a report does not depend on the machine's speed.
_ACTION_SECONDS = {"random": 1e-7, "greedy": 1e-6, "tactician": 2e-5, "expert": 1e-3, "club": 3e-5, "master": 5e-4}
_OTHER_ACTION_SECONDS = 1e-3  # a plugin's, for one
_MOST_BACKFILL_SECONDS = 20


class CannotReplay(ConfigError):
    """The engine or a plugin that played the run is not at hand."""


class Recording(NamedTuple):
    layout: str
    actions: list[str]
    winner: str
    reason: str
    turns: int
    chances: Sequence[float] | None = None  # the first player's after each action, if a bot can estimate them


def replay(run: Run, series: Series, number: int, plugins: Mapping[str, Plugin]) -> Recording:
    """Game `number`, checked against its stored row."""
    match = _match(run, series, plugins)
    games = range(number, number + 1)
    stored = run.games(series, games)
    layout = str(stored["layout"].iloc[0])
    warm_up(run.note)
    with sole_use_of_generators(match):
        played = play_chunk(Chunk(match, games), trace_all=True)
    again = games_frame(series.name, series.config, series.bots, [played])
    _check_same(stored, again, f"Game {number} of {series.name}")
    actions = action_texts(match, encode_rules(series.config), played.events)
    row, ensemble = again.iloc[0], next((player.ensemble for player in match.players if player.ensemble), None)
    chances = chances_along(ensemble, series.config, layout, actions) if ensemble else None
    return Recording(layout, actions, row["winner"], row["reason"], int(row["turns"]), chances)


def retrace(run: Run, series: Series, count: int, plugins: Mapping[str, Plugin]) -> pd.DataFrame:
    """What `Run.events` would give for the first games of a series that was not traced."""
    match, games = _match(run, series, plugins), range(count)
    warm_up(run.note)
    with sole_use_of_generators(match):
        played = play_chunk(Chunk(match, games), trace_all=True)
    stored, again = run.games(series, games), games_frame(series.name, series.config, series.bots, [played])
    for number in games:
        if any(stored[column].iat[number] != again[column].iat[number] for column in ("winner", "turns", "actions")):
            _check_same(stored[number:], again[number:], f"Game {number} of {series.name}")
    return events_frame(series.config, [played])


def action_seconds(run: Run, series: Series) -> float:
    """Roughly what an action of the slower bot takes. It is the same on any machine."""
    seconds = []
    for bot in (run.manifest.bots[name] for name in series.bots):
        usual = BUILTIN_BOTS.get(bot.get("kind", ""))
        effort = max(bot["nodes"] / usual.nodes, 1) if usual and usual.nodes else 1
        seconds.append(effort * _ACTION_SECONDS.get(bot.get("kind", ""), _OTHER_ACTION_SECONDS))
    return max(seconds)


def check_replayable(run: Run, plugins: Mapping[str, Plugin]) -> None:
    for series in run.manifest.series:
        _match(run, series, plugins)


def restore_games(run: Run, plugins: Mapping[str, Plugin]) -> None:
    """Play again whatever a finished run's store has lost."""
    pool = Pool(None, run.note)
    for series in run.manifest.series:
        if gaps := run.store.missing(series.key, range(series.games)):
            match = _match(run, series, plugins)
            if match.key != series.key:
                raise CannotReplay(f"run.json no longer describes the games of {series.name}.")
            run.store.discard_damaged(series.key)
            for played in pool.play([Chunk(match, gap) for gap in gaps]):
                run.store.save(played)
    backfill_counts(run)


def backfill_counts(run: Run) -> None:
    """Give stored games the counts that they lack by playing them again, if that is quick. If not, those stay blank."""
    outdated, seconds = _outdated_chunks(run), 0.0
    for match, games in outdated:
        actions = sum(int(played.tallies["actions"].sum()) for played in run.store.read(match.key, games))
        seconds += actions * max(_ACTION_SECONDS[player.definition()["kind"]] for player in match.players)
        if seconds > _MOST_BACKFILL_SECONDS:
            return
    for chunk in outdated:
        warm_up(run.note)
        old = np.concatenate([played.tallies for played in run.store.read(chunk.match.key, chunk.games)])
        again = play_chunk(chunk)
        shared = set(old.dtype.names or ()) & stored_counts(chunk.match.config)
        if all(np.array_equal(old[column], again.tallies[column]) for column in shared):
            run.store.save(again)
            run.forget_games()


def _outdated_chunks(run: Run) -> list[Chunk]:
    """Those that lack a count, and that bots of a known speed played."""
    found: dict[tuple[str, range], Chunk] = {}
    for series in run.manifest.series:
        kinds = {run.manifest.bots[name].get("kind") for name in series.bots}
        if run.manifest.engine_version == ENGINE_VERSION and kinds <= _ACTION_SECONDS.keys():
            wanted = stored_counts(series.config)
            for games, columns in run.store.columns(series.key, range(series.games)).items():
                if not wanted <= set(columns):
                    found[series.key, games] = Chunk(_match(run, series, {}), games)
    return [chunk for (key, _), chunk in found.items() if chunk.match.key == key]


def _match(run: Run, series: Series, plugins: Mapping[str, Plugin]) -> Match:
    if run.manifest.engine_version != ENGINE_VERSION:
        raise CannotReplay(
            f"This run was played by engine version {run.manifest.engine_version}, "
            f"and version {ENGINE_VERSION} would not play the same games."
        )
    first, second = (_player(run, *seat, plugins) for seat in zip(series.bots, series.schedules, strict=True))
    terms = series.stage, series.layouts, series.traced, series.held
    match = Match(series.config, (first, second), run.manifest.seed, *terms)
    if any(match.ensemble) and match.key != series.key:
        raise CannotReplay(f"The stored networks are not those that played {series.name}.")
    return match


def _check_same(stored: pd.DataFrame, again: pd.DataFrame, game: str) -> None:
    for column in stored.columns.intersection(again.columns, sort=False):
        was, now = stored[column].iloc[0], again[column].iloc[0]
        if not pd.isna(was) and was != now:
            raise RunError(
                f"{game} went differently when played again: {column} was {was} and is now {now}. "
                "A plugin bot must play the same way each time: it may keep no state in its module, nor read the clock."
            )


def _player(run: Run, name: str, schedule: str, plugins: Mapping[str, Plugin]) -> Player:
    player = defined_player(name, run.manifest.bots[name], plugins)
    if player and schedule:
        if ensemble := run.ensemble(schedule):
            return replace(player, ensemble=ensemble, schedule=schedule)
        raise CannotReplay(
            f"The networks of {name!r} are missing or damaged. Run this again: {run.manifest.command_line}"
        )
    if player:
        return player
    raise CannotReplay(f"The bot {name!r} came from a plugin. Give that file, unchanged, with --plugin.")
