"""Asking a question, and watching the queue."""

from flask import Blueprint, abort, request

from sim.report.formatting import few
from sim.studies.request.base import Request
from sim.studies.request.options import Formats
from sim.studio.queue.orders import SHEETS, checked_request, order_of
from sim.studio.queue.study_forms import menus, study_forms
from sim.studio.queue.time_estimate import time_estimate
from sim.studio.routes.context import MOST_BYTES_SENT, Json, sent, studio

routes = Blueprint("studies", __name__)


@routes.get("/studies")
def forms() -> Json:
    sheets = studio().workspace.index().files(SHEETS)
    return {"studies": study_forms(), "sheets": sheets, "sheet_types": SHEETS, "most_bytes": MOST_BYTES_SENT}


@routes.get("/menus")
def menus_of_variant() -> Json:
    return menus(studio().workspace.index().load(request.args["ref"]))


@routes.post("/studies/check")
def check() -> Json:
    asked = _sent_request()
    notes, players = asked.check(), dict.fromkeys(player.name for player in asked.players)
    return {
        "notes": notes,
        "players": few(list(players), "bot") if players else "",
        "command_line": asked.command_line(_sent_formats()),
    }


@routes.post("/studies/time_estimate")
def estimate() -> Json:
    asked = _sent_request()
    asked.check()
    studio().engine.need()
    with studio().engine.timing_lock:
        return time_estimate(asked, studio().jobs)._asdict()


@routes.post("/studies/start")
def start() -> Json:
    asked = _sent_request()
    asked.check()
    return {"id": studio().queue.add(order_of(asked, _sent_formats(), studio().jobs))}


@routes.get("/queue")
def queue() -> Json:
    statuses = studio().queue.statuses()
    return {
        "jobs": [
            job | {"report": studio().address_of("report", job["run"])} if "run" in job else job for job in statuses
        ]
    }


@routes.post("/queue/<order>")
def change_job(order: str) -> Json:
    jobs = studio().queue
    orders = {"cancel": jobs.cancel, "resume": jobs.resume, "dismiss": jobs.dismiss}
    if order not in orders:
        abort(404)
    orders[order](sent("id", str))
    return {}


def _sent_request() -> Request:
    return checked_request(sent("study", str), sent("values", dict), studio().workspace)


def _sent_formats() -> Formats:
    return Formats.from_values(sent("formats", dict, {}))
