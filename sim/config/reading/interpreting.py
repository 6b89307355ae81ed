"""A tree of texts, from a file, the flags or Python, read against the schema into a layer."""

import re
from collections.abc import Mapping, Sequence

from sim.config.errors import ConfigError, Invalid, Problem, Problems, Where, quoted, shorten
from sim.config.layer import NOWHERE, Layer
from sim.config.limits import MAX_NAMES
from sim.config.model import BUILTIN_KINDS, SEATS
from sim.config.reading.readers import is_null, is_off, unpacked
from sim.config.reading.tree import Items, Node, Pairs, Text, from_python
from sim.config.schema.catalogue import ANY_NAME, Key, Setting
from sim.config.schema.keys import descend, run_together
from sim.config.schema.paths import (
    CHILDREN,
    INVENTIONS,
    NAMED_SECTIONS,
    SETTINGS,
    is_boxed_space,
    is_invention,
    is_removable,
    pattern_of,
)
from sim.config.spelling import checked_name, normalise, unquoted, visible

_COUNT = ("house_rules", ANY_NAME, "if", "count")


def read_tree(tree: Node, problems: Problems) -> Layer:
    reader = _Reader(problems)
    reader.visit((), tree, tree.where)
    return reader.layer


def read_overrides(overrides: Mapping[str, object], problems: Problems) -> Layer:
    try:
        return read_tree(from_python(overrides, NOWHERE), problems)
    except Invalid as invalid:
        problems.add(invalid.at(NOWHERE, "overrides"))
        return Layer()


def read_sets(texts: Sequence[str], problems: Problems) -> Layer:
    pairs: list[tuple[Node, Node]] = []
    for text in texts:
        where = Where(f"--set {shorten(text)}")
        try:
            key, value = split_flag(text, "win.captures=4")
            pairs.append((Text(key, where), Text(unquoted(value), where)))
        except Invalid as invalid:
            problems.add(invalid.at(where))
    return read_tree(Pairs(pairs, Where("--set")), problems)


def split_flag(text: str, example: str) -> tuple[str, str]:
    key, equals, value = unquoted(text.strip()).partition("=")  # the Windows prompt passes single quotes on
    if not equals or not key.strip() or not value.strip():
        raise Invalid("a key, an = and a value are needed.", f"Write it as in {example}, in quotes if it has spaces.")
    return key.strip(), value.strip()


class _Reader:
    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.layer = Layer()

    def visit(self, key: Key, node: Node, where: Where) -> None:
        setting = SETTINGS.get(pattern_of(key))
        try:
            if setting is None or setting.per_seat:
                node = unpacked(node)
            if setting is None and _removes(key, node):
                self.layer.removed[key] = where
            elif setting is None or (setting.per_seat and isinstance(node, Pairs)):
                self.section(key, node)
            else:
                self.value(key, setting, node, where)
        except Invalid as invalid:
            self.layer.broken.add(key)
            self.problems.add(invalid.at(where, ".".join(key)))

    def section(self, parent: Key, node: Node) -> None:
        if isinstance(node, Text) and visible(node.text).lower() in ("", "null", "~"):
            return
        if not isinstance(node, Pairs):
            raise _not_a_section(parent, node)
        if not node.pairs and parent[:1] == ("house_rules",) and len(parent) > 3:
            raise Invalid("the condition is empty.", f"Give it some of: {', '.join(CHILDREN[pattern_of(parent)])}.")
        seen: dict[Key, Where] = {}
        previous: Node | None = None
        for label, value in node.pairs:
            try:
                if not isinstance(label, Text):
                    raise Invalid("a list or mapping stands where a key belongs.", "Remove the extra brackets.")
                _refuse_stray_text(label, value, previous)
                key = descend(parent, label.text)
                if not (is_invention(key) and _removes(key, value)):
                    self.remember_name(parent, key, label)
                if key in seen:
                    self.problems.add(_twice(key, seen[key], label.where).at(label.where, ".".join(key)))
                seen.setdefault(key, label.where)
                self.visit(key, value, label.where)
            except Invalid as invalid:
                typed = (label.text,) if isinstance(label, Text) else ()
                self.problems.add(invalid.at(label.where, ".".join((*parent, *typed))))
                if is_invention(parent) or pattern_of(parent)[:4] == _COUNT:
                    self.layer.broken.add(parent)  # it may be the very key that would be missed
            previous = value

    def remember_name(self, parent: Key, key: Key, label: Text) -> None:
        for length, part in enumerate(label.text.split("."), len(parent)):
            if (kind := NAMED_SECTIONS.get(key[:length])) and not is_boxed_space(key):
                named = key[: length + 1]
                try:
                    self.layer.spellings.setdefault(named, _spelling(named, part, kind))
                except Invalid:
                    self.layer.broken.add(named)
                    raise
                if len(self.layer.spellings) > MAX_NAMES:
                    cause = f"the tiles, tokens and other named things are past the limit of {MAX_NAMES:,} names."
                    raise ConfigError.of(Problem(label.where, ".".join(named), cause, "Define fewer."))
                if named[0] in (*INVENTIONS, "bots"):
                    self.layer.origins.setdefault(named, label.where)

    def value(self, key: Key, setting: Setting, node: Node, where: Where) -> None:
        leaves = [(*key, seat) for seat in SEATS] if setting.per_seat else [key]
        earlier = [self.layer.origins[leaf] for leaf in leaves if leaf in self.layer.origins]
        self.layer.origins.update(dict.fromkeys(leaves, where))
        if earlier:
            self.problems.add(_twice(key, earlier[0], where).at(where, ".".join(key)))
        values = setting.read.for_seats(node) if setting.per_seat else [setting.read(node)]
        self.layer.values.update(zip(leaves, values, strict=True))


