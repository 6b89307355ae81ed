"""YAML text to a tree of texts. It is built from the parser's events, so no tag is ever acted on."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from sim.config.errors import ConfigError, Invalid, Where, quoted
from sim.config.limits import MAX_DEPTH
from sim.config.reading.decoding import tidy
from sim.config.reading.syntax import explain
from sim.config.reading.tree import Budget, Items, Node, Pairs, Text, too_deep
from sim.config.spelling import normalise, unquoted

LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_HARMLESS_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_JSON_ESCAPE = re.compile(r"\\\\|\\u(d[89ab]\w\w)\\u(d[c-f]\w\w)", re.IGNORECASE)


def parse_file(text: str, source: str) -> Node:
    return _parse(text, source, numbered=True)


def parse_value(text: Text) -> Node:
    """A list or mapping that was given as text, as on the command line."""
    try:
        return _parse(text.text, text.where.source, numbered=False)
    except ConfigError as error:
        raise Invalid(error.problems[0].cause, error.problems[0].mend) from None


def _parse(text: str, source: str, *, numbered: bool) -> Node:
    text = tidy(text, source)
    if text.lstrip().startswith("{"):
        text = _JSON_ESCAPE.sub(_join_surrogates, text)
    lines = text.split("\n")
    try:
        return _Composer(yaml.parse(text, Loader=LOADER), lines, source, numbered).document()
    except yaml.YAMLError as error:
        # A comment among the rows below a | upsets YAML unless it is indented just like them.
        uncommented = ["" if line.lstrip().startswith("#") else line for line in lines]
        if uncommented != lines:
            return _parse("\n".join(uncommented), source, numbered=numbered)
        raise ConfigError.of(explain(error, lines, source)) from None
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(source))) from None


def _join_surrogates(escape: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, which YAML refuses."""
    try:
        return bytes.fromhex(escape[1] + escape[2]).decode("utf-16-be") if escape[1] else escape[0]
    except ValueError:
        return escape[0]


class _Anchored(NamedTuple):
    node: Node
    values: int
    characters: int
    height: int


class _Composer:
    def __init__(self, events: Iterator[Any], lines: list[str], source: str, numbered: bool) -> None:
        self.events, self.lines, self.where, self.numbered = events, lines, Where(source), numbered
        self.anchors: dict[str, _Anchored] = {}
        self.budget = Budget()
        self.deepest = 0

    def document(self) -> Node:
        found: Node | None = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, 1)
                if isinstance(node, Text) and not node.text:
                    continue
                if found:
                    cause = "a second document begins after a line of ---."
                    raise Invalid(cause, "Delete that line, or give each config its own file.", node.where.line)
                found = node
        return found or Pairs([], self.where)

    def node(self, event: Any, depth: int) -> Node:
        where = Where(self.where.source, event.start_mark.line + 1) if self.numbered else self.where
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), depth, where)
        if event.tag and event.tag not in _HARMLESS_TAGS:
            cause = f"{quoted(event.tag.replace('tag:yaml.org,2002:', '!!'))} is a YAML tag, but a config is only data."
            raise Invalid(cause, "Remove the tag, or put text that begins with ! in quotes.", where.line)
        values, characters, deepest = self.budget.values, self.budget.characters, self.deepest
        self.deepest = depth - 1
        self.budget.spend(1, len(getattr(event, "value", "")), where.line)
        node = self.text(event, where) if isinstance(event, yaml.ScalarEvent) else self.collection(event, depth, where)
        if event.anchor:
            if isinstance(node, Text) and not event.style:
                node.anchor = f"&{event.anchor}"
            size = self.budget.values - values, self.budget.characters - characters
            self.anchors[event.anchor] = _Anchored(node, *size, self.deepest - depth)
        self.deepest = max(self.deepest, deepest)
        return node

    def reach(self, depth: int, where: Where) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise too_deep(where.line)

    def alias(self, name: str, depth: int, where: Where) -> Node:
        if name not in self.anchors:
            cause = f"{quoted('*' + name)} is an alias, but no finished value above is marked &{name[:60]}."
            raise Invalid(cause, "Put text that begins with * in quotes.", where.line)
        anchored = self.anchors[name]
        self.budget.spend(anchored.values, anchored.characters, where.line)
        self.reach(depth + anchored.height, where)
        if isinstance(anchored.node, Text):
            anchored.node.anchor = ""
        return anchored.node

    def collection(self, start: Any, depth: int, where: Where) -> Node:
        self.reach(depth, where)
        children = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            children.append(self.node(event, depth + 1))
        if isinstance(start, yaml.SequenceStartEvent):
            return Items(children, where, inline=bool(start.flow_style))
        match children:
            case [Text(text=rest, folded=False), Text(text="")] if self.following(start.start_mark, 1) == "?":
                return Text(f"? {rest}", where)  # a face's row, which YAML takes for a key
        return Pairs(_merged(list(zip(children[::2], children[1::2], strict=True))), where)

    def text(self, event: Any, where: Where) -> Text:
        start, end, style, value = event.start_mark, event.end_mark, event.style, event.value
        if style == "|":
            return Text(value, where, block=True)
        folded = False
        if end.line > start.line:
            typed = self.lines[start.line + (style == ">") : end.line + (style != ">" or end.column > 0)]
            kept = _filled(value.split("\n"))
            # Quoted text that still has line breaks was wrapped by a program, which wrote the real ones out.
            folded = kept < _filled(typed) and not (style in ("'", '"') and "\n" in value)
        if style:
            return Text(value, where, folded=folded)
        cut = bool(re.fullmatch(r" #[^\s#]", self.following(end, 3)))
        return Text(unquoted(value), where, folded=folded, cut=cut)

    def following(self, mark: Any, length: int) -> str:
        line: str = self.lines[mark.line] if mark.line < len(self.lines) else ""
        return line[mark.column : mark.column + length]


def _filled(lines: list[str]) -> int:
    return sum(1 for line in lines if line.strip())


def _merged(pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """Resolve `<<: *alias`. A mapping's own keys win, then those of the earlier alias."""
    merges = [value for key, value in pairs if _label(key) == "<<"]
    result = [(key, value) for key, value in pairs if _label(key) != "<<"]
    taken = {_label(key) for key, _ in result} if merges else set()
    for merge in merges:
        for source in merge.items if isinstance(merge, Items) else [merge]:
            if not isinstance(source, Pairs):
                raise Invalid("<< merges a mapping, and this is none.", "Write the keys out.", source.where.line)
            result += [(key, value) for key, value in source.pairs if _label(key) not in taken]
            taken.update(_label(key) for key, _ in source.pairs)
    return result


def _label(key: Node) -> str | None:
    return normalise(key.text) if isinstance(key, Text) else None
