"""Each study's form, made from its request."""

import re
from dataclasses import MISSING
from typing import Any

from sim.analysis.metrics import METRICS
from sim.config import BUILTIN_BOTS, Config, settings, value_text
from sim.config.schema.catalogue import ANY_NAME
from sim.config.schema.paths import SETTINGS, pattern_of
from sim.playtest_sheets.columns import COLUMNS
from sim.playtest_sheets.template import COLUMN_HELP
from sim.report.grammar import capital
from sim.studies.registry import STUDIES
from sim.studies.request.base import LineupRequest, Request
from sim.studies.request.form import Field
from sim.studies.request.options import Formats
from sim.studio.queue.orders import is_offered

_COMMON = {field.name for field in LineupRequest.fields()} - {"games", "bots"}  # these go under "More options"
_ONLY_FOR_SCRIPTS = ("require",)  # it sets the exit status
_LABELS = {"config": "Variant", "sets": "Changes for this study", "vary": "Settings to vary", "xlsx": "Workbook"}


def study_forms() -> list[dict[str, Any]]:
    return [_study_form(study) for study in STUDIES.values()]


def _study_form(study: type[Request]) -> dict[str, Any]:
    """The first sentence of a request's docstring says what it does. The rest is for the command line."""
    fields = [field for field in study.fields() if is_offered(field.flag) and field.name not in _ONLY_FOR_SCRIPTS]
    formats = [_field(field) | {"is_format": True, "is_rare": True} for field in Formats.fields()]
    return {
        "name": study.command,
        "question": study.question,
        "about": re.split(r"(?<=\.) ", " ".join((study.__doc__ or "").split()))[0],
        "fields": [*map(_field, fields), *formats],
    }


def _field(field: Field) -> dict[str, Any]:
    flag = field.flag
    return {
        "name": field.name,
        "label": _LABELS.get(field.name, capital(field.name.replace("_", " "))),
        "flag": "" if flag.is_positional else flag.name,
        "kind": flag.kind,
        "help": "" if flag.kind == "config" and "YAML" in flag.help else flag.help,
        "shape": flag.metavar,
        "many": flag.many,
        "default": None if field.default is MISSING else field.default,
        "is_required": field.default is MISSING,
        "is_rare": field.name in _COMMON,
    }


def menus(config: Config) -> dict[str, Any]:
    """What may stand in a form's fields for this config, each as its name, its label and a hint."""
    return {
        "KEY": [_setting(key, value_text(value)) for key, value in settings(config).items()],
        "COLUMN": [(name, name, hint) for name, hint in COLUMN_HELP.items() if name in COLUMNS],
        "KIND": [(name, name, f"now {count}") for name, count in config.tokens.items()],
        "METRIC": [(name, metric.label, metric.definition) for name, metric in METRICS.items()],
        "bots": [(name, name, spec.description) for name, spec in {**BUILTIN_BOTS, **config.bots}.items()],
        "opponent": config.run.bots[1],
    }


def _setting(key: str, value: str) -> tuple[str, str, str]:
    path = tuple(key.split("."))
    pattern = pattern_of(path)
    setting = SETTINGS[pattern]
    named = [part for part, general in zip(path, pattern, strict=True) if general in (ANY_NAME, "first", "second")]
    choices = ", ".join(setting.form_field().get("choices", ("true", "false") * (setting.read.type == "switch")))
    hint = f"{setting.help} Now: {value}." + f" Choose from: {choices}." * bool(choices)
    return key, ": ".join([setting.label, *named]), hint
