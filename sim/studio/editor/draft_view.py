"""All that the editor shows of a draft, as JSON."""

from collections.abc import Iterator
from typing import Any

from sim.config import CURRENTS, SPACES, Config, ConfigError, load_builtin, normalise, notes, rules_dict
from sim.config.chain import stacked
from sim.config.effects import CONDITIONS
from sim.config.errors import Problem
from sim.config.layer import Layer
from sim.config.loading import from_source
from sim.config.schema.catalogue import CATALOGUE, SECTIONS, Key
from sim.config.schema.paths import NAMED_SECTIONS, SETTINGS, is_boxed_space, pattern_of
from sim.history.folder_index import FolderIndex
from sim.report.grammar import capital
from sim.report.html.art import badges, symbol_art
from sim.report.rulebook import house_rule_sentence, mark_sentence, rule_changes, space_sentence, token_sentence
from sim.runner.match import digest
from sim.studio.editor.dependents import dependents
from sim.studio.editor.draft import Draft
from sim.studio.editor.yaml_text.outline import Outline
from sim.studio.fragments import fragment


def schema() -> dict[str, Any]:
    """What the forms are made from."""
    brushes = [*SPACES.items(), *((symbol, f"current {way}") for symbol, way in CURRENTS.items())]
    return {
        "sections": SECTIONS,
        "named": {".".join(section): kind for section, kind in NAMED_SECTIONS.items()},
        "fields": [setting.form_field() for setting in CATALOGUE],
        "moments": {name: condition.moments for name, condition in CONDITIONS.items()},
        "brushes": brushes,
        "kinds": list(dict.fromkeys(load_builtin("base").space_kinds.values())),
        "symbols": symbol_art(load_builtin("base")),
        "art": fragment("art", [load_builtin("base")]),
    }


def view(draft: Draft, index: FolderIndex) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "text": draft.text,
        "problems": [_problem(problem, draft, index) for problem in draft.problems],
        "parent": index.ref_of(draft.parent) if draft.parent else None,
        "modules": _modules(draft, index),
        "dependents": [each._asdict() for each in dependents(draft, index)],
        "form": _form(draft) if draft.chain and draft.is_readable else None,
    }
    return shown | {"game": _game(draft.config, parent_config(draft)) if draft.config else None}


def rules_id(config: Config) -> str:
    return digest(rules_dict(config))


def parent_config(draft: Draft) -> Config | None:
    try:
        return from_source(draft.parent) if draft.parent else None
    except ConfigError:  # it is whole only with what the draft adds
        return None


def _modules(draft: Draft, index: FolderIndex) -> list[str]:
    """Each by its ref, or as it is typed if nothing is found."""
    named = index.dependencies.named_in(draft.text, draft.source.path)
    return [each.ref or each.typed for each in named if each.key == "modules"]


def _problem(problem: Problem, draft: Draft, index: FolderIndex) -> dict[str, Any]:
    is_here = problem.where.source == draft.source.label
    return {
        "key": ".".join(map(normalise, problem.key.split("."))),
        "line": problem.where.line if is_here else None,
        "text": index.shortened(capital(f"{problem.cause} {problem.mend}".strip()) if is_here else str(problem)),
    }


def _form(draft: Draft) -> dict[str, Any]:
    """Values go by their normalised keys. One that was refused is shown as it was typed."""
    layer, own = stacked(draft.chain), draft.chain[0].layer
    refused = {".".join(key): typed for key, typed in Outline(draft.text).typed() if not own.is_valid(key)}
    inherited = draft.inherited
    return {
        "values": dict(_plain_values(layer)),
        "refused": refused,
        "own": [".".join(key) for key in (*own.values, *own.removed, *own.broken)],
        "names": {
            ".".join(section): [
                {"id": key, "name": name, "inherited": key in inherited.names(*section)}
                for key, name in layer.names(*section).items()
                if not is_boxed_space((*section, key))
            ]
            for section in NAMED_SECTIONS
        },
    }


def _plain_values(layer: Layer) -> Iterator[tuple[str, Any]]:
    for key, value in layer.values.items():
        yield ".".join(key), None if value is None else _plain_value(key, value)


def _plain_value(key: Key, value: Any) -> Any:
    reader = SETTINGS[pattern_of(key)].read
    if reader.type == "face":
        return list(value)
    if reader.type == "tiles":
        return [(normalise(tile), turn) for tile, turn in value]
    if reader.type == "layout":
        return [[(normalise(tile), turn) for tile, turn in row] for row in value]
    return [*map(normalise, value)] if reader.type == "names" else reader.plain(value)


def _game(config: Config, parent: Config | None) -> dict[str, Any]:
    tellers = (
        ("spaces", config.spaces, space_sentence),
        ("marks", config.marks, mark_sentence),
        ("token_effects", config.tokens, token_sentence),
        ("house_rules", config.house_rules, house_rule_sentence),
    )
    return {
        "name": config.name,
        "rules_id": rules_id(config),
        "parent_rules_id": rules_id(parent) if parent else None,
        "parent_name": parent.name if parent else None,
        "changes": [capital(change.phrase) for change in rule_changes(config, parent)] if parent else [],
        "notes": notes(config),
        "sentences": {
            f"{section}.{normalise(name)}": tell(config, name) for section, names, tell in tellers for name in names
        },
        "symbols": symbol_art(config),
        "badges": {normalise(name): badge.id for name, badge in badges(config).items()},
        "art": fragment("art", [config]),
        "rules": fragment("all_rules", config),
    }
