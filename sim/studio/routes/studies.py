"""Asking a question, and watching the queue."""

from flask import Blueprint, abort, request

from sim.config import ConfigError
from sim.report.formatting import few
from sim.studies.request.base import Request
from sim.studies.request.options import Formats
from sim.studio import next_steps
from sim.studio.queue.form_words import in_form_words
from sim.studio.queue.orders import SHEETS, checked_request, order_of
from sim.studio.queue.study_forms import menus, study_forms
from sim.studio.queue.time_estimate import time_estimate
from sim.studio.routes.context import MOST_BYTES_SENT, Json, sent, studio
from sim.studio.routes.history import run_at

routes = Blueprint("studies", __name__)


@routes.get("/studies")
def forms() -> Json:
    sheets = studio().workspace.index().files(SHEETS)
    uploads = {"sheets": sheets, "sheet_types": SHEETS, "most_bytes": MOST_BYTES_SENT}
    return {"studies": study_forms(), **uploads}


@routes.post("/studies/next")
def next_step() -> Json:
    workspace = studio().workspace
    match request.get_json():
        case {"step": "test", "ref": str(ref)}:
            return next_steps.testing(ref, workspace)._asdict()
        case {"step": "more", "run": str(run)}:
            return next_steps.playing_more(run_at(run), workspace)._asdict()
        case {"step": "today", "run": str(run), "place": int(place)}:
            return next_steps.against_today(run_at(run), place, workspace)._asdict()
        case {"step": "settle", "runs": [str(older), str(newer)], "places": [int(old), int(new)]}:
            return next_steps.against_each_other((run_at(older), old), (run_at(newer), new), workspace)._asdict()
    abort(400, "That is no next step.")


@routes.get("/menus")
def menus_of_variant() -> Json:
    return menus(studio().workspace.index().load(request.args["ref"]))


@routes.post("/studies/check")
def check() -> Json:
    asked, notes = _sent_request()
    players = dict.fromkeys(player.name for player in asked.players)
    return {
        "notes": [in_form_words(note, asked.command) for note in notes],
        "players": few(list(players), "bot") if players else "",
        "command_line": asked.command_line(_sent_formats()),
    }


@routes.post("/studies/time_estimate")
def estimate() -> Json:
    asked, _ = _sent_request()
    studio().engine.need()
    with studio().engine.timing_lock:
        return time_estimate(asked, studio().jobs)._asdict()


@routes.post("/studies/start")
def start() -> Json:
    asked, _ = _sent_request()
    return {"id": studio().queue.add(order_of(asked, _sent_formats(), studio().jobs))}


@routes.get("/queue")
def queue() -> Json:
    return {"jobs": studio().queue.statuses()}


@routes.post("/queue/<order>")
def change_job(order: str) -> Json:
    jobs = studio().queue
    orders = {"cancel": jobs.cancel, "resume": jobs.resume, "dismiss": jobs.dismiss}
    if order not in orders:
        abort(404)
    orders[order](sent("id", str))
    return {}


def _sent_request() -> tuple[Request, list[str]]:
    """With its notes."""
    study = sent("study", str)
    try:
        asked = checked_request(study, sent("values", dict), studio().workspace)
        return asked, asked.check()
    except ConfigError as error:
        raise ConfigError(in_form_words(str(error), study)) from None


def _sent_formats() -> Formats:
    return Formats.from_values(sent("formats", dict, {}))
