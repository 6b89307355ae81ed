"""Changing one key in a config's text, and leaving every other line as it was typed.

A config may spell its keys loosely and join them with dots, and a key that goes must leave its comments behind. A
library that loads and dumps the whole document does neither, so the lines are cut here by the parser's own marks.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import yaml

from sim.config import normalise
from sim.config.reading.parsing import LOADER, tidy
from sim.config.schema.catalogue import Key
from sim.config.writing import yaml_lines, yaml_scalar

GONE: Any = object()  # in place of a value: the key is taken out


class KeyEntry(NamedTuple):
    """One `key: value`, which may run over several lines."""

    key: Key  # in full, normalised
    label: str
    column: int
    span: range  # of lines
    node: Any

    @property
    def is_section(self) -> bool:
        return isinstance(self.node, yaml.MappingNode) and not self.node.flow_style


class Outline:
    """The text must be one that the config reader can parse."""

    def __init__(self, text: str) -> None:
        self._lines = tidy(text, "").rstrip("\n").split("\n") if text.strip() else []
        self._parse()

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self._lines)

    def typed(self) -> Iterator[tuple[Key, Any]]:
        """Each key with its value as typed, also those between braces."""
        for entry in self._entries:
            if not entry.is_section:
                yield from _leaves(entry.key, _plain(entry.node))

    def put(self, path: Key, value: Any) -> None:
        """`path` has its names as they are to be written."""
        self._spell_out()
        key = tuple(map(normalise, path))
        # What is below the key may stand in several places, since dots can set it apart from its section.
        own = next((each for each in self._entries if each.key == key), None)
        if own and value is not GONE:
            self._replace(own, value)
            self._cut(lambda entry: _is_above(key, entry.key) and not self._stands_under(entry, key))
            return
        self._cut(lambda entry: entry.key[: len(key)] == key)
        if holder := next((each for each in self._entries if not each.is_section and _is_above(each.key, key)), None):
            self._put_inside(holder, path, value)
        elif value is not GONE:
            self._add(path, value)

    def _stands_under(self, entry: KeyEntry, key: Key) -> bool:
        return any(each.key == key and entry.span[0] in each.span for each in self._entries)

    def _put_inside(self, holder: KeyEntry, path: Key, value: Any) -> None:
        """Between braces, or in place of a single value such as null."""
        data = _plain(holder.node)
        changed = _with(data if isinstance(data, dict) else {}, path[len(holder.key) :], value)
        if changed and changed != data:
            self._replace(holder, changed, inline=isinstance(data, dict))
        elif not changed and isinstance(data, dict):
            self._cut(lambda entry: entry.key == holder.key)

    def _replace(self, entry: KeyEntry, value: Any, inline: bool = False) -> None:
        indent, comments = " " * entry.column, self._comments(entry)
        label = yaml_scalar(entry.label)
        new = [f"{indent}{label}: {_inline(value)}"] if inline else list(yaml_lines({entry.label: value}, indent))
        if (beside := comments.pop(entry.span.start, None)) is not None:
            new[0] += f"  {beside}"
        self._splice(entry.span, [*(indent + comment for comment in comments.values()), *new])

    def _cut(self, is_unwanted: Callable[[KeyEntry], bool]) -> None:
        """Take out these values, and any section that this leaves empty."""

        def is_emptied(entry: KeyEntry) -> bool:
            inner = (each for each in self._entries if each.span[0] in entry.span and not each.is_section)
            return all(map(is_unwanted, inner))

        while unwanted := next((each for each in self._entries if not each.is_section and is_unwanted(each)), None):
            outermost = next(each for each in self._entries if unwanted.span[0] in each.span and is_emptied(each))
            self._splice(
                outermost.span, [" " * outermost.column + comment for comment in self._comments(outermost).values()]
            )

    def _add(self, path: Key, value: Any) -> None:
        key = tuple(map(normalise, path))
        sections = [each for each in self._entries if each.is_section and _is_above(each.key, key)]
        if sections:
            section = max(sections, key=lambda each: len(each.key))
            indent = " " * section.node.value[0][0].start_mark.column
            new = list(yaml_lines(_with({}, path[len(section.key) :], value), indent))
            self._splice(range(section.span.stop, section.span.stop), new)
            return
        end, indent = (self._entries[-1].span.stop, self._entries[0].column) if self._entries else (len(self._lines), 0)
        new = list(yaml_lines(_with({}, path, value), " " * indent))
        if len(path) == 1 and self._entries:  # the name and its like belong at the top
            end = next((each.span.stop for each in self._entries if each.key == ("name",)), self._entries[0].span.start)
        self._splice(range(end, end), [""] * (len(path) > 1 and bool(end)) + new)

    def _splice(self, span: range, lines: list[str]) -> None:
        before, after = self._lines[: span.start], self._lines[span.stop :]
        if not lines and before[-1:] == [""] and after[:1] in ([], [""]):
            before.pop()
        self._lines = [*before, *lines, *after]
        self._parse()

    def _comments(self, entry: KeyEntry) -> dict[int, str]:
        """By line. A # begins one unless it is part of a text."""
        texts = [(node.start_mark, node.end_mark, node.style) for node in _scalars(entry.node)]
        is_prose = entry.key == ("description",)
        found = {}
        for number in entry.span:
            line = self._lines[number]
            for column in (at for at, char in enumerate(line) if char == "#" and line[at - 1 : at] in ("", " ")):
                if not any(
                    (start.line, start.column) <= (number, column) < (end.line, end.column)
                    and (style not in ("|", ">") or (is_prose and number > start.line))
                    for start, end, style in texts
                ):
                    found[number] = line[column:]
                    break
        return found

    def _spell_out(self) -> None:
        """JSON, and YAML with aliases, have no line for each key. They become plain YAML, below their comments."""
        if self._root is not None and self._needs_expanding:
            whole = KeyEntry((), "", 0, range(len(self._lines)), self._root)
            self._splice(whole.span, [*self._comments(whole).values(), *yaml_lines(_plain(self._root), "")])

    def _parse(self) -> None:
        try:
            self._compose(self._lines)
        except yaml.YAMLError:  # as the config reader does, for a comment among the rows below a |
            self._compose(["" if line.lstrip().startswith("#") else line for line in self._lines])

    def _compose(self, lines: list[str]) -> None:
        text = "\n".join(lines) + "\n"
        mappings = (each for each in yaml.compose_all(text, LOADER) if isinstance(each, yaml.MappingNode))
        self._root = root = next(mappings, None)
        has_alias = "*" in text and any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, LOADER))
        self._needs_expanding = has_alias or bool(root and root.flow_style)
        self._entries = list(self._entries_of(root, ())) if root else []

    def _entries_of(self, section: Any, parent: Key) -> Iterator[KeyEntry]:
        for label, node in section.value:
            if isinstance(label, yaml.ScalarNode):
                key = (*parent, *map(normalise, label.value.split(".")))
                start = label.start_mark
                span = range(start.line, max(self._last_line(node), start.line) + 1)
                yield (entry := KeyEntry(key, label.value, start.column, span, node))
                if entry.is_section:
                    yield from self._entries_of(node, key)

    def _last_line(self, node: Any) -> int:
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            last = node.value[-1]
            return self._last_line(last[1] if isinstance(node, yaml.MappingNode) else last)
        line: int = node.end_mark.line
        if getattr(node, "style", None) in ("|", ">"):  # it ends where the next thing begins
            line -= 1
            while line > node.start_mark.line and not self._lines[line].strip():
                line -= 1
        return line


