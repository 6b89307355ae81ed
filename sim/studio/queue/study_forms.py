"""Each study's form, made from its request."""

import re
from dataclasses import MISSING
from typing import Any

from sim.analysis.goals import fair_goal
from sim.analysis.metrics import METRICS
from sim.config import BUILTIN_BOTS, Config, settings, value_text
from sim.config.schema.catalogue import ANY_NAME
from sim.config.schema.paths import SETTINGS, pattern_of
from sim.playtest_sheets.columns import COLUMNS
from sim.playtest_sheets.template import COLUMN_HELP
from sim.report.grammar import capital
from sim.report.rulebook import token_meaning
from sim.studies.registry import STUDIES
from sim.studies.request.base import LineupRequest, Request
from sim.studies.request.form import Field
from sim.studies.request.options import Formats
from sim.studies.review.thresholds import QUESTIONS
from sim.studio.queue.form_words import label_and_help
from sim.studio.queue.orders import is_offered

# The three questions that the studies begin with, and what each is for.
_FIRST = {
    "run": ("Is it balanced?", "Whether going first is an edge, and how long a game takes."),
    "mixes": ("Which tokens?", "Choose a wish, such as shorter games, and get the pile that meets it best."),
    "compare": ("What did my change do?", "A variant and the game that it came from play the same deals."),
}
# These go under "More options".
_RARE = {field.name for field in LineupRequest.fields()} - {"games", "bots"}
_RARE |= {"sweep.token_mixes", "sweep.token_bounds", "mixes.games", "mixes.budget", "mixes.bots", "review.games"}
_ONLY_FOR_SCRIPTS = ("require",)  # it sets the exit status
_MENUS = {"ask": "QUESTION", "add": "SPACE", "remove": "SPACE", "freeze": "TILE", "one_of": "NEW_KIND"}
_CONTROLS = {"goals": "goals", "token_bounds": "bounds", "columns": "columns", "worksheets": "worksheets"}
_MODULES = "modules", "Modules", "Variants whose own changes are added to this one, by name, such as whale.", ()
_USUAL_WISH = {"design": "The deal matters less"}
_WISHES = {
    "Shorter games": "turns=less",
    "More comebacks": "comeback_rate=more",
    "Fewer wipeouts": "wipeout_rate=less",
}
# These never make the seats less fair. Asking for fair ones too would fail wherever no pile or tile gives them.
_GUARD_THE_SEAT = ("mixes", "design")


def study_forms() -> list[dict[str, Any]]:
    return [_study_form(STUDIES[name]) for name in dict.fromkeys([*_FIRST, *STUDIES]) if name in STUDIES]


def wishes(command: str) -> list[dict[str, Any]]:
    """None is granted at the cost of a fair seat."""
    fair = [] if command in _GUARD_THE_SEAT else [str(fair_goal())]
    return [{"words": words, "goals": [*fair, goal]} for words, goal in _WISHES.items()]


def _study_form(study: type[Request]) -> dict[str, Any]:
    """The first sentence of a request's docstring says what it does. The rest is for the command line."""
    fields = [field for field in study.fields() if is_offered(field.flag) and field.name not in _ONLY_FOR_SCRIPTS]
    if study.command in _FIRST:  # the wish is what a newcomer came for
        fields.sort(key=lambda field: (field.flag.kind != "config", field.name != "goals"))
    formats = [_field(study, field) | {"is_format": True, "is_rare": True} for field in Formats.fields()]
    usual = study.question, re.split(r"(?<=\.) ", " ".join((study.__doc__ or "").split()))[0]
    question, about = _FIRST.get(study.command, usual)
    return {
        "name": study.command,
        "question": question,
        "about": about,
        "is_first": study.command in _FIRST,
        "wishes": [{"words": _USUAL_WISH.get(study.command, "A fair game"), "goals": []}, *wishes(study.command)],
        "fields": [*(_field(study, field) for field in fields), *formats],
    }


def _field(study: type[Request], field: Field) -> dict[str, Any]:
    flag, (label, help_text) = field.flag, label_and_help(study, field)
    is_pair = flag.metavar == "FIRST,SECOND"
    return {
        "name": field.name,
        "label": label,
        "help": help_text,
        "kind": flag.kind,
        "control": "seats" if is_pair else _CONTROLS.get(field.name, flag.kind),
        "menu": _MENUS.get(field.name, "bots" if flag.kind == "names" else flag.metavar.partition("=")[0]),
        "many": flag.many,
        "default": None if field.default is MISSING else field.default,
        "is_required": field.default is MISSING,
        "is_rare": field.name in _RARE or f"{study.command}.{field.name}" in _RARE,
    }


def menus(config: Config) -> dict[str, Any]:
    """What may stand in a form's fields for this config, each as its name, its label and a hint."""
    tokens = [_token(config, name) for name in config.tokens]
    return {
        "KEY": [_setting(key, value_text(value)) for key, value in settings(config).items()] + [_MODULES],
        "COLUMN": [(name, capital(name.replace("_", " ")), COLUMN_HELP[name]) for name in _columns()],
        "KIND": tokens,
        "NEW_KIND": [token for token in tokens if not config.tokens[token[0]]],
        "METRIC": [(name, metric.label, metric.definition, metric.is_rate) for name, metric in METRICS.items()],
        "QUESTION": [(name, name, "") for name in QUESTIONS],
        "SPACE": [(kind, kind, "") for kind in dict.fromkeys(config.space_kinds.values())],
        "TILE": [(name, name, "") for name in config.board.tiles],
        "bots": [(name, name, spec.description) for name, spec in {**BUILTIN_BOTS, **config.bots}.items()],
        "opponent": config.run.bots[1],
    }


def token_label(config: Config, name: str) -> str:
    return name + " (kept in hand)" * (name in config.rules.kept_tokens)


def _token(config: Config, name: str) -> tuple[str, str, str]:
    now = f"Now {count}." if (count := config.tokens[name]) else "Not in the pile, unless you give it a limit."
    return name, token_label(config, name), f"{now} {capital(token_meaning(config, name))}."


def _columns() -> list[str]:
    return [name for name in dict.fromkeys(["winner", *COLUMN_HELP]) if name in COLUMNS]


def _setting(key: str, value: str) -> tuple[str, str, str, list[str]]:
    """With the values to choose from, if it has few."""
    path = tuple(key.split("."))
    pattern = pattern_of(path)
    setting = SETTINGS[pattern]
    named = [part for part, general in zip(path, pattern, strict=True) if general in (ANY_NAME, "first", "second")]
    form = setting.form_field()
    choices = ["true", "false"] if form["type"] == "switch" else [*form["choices"]] if form["type"] == "choice" else []
    return key, ": ".join([setting.label, *named]), f"{setting.help} Now: {value}.", choices
