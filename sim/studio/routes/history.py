"""The runs that were made, and their files."""

from flask import Blueprint, Response, request, send_file

from sim.config import ConfigError, to_yaml
from sim.config.reading.files import SUFFIXES
from sim.history.past_runs import REPORT, AskedRules, PastRun, past_run, past_runs
from sim.report.grammar import capital
from sim.report.rulebook import rule_changes
from sim.run_file import is_run
from sim.studio.routes.context import Json, sent, studio

routes = Blueprint("history", __name__)
_PLAIN = ("ref", "when", "question", "answer", "trouble", "command_line", "games")


@routes.get("/history")
def history() -> Json:
    return {"runs": list(map(_entry, past_runs(studio().workspace.index())))}


@routes.get("/history/download")
def download() -> Response:
    run, name = run_at(request.args["run"]), request.args["file"]
    if name not in run.files:
        raise ConfigError(f"{run.ref} has no file {name}.")
    return send_file(studio().workspace.path(run.ref, name), "application/octet-stream", as_attachment=True)


@routes.post("/history/restore")
def restore() -> Json:
    """As a new variant: the rules that a run was asked about, or a config that it wrote as its answer."""
    run, files, which = run_at(sent("run", str)), studio().files, sent("which", str)
    asked = {each.name: each.config for each in run.asked}
    if which not in (*asked, *run.files):
        raise ConfigError(f"{run.ref} has no rules called {which}.")
    config = asked.get(which) or studio().workspace.index().load(f"{run.ref}/{which}")
    return {"ref": files.add(sent("name", str), to_yaml(config))}


@routes.get("/history/compare")
def compare() -> Json:
    """The two answers side by side, and how the rules differ."""
    older, newer = sorted(map(run_at, (request.args["one"], request.args["other"])), key=lambda run: run.when)
    if not (older.asked and newer.asked):
        raise ConfigError("One of the two runs is damaged, so its rules cannot be read.")
    changes = rule_changes(newer.asked[0].config, older.asked[0].config)
    return {"runs": [_entry(older), _entry(newer)], "changes": [capital(change.phrase) for change in changes]}


def run_at(ref: str) -> PastRun:
    index = studio().workspace.index()
    if (folder := studio().workspace.path(ref)) not in index.run_folders:
        raise ConfigError(f"There is no run in {ref}.")
    return past_run(index, folder)


def _entry(run: PastRun) -> Json:
    return {
        **{name: getattr(run, name) for name in _PLAIN},
        "asked": list(map(_rules, run.asked)),
        "report": studio().address_of("report", run.ref) if run.answer else None,
        "tables": [name for name in run.files if name != REPORT],
        "configs": [name for name in run.files if name.endswith(SUFFIXES)],
    }


def _rules(asked: AskedRules) -> Json:
    """With the config to open in the editor, unless it is a run's."""
    path = studio().workspace.folder / (asked.ref or "")
    ref = None if is_run(path) or is_run(path.parent) else asked.ref
    return {"name": asked.name, "ref": ref, "state": asked.state, "words": asked.words}
