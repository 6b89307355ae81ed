"""Anchors, aliases and merges. An edit changes one key, so that key alone stops sharing its value; the rest stay."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from sim.config.schema.catalogue import Key
from sim.config.writing import yaml_lines
from sim.studio.editor.yaml_text.lines import Place, inline, is_above, key_of, overlap, parsed, replaced


class Alias(NamedTuple):
    key: Key  # for one that is merged, of the section that it is merged into
    start: Place
    end: Place
    is_in_flow: bool
    overridden: list[Key] | None  # if it is merged: that section's own keys


@dataclass
class Anchor:
    name: str
    key: Key
    start: Place
    value: Any
    aliases: list[Alias] = field(default_factory=list)

    def shares(self, key: Key, is_going: bool) -> bool:
        """Whether a change of that key would show at one of the aliases, or might take the anchor with it."""
        inner = key[len(self.key) :]
        return overlap(self.key, key) and any(is_going or inner not in (each.overridden or ()) for each in self.aliases)


class Merge(NamedTuple):
    key: Key  # of the section
    start: Place
    end: Place
    is_in_flow: bool
    given: dict[str, Any]
    overridden: list[Key]


class Document:
    """One reading of the lines: the plain data, and where values are shared."""

    def __init__(self, lines: list[str]) -> None:
        self.anchors: dict[str, Anchor] = {}
        self.merges: list[Merge] = []
        self._events: Iterator[Any] = iter(parsed(lines)[1])
        self._end = Place(0, 0)  # of the last thing that was typed
        roots = (self._read(event, (), False, None) for event in self._events if isinstance(event, yaml.NodeEvent))
        self.data: dict[str, Any] = next((root for root in roots if isinstance(root, dict)), {})

    def _read(self, event: Any, key: Key, is_in_flow: bool, overridden: list[Key] | None) -> Any:
        start, self._end = Place.of(event.start_mark), Place.of(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            anchor = self.anchors[str(event.anchor)]
            anchor.aliases.append(Alias(key, start, self._end, is_in_flow, overridden))
            return anchor.value
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._read(each, key, bool(event.flow_style), overridden) for each in self._inside(event)]
        else:
            value = self._mapping(event, key)
        if event.anchor:
            self.anchors[event.anchor] = Anchor(event.anchor, key, start, value)
        return value

    def _mapping(self, opening: Any, key: Key) -> dict[str, Any]:
        data: dict[str, Any] = {}
        own: list[Key] = []
        merges, is_flow = [], bool(opening.flow_style)
        for event in self._inside(opening):
            label = str(self._read(event, key, is_flow, None))
            if label != "<<":
                own.append(key_of(label))
                data[label] = self._read(next(self._events), (*key, *key_of(label)), is_flow, None)
                continue
            merged = self._read(next(self._events), key, is_flow, own)
            sources = merged if isinstance(merged, list) else [merged]
            given = {name: value for source in reversed(sources) for name, value in source.items()}
            merges.append(Merge(key, Place.of(event.start_mark), self._end, is_flow, given, own))
        self.merges += merges
        return {name: value for merge in reversed(merges) for name, value in _taken(merge).items()} | data

    def _inside(self, opening: Any) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event
        if opening.flow_style:
            self._end = Place.of(event.end_mark)


def unshared(lines: list[str], key: Key, is_going: bool) -> list[str]:
    """The same data, written so that the key can be changed, or taken out, without any other."""
    while (changed := _one_unshared(lines, key, is_going)) is not None:
        lines = changed
    return lines


def without_idle_anchors(lines: list[str], before: Document) -> list[str]:
    """The reader takes an anchor that has no alias for the first word of a text."""
    for anchor in reversed(Document(lines).anchors.values()):
        if isinstance(anchor.value, str) and not anchor.aliases and before.anchors[anchor.name].aliases:
            lines = _without_anchor(lines, anchor)
    return lines


def _one_unshared(lines: list[str], key: Key, is_going: bool) -> list[str] | None:
    document = Document(lines)
    for anchor in document.anchors.values():
        if anchor.shares(key, is_going):
            return _handed_over(lines, anchor)
        for alias in anchor.aliases:
            if is_above(alias.key, key) and isinstance(anchor.value, dict) and alias.overridden is None:
                return replaced(lines, alias.start, alias.end, f"{{<<: *{anchor.name}}}")
    for merge in document.merges:
        inner = key[len(merge.key) :]
        # A key of the section's own hides a merged one, but cannot take it out, or change a part of it.
        given = map(key_of, merge.given if is_going else _taken(merge))
        if is_above(merge.key, key) and any(overlap(each, inner) and (is_going or each != inner) for each in given):
            for anchor in document.anchors.values():
                if anchor.aliases and merge.start < anchor.start < merge.end:
                    return _handed_over(lines, anchor)
            return replaced(lines, merge.start, merge.end, _spelled_out(merge))
    return None


def _handed_over(lines: list[str], anchor: Anchor) -> list[str]:
    """The first alias gets the value, and the anchor too if there are others."""
    first, *others = anchor.aliases
    mark = f"&{anchor.name} " if others else ""
    if first.is_in_flow or not (isinstance(anchor.value, str) and anchor.value.endswith("\n")):
        return _without_anchor(replaced(lines, first.start, first.end, mark + inline(anchor.value)), anchor)
    line = lines[first.start.line]
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    rows = "".join(f"\n{indent}{row}" for row in anchor.value.splitlines())
    block = f"{mark}|{line[first.end.column :]}{rows}"
    return _without_anchor(replaced(lines, first.start, Place(first.end.line, len(line)), block), anchor)


def _without_anchor(lines: list[str], anchor: Anchor) -> list[str]:
    number, line = anchor.start.line, lines[anchor.start.line]
    start = line.index(f"&{anchor.name}", anchor.start.column)
    rest = line[start + 1 + len(anchor.name) :].removeprefix(" ")
    return [*lines[:number], (line[:start] + rest).rstrip(), *lines[number + 1 :]]


def _taken(merge: Merge) -> dict[str, Any]:
    return {label: value for label, value in merge.given.items() if key_of(label) not in merge.overridden}


def _spelled_out(merge: Merge) -> str:
    if not (taken := _taken(merge)):
        return "<<: {}"
    if merge.is_in_flow:
        return inline(taken)[1:-1]
    return "\n".join(yaml_lines(taken, " " * merge.start.column)).lstrip()
