"""The runs that were made, and their files."""

from flask import Blueprint, Response, request, send_file

from sim.config import ConfigError, to_yaml
from sim.config.writing import yaml_extending
from sim.history.past_runs import PastRun, past_run, past_runs
from sim.report.grammar import capital
from sim.report.rulebook import rule_changes
from sim.studio.next_steps import differing_places
from sim.studio.routes.context import Json, sent, studio
from sim.studio.run_view import run_entry

routes = Blueprint("history", __name__)


@routes.get("/history")
def history() -> Json:
    """With `variant`, only the runs that were asked about it."""
    index = studio().workspace.index()
    runs = past_runs(index)
    if ref := request.args.get("variant"):
        runs = [run for run in runs if run.is_about(index.id_of(ref))]
    return {"runs": [_with_report(run_entry(run, index)) for run in runs]}


@routes.get("/history/run")
def one_run() -> Json:
    return _with_report(run_entry(run_at(request.args["run"]), studio().workspace.index()))


@routes.get("/history/download")
def download() -> Response:
    run, name = run_at(request.args["run"]), request.args["file"]
    if name not in run.files:
        raise ConfigError(f"{run.ref} has no file {name}.")
    kind = "image/svg+xml" if name.endswith(".svg") else "application/octet-stream"
    response = send_file(studio().workspace.path(run.ref, name), kind, as_attachment=True)
    response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return response


@routes.post("/history/restore")
def restore() -> Json:
    """As a new variant: the rules that a run was asked about, or a config that it wrote as its answer."""
    run, files, which = run_at(sent("run", str)), studio().files, sent("which", str)
    asked, index = {each.name: each.config for each in run.asked}, studio().workspace.index()
    if which in asked:
        return {"ref": files.add(sent("name", str), to_yaml(asked[which]))}
    if which not in run.files:
        raise ConfigError(f"{run.ref} has no rules called {which}.")
    # An answer starts from the variant that it improves, if that is still as it was.
    config, refs = index.load(f"{run.ref}/{which}"), [each.ref for each in run.asked[:1] if each.state == "same"]
    parent = next((each for each in index.variants if each.ref in refs and not each.is_builtin), None)
    if parent and parent.config:
        text = yaml_extending(config, parent.config, parent.ref)
        return {"ref": files.add(sent("name", str), text)}
    return {"ref": files.add(sent("name", str), to_yaml(config))}


@routes.get("/history/compare")
def compare() -> Json:
    """The two answers side by side, and how the rules differ."""
    older, newer = sorted(map(run_at, (request.args["one"], request.args["other"])), key=lambda run: run.when)
    if not (older.asked and newer.asked):
        raise ConfigError("One of the two runs is damaged, so its rules cannot be read.")
    index, differences = studio().workspace.index(), []
    for old, new in differing_places(older.asked, newer.asked):
        was, now = older.asked[old], newer.asked[new]
        changes = [capital(change.phrase) for change in rule_changes(now.config, was.config)]
        differences.append({"places": [old, new], "names": [was.name, now.name], "changes": changes})
    return {"runs": [_with_report(run_entry(run, index)) for run in (older, newer)], "differences": differences}


def run_at(ref: str) -> PastRun:
    if not (run := past_run(studio().workspace.index(), studio().workspace.path(ref))):
        raise ConfigError(f"There is no run in {ref}.")
    return run


def _with_report(entry: Json) -> Json:
    return entry | {"report": studio().address_of("report", entry["ref"]) if entry["answer"] else None}
