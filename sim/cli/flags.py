"""A form's fields as flags. Numbers are taken as text, and read as leniently as in a config."""

from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sim.config import whole_number
from sim.studies.request.form import Field, Flag, Form

_TEXTS = list[str] | None

ConfigName = Annotated[str, Argument(metavar="CONFIG", help="A YAML file, a built-in config or a run folder.")]
RunPath = Annotated[Path, Argument(metavar="RUN", help="A run's folder.")]
Sets = Annotated[_TEXTS, Option("--set", metavar="KEY=VALUE", help="Change a setting. Repeatable.")]
Plugins = Annotated[_TEXTS, Option("--plugin", metavar="FILE", help="Load Python bots from this file. Repeatable.")]


@dataclass(frozen=True, kw_only=True)
class Display(Form):
    open: Annotated[bool, Flag("--open", "switch", "Open the report in your browser.")] = False
    quiet: Annotated[bool, Flag("--quiet", "switch", "No notes and no progress bar.")] = False


def with_forms(*forms: type[Form]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Show Typer the forms' fields as further flags, which the command gets as its `**given`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = [each for each in signature(command).parameters.values() if each.kind is not Parameter.VAR_KEYWORD]
        flat: Sequence[Parameter] = [*own, *(_parameter(field) for form in forms for field in form.fields())]
        command.__signature__ = Signature(flat)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in flat}
        return command

    return decorate


def _parameter(field: Field) -> Parameter:
    name, flag, default = field
    typed: Any = bool if flag.kind == "switch" else list[str] if flag.many else str
    if flag.is_positional:
        shown = Argument(metavar=flag.name, help=flag.help)
        default = Parameter.empty if default is MISSING else default or None
    else:
        shown = Option(flag.name, metavar=flag.metavar or None, help=flag.help + " Repeatable." * flag.many)
        default = False if typed is bool else None
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[typed, shown])


def optional_whole(text: str | None, flag: str, low: int, high: int) -> int | None:
    return None if text is None else whole_number(text, flag, low, high)