def _is_above(outer: Key, key: Key) -> bool:
    return len(outer) < len(key) and key[: len(outer)] == outer


def _with(data: dict[str, Any], path: Key, value: Any) -> dict[str, Any]:
    """A copy with the value at the path, whichever way the data spells its keys."""
    key, is_placed = tuple(map(normalise, path)), value is GONE
    changed: dict[str, Any] = {}
    for label, old in data.items():
        own = tuple(map(normalise, label.split(".")))
        if _is_above(own, key):
            inner = _with(old if isinstance(old, dict) else {}, path[len(own) :], value)
            changed |= {label: inner} if inner else {}
            is_placed = True
        elif own[: len(key)] != key:
            changed[label] = old
        elif own == key and not is_placed:
            changed[label], is_placed = value, True
    if not is_placed:
        changed[path[0]] = _with({}, path[1:], value) if path[1:] else value
    return changed


def _plain(node: Any) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    if not isinstance(node, yaml.MappingNode):
        return node.value
    data = {str(_plain(label)): _plain(value) for label, value in node.value}
    merged = data.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        data |= {label: value for label, value in other.items() if label not in data}
    return data


def _leaves(key: Key, value: Any) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, dict):
        for label, inner in value.items():
            yield from _leaves((*key, *map(normalise, label.split("."))), inner)
    else:
        yield key, value


def _scalars(node: Any) -> Iterator[Any]:
    if isinstance(node, yaml.ScalarNode):
        yield node
    else:
        for item in node.value:
            for part in item if isinstance(item, tuple) else [item]:
                yield from _scalars(part)


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{yaml_scalar(label)}: {_inline(each)}" for label, each in value.items()) + "}"
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else yaml_scalar(value)
