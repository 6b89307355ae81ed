"""A frozen dataclass whose fields describe themselves, so that flags, keyword arguments and JSON follow from it."""

import functools
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, fields, replace
from typing import Any, Literal, NamedTuple, Self, get_type_hints

from sim.config import Config, ConfigError, from_dict, number, suggest, to_dict, value_text, whole_number


def for_shell(word: str) -> str:
    """Double quotes work in Windows' shells too, so they are used where they are safe."""
    if re.fullmatch(r"[\w.,/:=+-]+", word):
        return word
    return "'" + word.replace("'", "'\\''") + "'" if re.search(r'["$`!]|\\$', word) else f'"{word}"'


Kind = Literal["config", "path", "text", "names", "assignment", "whole", "range", "share", "switch"]


@dataclass(frozen=True)
class Flag:
    """How one field is asked for. It goes into the field's `Annotated`."""

    name: str  # as typed, such as --games; a name without dashes makes a positional argument
    kind: Kind  # "names" is a list with commas between; an "assignment" is KEY=VALUE; a "range" stays text
    help: str
    metavar: str = ""
    many: bool = False  # it may be repeated, and the field is a tuple
    limits: tuple[float, float] = (0, 0)  # of a "whole" or a "share"

    @property
    def is_positional(self) -> bool:
        return not self.name.startswith("-")

    def read(self, given: Any) -> Any:
        """The field's value, from text as typed, from JSON or from Python."""
        if self.kind == "assignment" and isinstance(given, Mapping):
            given = [f"{key}={_assigned(value)}" for key, value in given.items()]
        if self.kind == "names":
            names = given.split(",") if isinstance(given, str) else _several(given)
            return tuple(self._text(name).strip() for name in names)
        return tuple(map(self._read_one, _several(given))) if self.many else self._read_one(given)

    def words(self, value: Any) -> list[str]:
        """What to type for this value."""
        if self.kind == "switch":
            return [self.name]
        texts = [",".join(value)] if self.kind == "names" else [*map(str, value)] if self.many else [str(value)]
        return texts if self.is_positional else [word for text in texts for word in (self.name, text)]

    def _read_one(self, given: Any) -> Any:
        low, high = self.limits
        if self.kind == "whole":
            return whole_number(given, self.name, int(low), int(high))
        if self.kind == "range" and not isinstance(given, str):
            return f"{given[0]}..{given[-1]}" if isinstance(given, range) and given and given.step == 1 else str(given)
        if self.kind == "share":
            return number(given, self.name, low, high)
        if self.kind == "switch":
            if not isinstance(given, bool):
                raise ConfigError(f"{self.name} is true or false, not {given!r}.")
            return given
        if self.kind == "config" and isinstance(given, Mapping) and isinstance(given.get("config"), Mapping):
            return replace(from_dict(given["config"]), builtin=given.get("builtin", "base"))
        if self.kind == "config" and isinstance(given, Config):
            return given
        return self._text(os.fspath(given) if isinstance(given, os.PathLike) else given)

    def _text(self, given: Any) -> str:
        if not isinstance(given, str):
            raise ConfigError(f"{self.name} takes text, not {given!r}.")
        return given


class Field(NamedTuple):
    """One field of a form."""

    name: str
    flag: Flag
    default: Any  # dataclasses.MISSING if it must be given


@dataclass(frozen=True)
class Form:
    """Making one reads and checks each value by its Flag; None stands for the default."""

    def __post_init__(self) -> None:
        for name, flag, default in self.fields():
            given = getattr(self, name)
            if given is None and default is MISSING:
                raise ConfigError(f"{flag.name} is missing.")
            object.__setattr__(self, name, default if given is None else flag.read(given))

    @classmethod
    def fields(cls) -> tuple[Field, ...]:
        """The class's own fields first, then those that it inherits."""
        return _fields_of(cls)  # type: ignore[arg-type]

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        names = [field.name for field in cls.fields()]
        for name in values:
            if name not in names:
                raise ConfigError(f"There is no option {name!r} here. {suggest(name, names)}")
        return cls.picked_from(values)

    @classmethod
    def picked_from(cls, values: Mapping[str, Any]) -> Self:
        """From the values of several forms."""
        return cls(**{field.name: values.get(field.name) for field in cls.fields()})

    def given(self) -> list[tuple[Field, Any]]:
        """The positional fields, and the others that are off their defaults."""
        values = ((field, getattr(self, field.name)) for field in self.fields())
        return [(field, value) for field, value in values if field.flag.is_positional or value != field.default]

    def values(self) -> dict[str, Any]:
        """Ready for JSON, and for `from_values`."""
        return {field.name: _plain(value) for field, value in self.given()}

    def all_values(self) -> dict[str, Any]:
        """Like `values`, with those that are at their defaults."""
        return {field.name: _plain(getattr(self, field.name)) for field in self.fields()}

    def words(self) -> list[str]:
        return [word for field, value in self.given() for word in field.flag.words(value)]


@functools.cache
def _fields_of(form: type) -> tuple[Field, ...]:
    hints, defaults = get_type_hints(form, include_extras=True), {each.name: each.default for each in fields(form)}
    names = dict.fromkeys(name for each in form.__mro__ for name in getattr(each, "__annotations__", ()))
    return tuple(Field(name, hints[name].__metadata__[0], defaults[name]) for name in names if name in defaults)


def _several(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else [given]


def _assigned(value: Any, inner: bool = False) -> str:
    """A Python value as it is typed after KEY=. The space after a comma keeps `1, 200` from reading as one number."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_assigned(each, True)}" for key, each in value.items()) + "}"
    if isinstance(value, Iterable) and not isinstance(value, str):
        text = ", ".join(_assigned(each, True) for each in value)
        return f"[{text}]" if inner or not text else text
    return value_text(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Config):
        return {"builtin": value.builtin, "config": to_dict(value)}
    return [*map(_plain, value)] if isinstance(value, tuple) else value
