"""The editor. The page sends its text with every question, and the studio keeps it until it is saved."""

from functools import reduce
from typing import Any

from flask import Blueprint, abort, request

from sim.config import ConfigError
from sim.config.chain import files_of
from sim.config.modules import MODULES
from sim.config.schema.paths import NAMED_SECTIONS
from sim.disk import WriteError
from sim.runner.match import digest
from sim.studio.editor.draft import Draft
from sim.studio.editor.draft_view import parent_config, rules_id, schema, view
from sim.studio.editor.references import as_seen_from
from sim.studio.editor.rough_estimate import rough_estimate
from sim.studio.editor.stores import KeptDraft
from sim.studio.editor.variant_files import ChangedOnDisk, stamp_of
from sim.studio.routes.context import Json, sent, studio

routes = Blueprint("editor", __name__)


@routes.get("/editor/schema")
def forms() -> Json:
    return schema()


@routes.get("/editor/open")
def open_file() -> Json:
    """The kept draft, or else the file. An open page asks again and again, with the version that it has `seen`."""
    files, index, variant_id = studio().files, studio().workspace.index(), request.args.get("id")
    with files.lock:
        if not (ref := index.ref_with(variant_id) if variant_id else request.args["ref"]):
            return {"gone": "was moved or deleted"}
        try:
            saved, file_stamp = files.open(ref)
        except ConfigError:
            if not variant_id:
                raise
            return {"gone": "can no longer be read as text"}
        ref = index.ref_of(saved.source)
        variant_id = index.id_of(ref)
        kept = None if saved.source.builtin else files.drafts.get(variant_id)
        if kept and kept.text == saved.text:
            files.drafts.drop(variant_id)
            kept = None
    draft = files.draft(ref, kept.text) if kept else saved
    version = digest([ref, file_stamp, kept, [stamp_of(path) for path in files_of(draft.chain) if path.is_file()]])
    if version == request.args.get("seen"):
        return {}
    return view(draft, index) | {
        "ref": ref,
        "id": variant_id,
        "is_builtin": bool(saved.source.builtin),
        "version": version,
        "saved": saved.text,
        "stamp": kept.stamp if kept else file_stamp,
        "file_stamp": file_stamp,
    }


@routes.post("/editor/edit")
def edit() -> Json:
    """The edits are made together or not at all. While the YAML cannot be read, they are to wait."""
    draft, edits = _sent_draft(), sent("edits", list, [])
    news: Json = {}
    try:
        draft = reduce(_edited, edits, draft)
    except ConfigError as error:
        news = {"refusal": str(error), "must_wait": not draft.is_readable}
    if variant_id := sent("id", str, ""):
        try:
            studio().files.keep(variant_id, KeptDraft(sent("ref", str), draft.text, sent("stamp", str)))
        except (WriteError, ConfigError) as error:  # editing goes on, but the page must not be closed
            news["unkept"] = studio().workspace.index().shortened(str(error))
    return view(draft, studio().workspace.index()) | news


@routes.post("/editor/drop")
def drop() -> Json:
    studio().files.drafts.drop(sent("id", str))
    return {}


@routes.post("/editor/save")
def save() -> Json:
    try:
        variant_id = sent("id", str, "") or None
        return {"stamp": studio().files.save(sent("ref", str), sent("text", str), sent("stamp", str), variant_id)}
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
        case {"do": "add_module", "module": str(ref)}:
            module = as_seen_from(draft.source.path.parent, studio().workspace.index().source(ref))
            return draft.with_value(MODULES, [*draft.modules, module])
        case {"do": "remove_module", "place": int(place)}:
            return draft.with_value(MODULES, [name for at, name in enumerate(draft.modules) if at != place])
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
