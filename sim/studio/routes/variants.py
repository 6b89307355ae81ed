"""The list of variants, and what is done with a whole file."""

from flask import Blueprint

from sim.config import Config
from sim.history.folder_index import ListedVariant
from sim.history.past_runs import PastRun, last_verdict, past_runs
from sim.report.grammar import capital
from sim.report.rulebook import rule_changes
from sim.studio.fragments import fragment
from sim.studio.queue.study_forms import token_label, wishes
from sim.studio.routes.context import Json, sent, studio

routes = Blueprint("variants", __name__)


@routes.get("/variants")
def variants() -> Json:
    index = studio().workspace.index()
    runs, listed = past_runs(index), {each.ref: each for each in index.variants}
    drafts = studio().files.drafts.all()
    return {
        "variants": [
            _card(variant, listed.get(variant.parent or ""), runs) | {"has_draft": variant.id in drafts}
            for variant in index.variants
        ],
        "deleted": [{"ticket": each.ticket, "ref": each.ref, "when": each.when} for each in studio().files.deleted()],
        "wishes": wishes("mixes"),
        "art": fragment("art", [variant.config for variant in index.variants if variant.config]),
    }


@routes.get("/choices")
def choices() -> Json:
    """For menus of variants."""
    found = studio().workspace.index().variants
    return {
        "variants": [
            {"ref": each.ref, "name": name_of(each), "is_builtin": each.is_builtin, "parent": each.parent}
            for each in found
            if each.config
        ]
    }


@routes.post("/variants/create")
def create() -> Json:
    return {"ref": studio().files.create(sent("name", str), sent("parent", str))}


@routes.post("/variants/copy")
def copy() -> Json:
    return {"ref": studio().files.copy(sent("ref", str), sent("name", str), sent("text", str, "") or None)}


@routes.post("/variants/rename")
def rename() -> Json:
    return {"ref": studio().files.rename(sent("ref", str), sent("name", str))}


@routes.post("/variants/delete")
def delete() -> Json:
    return {"ticket": studio().files.delete(sent("ref", str))}


@routes.post("/variants/undelete")
def undelete() -> Json:
    return {"ref": studio().files.undelete(sent("ticket", str))}


def name_of(variant: ListedVariant) -> str:
    return variant.config.name if variant.config else variant.ref


def _card(variant: ListedVariant, parent: ListedVariant | None, runs: list[PastRun]) -> Json:
    config, verdict = variant.config, last_verdict(variant, runs)
    before = parent.config if parent else None
    changes = rule_changes(config, before) if config and before else []
    return {
        "ref": variant.ref,
        "id": variant.id,
        "name": name_of(variant),
        "is_builtin": variant.is_builtin,
        "description": config.description if config else "",
        "parent": name_of(parent) if parent else variant.parent,
        "changes": [capital(change.phrase) for change in changes if change.key.partition(".")[0] != "tokens"],
        "pile": _pile(config, before or config) if config else [],
        "runs": sum(run.is_about(variant.id) for run in runs),
        "mistakes": variant.mistakes,
        "picture": fragment("thumbnail", config) if config else "",
        "verdict": verdict
        and {
            "headline": verdict.headline,
            "is_outdated": verdict.is_outdated,
            "run": verdict.run.ref,
        },
    }


def _pile(config: Config, parent: Config) -> list[Json]:
    counts = (
        (name, config.tokens.get(name, 0), parent.tokens.get(name, 0)) for name in {**config.tokens, **parent.tokens}
    )
    return [{"name": token_label(config, name), "count": now, "was": was} for name, now, was in counts if now or was]
