"""A text as lines that are cut by the parser's marks, and the keys and values that go into it."""

from typing import Any, NamedTuple

import yaml

from sim.config import normalise
from sim.config.reading.parsing import LOADER
from sim.config.schema.catalogue import Key
from sim.config.writing import yaml_scalar

GONE: Any = object()  # in place of a value: the key is taken out


class Place(NamedTuple):
    line: int
    column: int

    @classmethod
    def of(cls, mark: Any) -> "Place":
        return cls(mark.line, mark.column)


def replaced(lines: list[str], start: Place, end: Place, text: str) -> list[str]:
    joined = lines[start.line][: start.column] + text + lines[end.line][end.column :]
    return [*lines[: start.line], *joined.split("\n"), *lines[end.line + 1 :]]


def parsed(lines: list[str]) -> tuple[list[str], list[Any]]:
    """The lines as the config reader takes them, and the parser's events."""
    lines = [line.rstrip() for line in lines]
    try:
        return lines, list(yaml.parse("\n".join([*lines, ""]), LOADER))
    except yaml.YAMLError:  # for a comment among the rows below a |
        lines = ["" if line.lstrip().startswith("#") else line for line in lines]
        return lines, list(yaml.parse("\n".join([*lines, ""]), LOADER))


def key_of(label: str) -> Key:
    return tuple(map(normalise, label.split(".")))


def is_above(outer: Key, key: Key) -> bool:
    return len(outer) < len(key) and key[: len(outer)] == outer


def overlap(one: Key, other: Key) -> bool:
    return one[: len(other)] == other[: len(one)]


def nested(path: Key, value: Any) -> Any:
    return {path[0]: nested(path[1:], value)} if path else value


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{yaml_scalar(label)}: {inline(each)}" for label, each in value.items()) + "}"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else yaml_scalar(value)
