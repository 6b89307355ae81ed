"""YAML's syntax errors, retold for someone who has never met YAML."""

import re

import yaml

from sim.config.errors import Problem, Where, quoted
from sim.config.reading.tree import too_deep

_QUOTE_IT = "Put the whole value between single quotes."
_NO_SPACE = r"^\s*[\w. -]+:[^\s/\\]"
_HINTS = (
    (r"^(<{7}|={7}|>{7})", "This marks a merge conflict. Keep one version and delete the marks."),
    (r"^\s*```", "Delete the lines of backticks; they came along with the copied text."),
    (r"^\s*(//|;)", "A comment begins with #."),
    (_NO_SPACE, "Put a space after the colon."),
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


def explain(error: yaml.YAMLError, lines: list[str], source: str) -> Problem:
    marks = [getattr(error, name, None) for name in ("problem_mark", "context_mark")]
    found, begun = (min(mark.line, len(lines) - 1) if mark else None for mark in marks)
    found = found or 0
    context = str(getattr(error, "context", None) or "")

    if "nesting" in str(
        getattr(error, "problem", "")
    ):  # libyaml has its own limit, which one long line reaches before ours is checked
        return too_deep(found + 1).at(Where(source))

    def problem(index: int, mend: str) -> Problem:
        cause = f"{quoted(lines[index].strip())} cannot be read as YAML."
        return Problem(Where(source, index + 1), "", cause, mend)

    # YAML notices most slips a line late, so the line before is a suspect too.
    before = next((index for index in reversed(range(found)) if lines[index].strip()[:1] not in ("", "#")), found)
    unfinished = begun is not None and any(word in context for word in ("flow", "quoted", "simple key"))
    suspects = [begun] if unfinished and begun is not None else [found, before]
    for index in suspects:
        for pattern, mend in _HINTS:
            if re.search(pattern, lines[index][:300]):
                return problem(index, mend)
    if "flow" in context:
        return problem(suspects[0], "Close each [ and {, and put one comma between entries.")
    if "quoted" in context:
        return problem(suspects[0], "Close the quote that opens here.")
    return problem(suspects[0], _IN_GENERAL)
