"""From a filled-in form to a request, and to the order that a job keeps. No field that names a file gets through."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sim.config import Config, ConfigError, from_dict, to_dict
from sim.config.chain import read_module
from sim.config.modules import Module
from sim.studies.registry import STUDIES
from sim.studies.request.base import Request
from sim.studies.request.form import Flag
from sim.studies.request.options import Formats
from sim.studies.request.overrides import with_override_note
from sim.studio.queue.format_1 import former_defaults
from sim.studio.workspace import Workspace

_FORMAT = 2
SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def is_offered(flag: Flag) -> bool:
    """Of the fields that name files, only a study's own input is: a sheet in the folder."""
    return flag.kind != "path" or flag.is_positional


def checked_request(
    study: str,
    values: Mapping[str, Any],
    workspace: Workspace,
    configs: Mapping[str, Config] | None = None,
    modules: Mapping[str, Module] | None = None,
) -> Request:
    if study not in STUDIES:
        raise ConfigError(f"There is no study {study!r}.")
    for name, flag, _ in STUDIES[study].fields():
        if name in values and not is_offered(flag):
            raise ConfigError(f"The studio does not take {flag.name}. Use the command line for that.")
    request = STUDIES[study].from_values(values)
    index = workspace.index()
    for field, value in request.given():
        for sheet in (value if field.flag.many else [value]) if field.flag.kind == "path" and value else ():
            if sheet not in index.files(SHEETS):
                lacking = f"There is no sheet {sheet!r} in the folder. " * (field.name in values)
                raise ConfigError(f"{lacking}Choose a sheet of your games, or upload one.")
    if configs is None:
        if any(isinstance(each, Config) for each in request.given_configs()):
            raise ConfigError("Name each config by its file.")
        configs = {
            str(ref): with_override_note(index.load(str(ref), request.sets), request.sets)
            for ref in request.given_configs()
        }
    held = modules or {}
    request.hold(configs, workspace.folder, lambda ref: held.get(ref) or read_module(index.source(ref)))
    return request


def order_of(request: Request, formats: Formats, jobs: int | None) -> dict[str, Any]:
    """It holds the rules as they are now, so that an edit changes no study that waits or is resumed."""
    given = {str(ref): request.loaded(ref) for ref in request.given_configs()}
    return {
        "format": _FORMAT,
        "study": request.command,
        "values": request.values(),
        "configs": {ref: {"builtin": each.builtin, "config": to_dict(each)} for ref, each in given.items()},
        "modules": {ref: module.plain() for ref, module in request.modules_read.items()},
        "formats": formats.values(),
        "jobs": jobs,
        "question": request.question,
        "subject": ", ".join(config.name for config in request.configs),
        "command_line": request.command_line(formats),
    }


def request_of(order: Mapping[str, Any], workspace: Workspace) -> Request:
    configs = {
        ref: replace(from_dict(each["config"]), builtin=each["builtin"]) for ref, each in order["configs"].items()
    }
    modules = {ref: Module.from_plain(each) for ref, each in order.get("modules", {}).items()}
    request = checked_request(order["study"], order["values"], workspace, configs, modules)
    if "format" in order:
        return request
    return checked_request(order["study"], former_defaults(order, request) | order["values"], workspace, configs)
