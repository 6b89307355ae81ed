"""The editor. The page holds the text, and sends it with every question."""

from typing import Any

from flask import Blueprint, abort, request

from sim.config import ConfigError
from sim.config.schema.paths import NAMED_SECTIONS
from sim.studio.editor.draft import Draft
from sim.studio.editor.draft_view import parent_config, rules_id, schema, view
from sim.studio.editor.references import as_seen_from
from sim.studio.editor.rough_estimate import rough_estimate
from sim.studio.editor.variant_files import ChangedOnDisk
from sim.studio.routes.context import Json, sent, studio

routes = Blueprint("editor", __name__)


@routes.get("/editor/schema")
def forms() -> Json:
    return schema()


@routes.get("/editor/open")
def open_file() -> Json:
    draft, stamp = studio().files.open(request.args["ref"])
    return view(draft, studio().workspace.index()) | {"stamp": stamp, "is_builtin": bool(draft.source.builtin)}


@routes.post("/editor/edit")
def edit() -> Json:
    draft = _sent_draft()
    for change in sent("edits", list, []):
        draft = _edited(draft, change)
    return view(draft, studio().workspace.index())


@routes.post("/editor/save")
def save() -> Json:
    try:
        return {"stamp": studio().files.save(sent("ref", str), sent("text", str), sent("stamp", str))}
    except ChangedOnDisk as conflict:
        return {"conflict": str(conflict)}


@routes.post("/editor/estimate")
def estimate() -> Json:
    """Of the draft, or of its parent."""
    draft = _sent_draft()
    config = parent_config(draft) if sent("of_parent", bool, False) else draft.config
    if config is None:
        raise ConfigError("There is no estimate while it has mistakes.")
    studio().engine.need()
    with studio().engine.timing_lock:
        return rough_estimate(config) | {"rules_id": rules_id(config)}


def _sent_draft() -> Draft:
    ref, files = sent("ref", str), studio().files
    return files.draft(ref, sent("text", str)) if "text" in request.get_json() else files.open(ref)[0]


def _edited(draft: Draft, change: Any) -> Draft:
    match change:
        case {"do": "extend", "parent": str(ref)}:
            parent = studio().workspace.index().source(ref)
            return draft.with_value(("extends",), as_seen_from(draft.source.path.parent, parent))
        case {"do": "add", "key": str(key), "name": str(name), "value": value} if _path(key) in NAMED_SECTIONS:
            return draft.with_new(_path(key), name, value)
        case {"do": "set", "key": str(key), "value": value}:
            return draft.with_value(_path(key), value)
        case {"do": "inherit", "key": str(key)}:
            return draft.with_inherited(_path(key))
        case {"do": "remove", "key": str(key)}:
            return draft.without(_path(key))
    abort(400, "That is no edit.")


def _path(key: str) -> tuple[str, ...]:
    return tuple(key.split("."))