def _spelling(key: Key, typed: str, kind: str) -> str:
    if key[:-1] in (("tokens",), ("board", "turns")):
        return visible(typed)  # it only refers to a name, and may spell it loosely
    if kind == "space" and key[-1] in BUILTIN_KINDS:
        mend = f"Give yours another name, or add to this one by a house rule with 'if: {{on: {key[-1]}}}'."
        raise Invalid(f"{quoted(typed)} is a built-in kind of space and cannot be redefined.", mend)
    return checked_name("_".join(typed.split()) if is_invention(key) else typed, kind)


def _removes(key: Key, node: Node) -> bool:
    """null, or off, takes away inherited spaces, house rules or conditions. So does `if: {}`, which says "always"."""
    if key[:1] == ("house_rules",) and key[2:] == ("if",) and isinstance(node, Pairs):
        return not node.pairs
    return (is_null(node) or is_off(node)) and is_removable(key)


def _twice(key: Key, first: Where, second: Where) -> Invalid:
    places = f"on line {first.line} and on line {second.line}" if first.line else f"also in {first}"
    mend = "Keep one." if pattern_of(key) in SETTINGS else "Move its keys under one of them."
    return Invalid(f"the key is given twice{f', {places}' if first.source else ''}.", mend)


def _refuse_stray_text(label: Text, value: Node, previous: Node | None) -> None:
    """Between braces, `10,000` and `a:1` each give a key without a value."""
    if not isinstance(value, Text) or value.text:
        return
    if mistake := run_together(label.text):
        raise mistake
    if isinstance(previous, Text) and re.fullmatch(r"\d+,\d+", typed := f"{previous.text},{label.text}"):
        cause = f"{quoted(typed)} is ambiguous: between braces a comma ends the value."
        raise Invalid(cause, "Write thousands with digits only, and a fraction with a point.")


def _not_a_section(key: Key, node: Text | Items) -> Invalid:
    if isinstance(node, Text) and (mistake := run_together(node.text)):
        return Invalid(mistake.cause, mistake.mend, node.where.line)
    found = quoted(node.text) if isinstance(node, Text) else "a list"
    cause = f"keys with values belong here, not {found}."
    if key == ("bots",):
        return Invalid(cause, "This section defines bots. To choose who plays, set run.bots.")
    if isinstance(node, Text) and key[:1] == ("bots",) and len(key) == 2:
        return Invalid(cause, f"Write {{kind: {shorten(normalise(node.text))}}}, or check the indentation.")
    if len(key) == 1 and key[0] in INVENTIONS:
        return Invalid(cause, "Write each one's name and a colon, with no dash in front, and indent its keys below.")
    children = CHILDREN[pattern_of(key)]
    keys = "" if ANY_NAME in children else f" The keys are: {', '.join(children)}."
    if isinstance(node, Items) and node.inline:
        return Invalid(cause, f"Write 'key: value' between braces, {{ }}, in place of the square brackets.{keys}")
    return Invalid(cause, f"Write one 'key: value' to a line, with no dash in front.{keys}")
