"""Carrying out a plan: take the folder, and play what is missing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path

from sim.bots.plugins import Plugin
from sim.config import ConfigError, rules_dict
from sim.disk import typed_path
from sim.engine import ENGINE_VERSION
from sim.engine.compiled.streams import MAIN_STAGE
from sim.errors import RunError
from sim.run_file import Unreadable, read_run_file
from sim.runner.match import digest
from sim.runner.replay import CannotReplay, backfill_counts, check_replayable, restore_games
from sim.runner.store.claim import as_written, claim, default_folder, locked
from sim.runner.store.folder import STORE, Run, open_run, run_folder
from sim.runner.store.manifest import CONFIRM_STAGE, Manifest
from sim.runner.training.cache import of_other_recipes
from sim.runner.training.schedule import FIRST_RECIPE, RECIPE
from sim.runner.workers.cluster import connected
from sim.runner.workers.pool import Pool
from sim.studies.earlier_answers import keep_earlier_answer
from sim.studies.findings.spreads import spread_files
from sim.studies.findings.standoffs import standoff_stage
from sim.studies.request.base import Request
from sim.studies.request.options import OutputOptions
from sim.studies.session.observer import Observer
from sim.studies.session.session import Plan, StudySession

_METHOD = "method"  # in a run's details. Releases 1.0 and 1.1 wrote none.


@contextmanager
def execute(
    request: Request,
    plan: Plan,
    options: OutputOptions,
    observer: Observer,
    command_line: str,
    usual_files: Sequence[str],
) -> Iterator[Run]:
    """The finished run, with its folder still held so that the reports can be written."""
    manifest = _manifest(request, plan, command_line)
    path = _folder(request, plan, options, manifest)
    stages = [MAIN_STAGE] * request.screens_spread + [CONFIRM_STAGE] * request.measures_spread
    with ExitStack() as stack:
        # The cluster first: if it cannot be reached, --force must not have emptied the folder.
        threads = stack.enter_context(connected(options.scheduler, observer.note)) if options.scheduler else None
        files = [*usual_files, *plan.files, *(name for stage in stages for name in spread_files(stage))]
        files += [f"{standoff_stage(stage)}_games.csv" for stage in (MAIN_STAGE, CONFIRM_STAGE)]
        run = stack.enter_context(claim(path, manifest, files, options.force, observer.note))
        keep_earlier_answer(run)
        if of_other_recipes(path / STORE):
            observer.note(
                f"{path} keeps the club that it was begun with. This release trains it in another way: "
                "for that club, choose another --out, or leave it out."
            )
        pool = Pool(options.jobs or threads, observer.note, cluster=threads is not None)
        session = StudySession(run, pool, observer, keep_manifest=_holds_finished_run(path))
        session.spread_stages = stages
        session.is_of_earlier_release = is_of_earlier_release(path)
        if not session.is_of_earlier_release:
            manifest.details[_METHOD] = 2
        try:
            session.announce_training([*product(request.players, plan.families), *plan.judges])
            plan.play(session)
        except BaseException:
            with suppress(RunError):
                session.save_progress()
            raise
        if session.reused:
            observer.note(f"{session.reused:,} games were in {path} already, and {session.played:,} were played now.")
        backfill_counts(run)
        manifest.finished = True
        run.save_manifest()
        yield run


@contextmanager
def reopened(path: Path, plugins: Mapping[str, Plugin], observer: Observer) -> Iterator[Run]:
    """A stored run, made whole and held in the same way."""
    with locked(run_folder(path)):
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
        yield run


def continues_earlier_release(request: Request, plan: Plan, options: OutputOptions) -> bool:
    """Whether this very run is stored already, from a release that gave every variant games of its own."""
    manifest = _manifest(request, plan, "")
    path = _folder(request, plan, options, manifest)
    return is_of_earlier_release(path) and (stored := as_written(path)) is not None and stored["id"] == manifest.id


def is_of_earlier_release(folder: Path) -> bool:
    stored = as_written(folder)
    return bool(stored and stored["variants"] and _METHOD not in stored["details"])


def _folder(request: Request, plan: Plan, options: OutputOptions, manifest: Manifest) -> Path:
    """A new recipe gives a new default folder. The run's own id stays, so that --out can still extend an older run."""
    if options.out:
        return typed_path(options.out)
    trains = plan.judges or any(player.is_learned for player in request.players)
    is_new = trains and RECIPE != FIRST_RECIPE
    return default_folder(plan.name, digest([manifest.id, RECIPE]) if is_new else manifest.id)


def _manifest(request: Request, plan: Plan, command_line: str) -> Manifest:
    asked = request.as_used()
    seed = asked["seed"]
    definitions = [player.definition() for player in request.players]
    rules = [rules_dict(config) for config in request.configs]
    rules += [module.plain() for module in request.modules_read.values()]  # a plan knows them only by name
    run_id = digest([ENGINE_VERSION, request.command, rules, definitions, seed, plan.identity])[:16]
    bots = {player.name: definition for player, definition in zip(request.players, definitions, strict=True)}
    facts = run_id, request.command, command_line, plan.name, seed, request.tolerance, bots
    return Manifest(*facts, request=asked, configs=request.asked_configs())


def _holds_finished_run(path: Path) -> bool:
    try:
        return read_run_file(path)["finished"]
    except Unreadable:
        return False
