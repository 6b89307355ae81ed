"""YAML text to a tree of texts. It is built from the parser's events, so no tag is ever acted on."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from sim.config.errors import ConfigError, Invalid, Problem, Problems, Where, quoted
from sim.config.reading.decoding import SAVE_AS_TEXT
from sim.config.reading.tree import Budget, Items, Node, Pairs, Text, too_deep
from sim.config.spelling import normalise, unquoted

LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_HARMLESS_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_JSON_ESCAPE = re.compile(r"\\\\|\\u(d[89ab]\w\w)\\u(d[c-f]\w\w)", re.IGNORECASE)
_WIDE_SPACES = "\u00a0\u2000-\u200a\u202f\u205f"
_LINE_BREAK = re.compile(r"\r+\n|[\r\x85\u2028\u2029]")
_LINE_START = re.compile(rf"^[ \t{_WIDE_SPACES}\u3000\u200b\u2060\ufeff]*", re.MULTILINE)
_SPACE_AFTER_MARK = re.compile(rf"^([^:\n]*:| *-)[\t{_WIDE_SPACES}]+", re.MULTILINE)
_SPACE_BEFORE_COMMENT = re.compile(rf"^([^\"'\n]*)[{_WIDE_SPACES}]#", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_QUOTE_IT = "Put the whole value between single quotes."
_HINTS = (
    (r"^(<{7}|={7}|>{7})", "This marks a merge conflict. Keep one version and delete the marks."),
    (r"^\s*```", "Delete the lines of backticks; they came along with the copied text."),
    (r"^\s*(//|;)", "A comment begins with #."),
    (r"^\s*[\w. -]+:[^\s/\\]", "Put a space after the colon."),
    (r"^\s*[\w. -]+=", "Write 'key: value', with a colon and a space in place of the =."),
    (r"^\s*[\u2013\u2014\u2022]", "Begin each entry of a list with a plain hyphen and a space."),
    (r"(^|[:\[,-])\s*\?", "Put a face that begins with ? in quotes, or write its rows below a |."),
    (
        r"(^\s*-|[\[,])\s*>|:\s*>[ .?/^<>A-Za-z]*/",
        "Put a face that begins with > in quotes, or write its rows below a |.",
    ),
    (r":\s+[|>][+-]?\s*[^\s#+-]", "Begin the rows on the line below the |."),
    (r'".*\\', "Between double quotes a backslash is special. Use single quotes, or / in a path."),
    (r"^[^\[{#]*:\s[^\[{#]*:(\s|$)", f"Give each key its own line. If the second colon is text: {_QUOTE_IT.lower()}"),
    (r":\s+[@`%*&!-]", _QUOTE_IT),
    (r":\s+(\[.*\]|\{.*\}|'.*'|\".*\")\s*[^\s#,]", f"Nothing may follow the closing bracket or quote. {_QUOTE_IT}"),
)
_IN_GENERAL = (
    "Write 'key: value' on each line, and indent the keys of one section alike. "
    "The rows of a face or layout need a | after the key's colon, and equal indentation."
)
_UNCLOSED = {
    "flow": "Close each [ and {, and put one comma between entries.",
    "quoted": "Close the quote that opens here.",
}


def parse_value(text: Text) -> Node:
    """A list or mapping that was given as text, as on the command line."""
    try:
        return parse_file(text.text, text.where.source, numbered=False)
    except ConfigError as error:
        raise Invalid(error.problems[0].cause, error.problems[0].mend) from None


def parse_file(text: str, source: str, *, numbered: bool = True) -> Node:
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
            return parse_file("\n".join(uncommented), source, numbered=numbered)
        raise ConfigError.of(_explained(error, lines).at(Where(source))) from None
    except Invalid as invalid:
        raise ConfigError.of(invalid.at(Where(source))) from None


def tidy(text: str, source: str) -> str:
    """Make the text mean what it looks like on screen, keeping its line numbers."""
    text = _LINE_BREAK.sub("\n", re.sub(r"\r{3,}", "\n\n\n", text)).rstrip("\x1a")  # DOS ends files with Ctrl-Z
    text = _LINE_START.sub(_plain_indent, text)
    text = _SPACE_BEFORE_COMMENT.sub(r"\1 #", _SPACE_AFTER_MARK.sub(r"\1 ", text))
    problems, lines = Problems(), [line.rstrip() for line in text.split("\n")]
    if control := _CONTROL.search(text):
        where = Where(source, text.count("\n", 0, control.start()) + 1)
        cause = f"there is an invisible control character (U+{ord(control[0]):04X})."
        problems.add(Problem(where, "", cause, f"Retype the line. {SAVE_AS_TEXT}"))
    is_json = text.lstrip().startswith("{")
    for index, line in enumerate(lines):
        content = line.lstrip(" \t")
        if "\t" in line[: -len(content)]:
            lines[index] = line.expandtabs(8) if content.startswith("#") else " " + content
            if not is_json and not content.startswith("#"):
                cause = "the line is indented with a tab, which has no fixed width."
                problems.add(Problem(Where(source, index + 1), "", cause, "Indent with two spaces a level."))
    problems.raise_any()
    return "\n".join(lines)


def _plain_indent(start: re.Match[str]) -> str:
    return re.sub(r"[^\t]", " ", re.sub("[\u200b\u2060\ufeff]", "", start[0]).replace("\u3000", "  "))


def _explained(error: yaml.YAMLError, lines: list[str]) -> Invalid:
    """A syntax error, retold for someone who has never met YAML."""
    marks = [getattr(error, name, None) for name in ("problem_mark", "context_mark")]
    found, begun = (min(mark.line, len(lines) - 1) if mark else 0 for mark in marks)
    context = str(getattr(error, "context", ""))
    if "nesting" in str(getattr(error, "problem", "")):  # one long line reaches libyaml's limit before ours
        return too_deep(found + 1)
    # YAML notices most slips a line late, so the line before is a suspect too.
    before = next((index for index in reversed(range(found)) if lines[index].strip()[:1] not in ("", "#")), found)
    suspects = [begun] if re.search("flow|quoted|simple key", context) else [found, before]
    hints = ((index, mend) for index in suspects for pattern, mend in _HINTS if re.search(pattern, lines[index][:300]))
    general = next((mend for word, mend in _UNCLOSED.items() if word in context), _IN_GENERAL)
    index, mend = next(hints, (suspects[0], general))
    return Invalid(f"{quoted(lines[index].strip())} cannot be read as YAML.", mend, index + 1)


def _join_surrogates(escape: re.Match[str]) -> str:
    """JSON writes an emoji as two escapes, which YAML refuses."""
    try:
        return bytes.fromhex(escape[1] + escape[2]).decode("utf-16-be") if escape[1] else escape[0]
    except ValueError:
        return escape[0]


class _Composer:
    def __init__(self, events: Iterator[Any], lines: list[str], source: str, numbered: bool) -> None:
        self.events, self.lines, self.where, self.numbered = events, lines, Where(source), numbered
        self.anchors: dict[str, Node] = {}
        self.budget = Budget()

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
        self.budget.spend(getattr(event, "value", None), depth, where.line)
        node = self.text(event, where) if isinstance(event, yaml.ScalarEvent) else self.collection(event, depth, where)
        if event.anchor:
            self.anchors[event.anchor] = node
            if isinstance(node, Text) and not event.style:
                node.anchor = f"&{event.anchor}"
        return node

    def alias(self, name: str, depth: int, where: Where) -> Node:
        if not (node := self.anchors.get(name)):
            cause = f"{quoted('*' + name)} is an alias, but no finished value above is marked &{name[:60]}."
            raise Invalid(cause, "Put text that begins with * in quotes.", where.line)
        self.budget.spend_again(node, depth, where.line)
        if isinstance(node, Text):
            node.anchor = ""
        return node

    def collection(self, start: Any, depth: int, where: Where) -> Node:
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
