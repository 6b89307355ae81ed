"""Playing a game."""

from flask import Blueprint, request

from sim.studio.routes.context import Json, sent, studio

routes = Blueprint("play", __name__)


@routes.get("/games")
def games() -> Json:
    return {"games": studio().games.listed()}


@routes.post("/games/begin")
def begin() -> Json:
    config = studio().workspace.index().load(sent("ref", str))
    return {"id": studio().games.begin(config, (sent("first", str), sent("second", str)))}


@routes.post("/games/again")
def again() -> Json:
    return {"id": studio().games.again(sent("id", str))}


@routes.post("/games/discard")
def discard() -> Json:
    studio().games.discard(sent("id", str))
    return {}


@routes.get("/game")
def show() -> Json:
    return studio().games.show(request.args["id"])


@routes.post("/game/play")
def play() -> Json:
    return studio().games.play(sent("id", str), sent("played", int), sent("action", str, "") or None)


@routes.post("/game/hint")
def hint() -> Json:
    return studio().games.hint(sent("id", str), sent("at_once", bool, False))


@routes.post("/game/undo")
def undo() -> Json:
    return studio().games.undo(sent("id", str))


@routes.post("/game/review")
def review() -> Json:
    return studio().games.review(sent("id", str))
