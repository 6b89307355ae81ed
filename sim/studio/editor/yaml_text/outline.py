"""Changing one key in a config's text, and leaving every other line as it was typed.

A config may spell its keys loosely and join them with dots, and a key that goes must not leave its comments to another.
A library that loads and dumps the whole document does neither, so the lines are cut here by the parser's own marks.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import yaml

from sim.config import normalise
from sim.config.reading.parsing import LOADER, tidy
from sim.config.schema.catalogue import Key
from sim.config.writing import yaml_lines
from sim.studio.editor.yaml_text.anchors import Document, unshared, without_idle_anchors
from sim.studio.editor.yaml_text.comments import Line, carried_over, commented_out
from sim.studio.editor.yaml_text.lines import GONE, Place, inline, is_above, key_of, nested, parsed, replaced

_LABELS = (("name",), ("description",), ("extends",))


class KeyEntry(NamedTuple):
    """One `key: value`, which may run over several lines."""

    key: Key  # in full, normalised
    label: str
    start: Place
    span: range  # of lines
    node: Any
    outer: "KeyEntry | None"

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def is_in_braces(self) -> bool:
        return bool(self.outer and self.outer.node.flow_style)

    def stands_in(self, other: "KeyEntry") -> bool:
        return self is other or bool(self.outer and self.outer.stands_in(other))


class Outline:
    """The text must be one that the config reader can parse."""

    def __init__(self, text: str) -> None:
        tidied, typed = tidy(text, "").split("\n"), text.split("\n")
        if len(typed) == len(tidied):  # someone may be typing, so even the spaces at a line's end stay
            tidied = [raw if raw.rstrip() == line else line for raw, line in zip(typed, tidied, strict=True)]
        self._open_line = tidied[-1]  # the last, if nothing ends it
        self.has_commented_out = False
        self._take(tidied if tidied[-1] else tidied[:-1])

    @property
    def text(self) -> str:
        text = "".join(f"{line}\n" for line in self._lines)
        return text[:-1] if self._open_line and self._lines[-1:] == [self._open_line] else text

    def typed(self) -> Iterator[tuple[Key, Any]]:
        """Each key with its value as typed."""
        return _leaves((), Document(self._lines).data)

    def put(self, path: Key, value: Any) -> None:
        """`path` has its names as they are to be written."""
        key, before = tuple(map(normalise, path)), Document(self._lines)
        if self._root is not None and self._root.flow_style:  # JSON has no line for each key, and becomes plain YAML
            whole = KeyEntry((), "", Place(0, 0), range(len(self._lines)), self._root, None)
            comments = [line.comment.lstrip() for line in self._split(whole) if line.comment]
            self._take([*comments, *yaml_lines(before.data, "")])
        self._take(unshared(self._lines, key, value is GONE))
        if value is GONE:
            self._cut(lambda entry: entry.key[: len(key)] == key)
        else:
            # What is below the key may stand in several places, since dots can set it apart from its section.
            self._cut(lambda entry: is_above(key, entry.key) and not _stands_under(entry, key))
            self._set(path, key, value)
        self._take(without_idle_anchors(self._lines, before))

    def _set(self, path: Key, key: Key, value: Any) -> None:
        holders = [each for each in self._entries if each.key == key[: len(each.key)]]
        holder = max(holders, key=lambda each: len(each.key), default=None)
        if holder is None:
            self._add_at_top(path, value)
        elif holder.key == key or not holder.is_mapping:  # the key itself, or a single value such as null above it
            self._replace(holder, nested(path[len(holder.key) :], value))
        else:
            self._add(holder, nested(path[len(holder.key) :], value))

    def _replace(self, entry: KeyEntry, value: Any) -> None:
        if entry.is_in_braces:
            end = Place.of(entry.node.end_mark)
            self._take(replaced(self._lines, entry.start, end, inline({entry.label: value})[1:-1]))
            return
        indent, (head, *body) = " " * entry.start.column, self._split(entry)
        new_head, *new_body = yaml_lines({entry.label: value}, indent)
        inner = indent + "  "
        if isinstance(value, list) and value and any(line.comment for line in body):
            inner = next((code.partition("-")[0] for code, _ in body if code.lstrip().startswith("- ")), inner)
            new_head, new_body = new_head.partition(": [")[0] + ":", [f"{inner}- {inline(each)}" for each in value]
        kept = carried_over(body, new_body, inner, are_rows=isinstance(value, str))
        self._splice(entry.span, [new_head + head.comment, *kept])

    def _cut(self, is_unwanted: Callable[[KeyEntry], bool]) -> None:
        """Take out these values, and any section that this leaves empty."""
        while unwanted := next(filter(is_unwanted, self._entries), None):
            while unwanted.outer and all(is_unwanted(each) for each in self._leaves_of(unwanted.outer)):
                unwanted = unwanted.outer
            if unwanted.is_in_braces and not self._has_own_lines(unwanted):
                self._cut_from_braces(unwanted)
                continue
            old, start = self._split(unwanted), unwanted.span.start
            has_comment = any(line.comment for line in old) or self._is_comment(start - 1)
            self.has_commented_out |= has_comment
            self._splice(unwanted.span, commented_out(old, " " * unwanted.start.column) if has_comment else [])

    def _cut_from_braces(self, entry: KeyEntry) -> None:
        start, end = entry.start, Place.of(entry.node.end_mark)
        if comma := re.match(r" *, *", self._lines[end.line][end.column :]):
            end = Place(end.line, end.column + comma.end())
        elif comma := re.search(r", *$", self._lines[start.line][: start.column]):
            start = Place(start.line, comma.start())
        self._take(replaced(self._lines, start, end, ""))

    def _add(self, section: KeyEntry, data: dict[str, Any]) -> None:
        pairs = section.node.value
        if not section.node.flow_style:
            end = section.span.stop
            self._splice(range(end, end), list(yaml_lines(data, " " * pairs[0][0].start_mark.column)))
        elif not pairs:
            self._replace(section, data)
        elif len(section.span) > 1:  # in front, since the last line's comment is about the last key
            opening = section.node.start_mark
            brace = Place(opening.line, self._lines[opening.line].index("{", opening.column) + 1)
            self._take(replaced(self._lines, brace, brace, f"{inline(data)[1:-1]}, "))
        else:
            last = Place.of(pairs[-1][1].end_mark)
            self._take(replaced(self._lines, last, last, f", {inline(data)[1:-1]}"))

    def _add_at_top(self, path: Key, value: Any) -> None:
        top = [each for each in self._entries if not each.outer]
        end, indent = (top[-1].span.stop, top[0].start.column) if top else (len(self._lines), 0)
        if len(path) == 1 and top:  # the name and its like come first, but not between a key and its comment
            end = top[0].span.start
            while top[0].key not in _LABELS and self._is_comment(end - 1):
                end -= 1
            end = next((each.span.stop for each in top if each.key == ("name",)), end)
        new = list(yaml_lines(nested(path, value), " " * indent))
        self._splice(range(end, end), [""] * (len(path) > 1 and bool(end)) + new)

    def _leaves_of(self, section: KeyEntry) -> Iterator[KeyEntry]:
        inside = (each for each in self._entries if each.stands_in(section))
        return (each for each in inside if not (each.is_mapping and each.node.value))

    def _has_own_lines(self, entry: KeyEntry) -> bool:
        end = entry.node.end_mark
        before, after = self._lines[entry.start.line][: entry.start.column], self._lines[end.line][end.column :]
        return not before.strip() and bool(re.fullmatch(r" *,? *(#.*)?", after))

    def _is_comment(self, number: int) -> bool:
        return number >= 0 and self._lines[number].lstrip().startswith("#")

    def _split(self, entry: KeyEntry) -> list[Line]:
        """Each of its lines. A # begins a comment unless it is part of a text."""
        texts = [(Place.of(each.start_mark), Place.of(each.end_mark), each.style) for each in _scalars(entry.node)]
        is_prose = entry.key == ("description",)

        def is_text(at: Place) -> bool:
            styles = ((style, start) for start, end, style in texts if start <= at < end)
            return any(style not in ("|", ">") or (is_prose and at.line > start.line) for style, start in styles)

        def split(number: int) -> Line:
            line = self._lines[number].rstrip()
            marks = (found for found in re.finditer(r"(^ *| +)#", line) if not is_text(Place(number, found.end() - 1)))
            column = next((found.start() for found in marks), len(line))
            return Line(line[:column], line[column:])

        return list(map(split, entry.span))

    def _splice(self, span: range, lines: list[str]) -> None:
        before, after = self._lines[: span.start], self._lines[span.stop :]
        if not lines and before[-1:] == [""] and after[:1] in ([], [""]):
            before.pop()
        self._take([*before, *lines, *after])

    def _take(self, lines: list[str]) -> None:
        self._lines = lines
        lines, events = parsed(lines)
        for event in events:
            if isinstance(event, yaml.AliasEvent):  # read as a plain word, it has marks of its own
                star = Place.of(event.start_mark)
                lines = replaced(lines, star, Place(star.line, star.column + 1), "_")
        roots = yaml.compose_all("\n".join([*lines, ""]), LOADER)
        self._root = next((each for each in roots if isinstance(each, yaml.MappingNode)), None)
        self._entries = list(self._entries_of(self._root, None)) if self._root else []

    def _entries_of(self, section: Any, outer: KeyEntry | None) -> Iterator[KeyEntry]:
        for label, node in section.value:
            if isinstance(label, yaml.ScalarNode):
                key, start = (*(outer.key if outer else ()), *key_of(label.value)), Place.of(label.start_mark)
                span = range(start.line, max(self._last_line(node), start.line) + 1)
                yield (entry := KeyEntry(key, label.value, start, span, node, outer))
                if entry.is_mapping:
                    yield from self._entries_of(node, entry)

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


def _stands_under(entry: KeyEntry, key: Key) -> bool:
    return entry.key == key or bool(entry.outer and _stands_under(entry.outer, key))


def _leaves(key: Key, value: Any) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, dict):
        for label, inner in value.items():
            yield from _leaves((*key, *key_of(label)), inner)
    else:
        yield key, value


def _scalars(node: Any) -> Iterator[Any]:
    if isinstance(node, yaml.ScalarNode):
        yield node
    else:
        for item in node.value:
            for part in item if isinstance(item, tuple) else [item]:
                yield from _scalars(part)
