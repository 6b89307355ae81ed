"""Carrying out a plan: take the folder, play what is missing, write the reports."""

import json
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from sim.bots.plugins import Plugin
from sim.config import ConfigError, rules_dict
from sim.engine import ENGINE_VERSION
from sim.report.document import Report
from sim.report.publish import USUAL_FILES, Formats, publish
from sim.runner.errors import RunError
from sim.runner.match import digest
from sim.runner.replay import CannotReplay, check_replayable, count_anew, restore_games
from sim.runner.store.claim import claim, default_folder, locked
from sim.runner.store.folder import MANIFEST, Run, open_run
from sim.runner.store.manifest import Manifest
from sim.runner.workers.cluster import connected
from sim.runner.workers.pool import Pool
from sim.studies.plan import Options, Plan
from sim.studies.session import Observer, Session


@dataclass(frozen=True)
class Venue:
    """Where a study is played and kept. None of this changes a result."""

    out: Path | None = None
    force: bool = False
    jobs: int | None = None
    scheduler: str | None = None


class Result(NamedTuple):
    run: Run
    report: Report
    unwritten: list[str]  # why some files could not be replaced


def conduct(
    plan: Plan, options: Options, venue: Venue, formats: Formats, command_line: str, observer: Observer
) -> Result:
    manifest = _manifest(plan, options, command_line)
    path = venue.out.expanduser() if venue.out else default_folder(plan.name, manifest.id)
    with ExitStack() as stack:
        # The cluster first: if it cannot be reached, --force must not have emptied the folder.
        threads = stack.enter_context(connected(venue.scheduler, observer.note)) if venue.scheduler else None
        run = stack.enter_context(claim(path, manifest, [*USUAL_FILES, *plan.files], venue.force, observer.note))
        pool = Pool(venue.jobs or threads, observer.note, cluster=threads is not None)
        session = Session(run, pool, observer, keep_manifest=_holds_finished_run(path))
        try:
            plan.play(session)
        except BaseException:
            with suppress(RunError):
                session.save_progress()
            raise
        if session.reused:
            observer.note(f"{session.reused:,} games were in {path} already, and {session.played:,} were played now.")
        count_anew(run)
        manifest.finished = True
        run.save_manifest()
        return _report(run, formats, options.plugins)


def rebuild(path: Path, formats: Formats, plugins: Mapping[str, Plugin], observer: Observer) -> Result:
    """The reports of a stored run, written again from its games."""
    with locked(open_run(path).path):
        run = open_run(path, observer.note)
        again = f"To finish it, run this again, with the same --out if it had one: {run.manifest.command_line}"
        if not run.manifest.finished:
            raise ConfigError(f"The run in {run.path} was stopped before its end. {again}")
        try:
            restore_games(run, plugins)
        except CannotReplay as error:
            raise RunError(f"Some games of {run.path} are missing and cannot be played again. {error}") from None
        try:
            check_replayable(run, plugins)
        except CannotReplay as error:
            observer.note(f"Replays may be missing from the page. {error}")
        return _report(run, formats, plugins)


def _manifest(plan: Plan, options: Options, command_line: str) -> Manifest:
    seed = options.seed_for(plan.configs[0])
    definitions = [player.definition() for player in plan.players]
    rules = [rules_dict(config) for config in plan.configs]
    run_id = digest([ENGINE_VERSION, plan.command, rules, definitions, seed, plan.identity])[:16]
    bots = {player.name: definition for player, definition in zip(plan.players, definitions, strict=True)}
    # The config keeps its name, so the answer must not be taken for that of the file as it stands.
    cautions = [f"All of this is with --set {', '.join(options.sets)}."] if options.sets else []
    return Manifest(run_id, plan.command, command_line, plan.name, seed, options.tolerance, bots, cautions=cautions)


def _holds_finished_run(path: Path) -> bool:
    try:
        return bool(json.loads((path / MANIFEST).read_text("utf-8-sig"))["finished"])
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _report(run: Run, formats: Formats, plugins: Mapping[str, Plugin]) -> Result:
    command = run.manifest.command
    try:
        describe = import_module(f"{__package__}.{command}").report
    except (ModuleNotFoundError, AttributeError):
        raise ConfigError(
            f"{run.path} was made by the command {command!r}, which this lbf lacks. Upgrade lbf."
        ) from None
    report = describe(run)
    report = replace(report, answer=[*report.answer, *run.manifest.cautions])
    return Result(run, report, publish(report, run, formats, plugins))
