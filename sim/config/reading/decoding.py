"""A file's bytes to clean text, however an editor saved them."""

import codecs
import re

from sim.config.errors import ConfigError, Invalid, Problem, Where

_SAVE_AS_TEXT = "Save it as plain text in UTF-8 (Notepad: Save As, Encoding; TextEdit: Format, Make Plain Text)."
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # ahead of UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"{\\rtf": "a rich text (RTF) document",
    b"PK\x03\x04": "a Word, Excel, Pages or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF": "a PDF",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<?xml": "an XML document",
}
_WIDE_SPACES = "\u00a0\u2000-\u200a\u202f\u205f"
_LINE_BREAK = re.compile(r"\r+\n|[\r\x85\u2028\u2029]")
_LINE_START = re.compile(rf"^[ \t{_WIDE_SPACES}\u3000\u200b\u2060\ufeff]*", re.MULTILINE)
_SPACE_AFTER_MARK = re.compile(rf"^([^:\n]*:| *-)[\t{_WIDE_SPACES}]+", re.MULTILINE)
_SPACE_BEFORE_COMMENT = re.compile(rf"^([^\"'\n]*)[{_WIDE_SPACES}]#", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MOST_LINES_NAMED = 10


def decode(data: bytes) -> str:
    opening = data[:200].lstrip().lower()
    for signature, format_name in _OTHER_FORMATS.items():
        if opening.startswith(signature.lower()):
            raise Invalid(f"this is {format_name}, not plain text.", _SAVE_AS_TEXT)
    encoding = encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Invalid(
            f"the file is not valid {encoding.upper()}; it may be in a legacy encoding such as ANSI (Windows-1252).",
            _SAVE_AS_TEXT,
            data.count(b"\n", 0, error.start) + 1,
        ) from None


def encoding_of(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero in every other byte.
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def tidy(text: str, source: str) -> str:
    """Make the text mean what it looks like on screen, keeping its line numbers."""
    text = _LINE_BREAK.sub("\n", re.sub(r"\r{3,}", "\n\n\n", text)).rstrip("\x1a")  # DOS ends files with Ctrl-Z
    text = _LINE_START.sub(lambda start: _plain_indent(start[0]), text)
    text = _SPACE_BEFORE_COMMENT.sub(r"\1 #", _SPACE_AFTER_MARK.sub(r"\1 ", text))
    problems = []
    if control := _CONTROL.search(text):
        where = Where(source, text.count("\n", 0, control.start()) + 1)
        cause = f"there is an invisible control character (U+{ord(control[0]):04X})."
        problems.append(Problem(where, "", cause, f"Retype the line. {_SAVE_AS_TEXT}"))

    is_json = text.lstrip().startswith("{")
    lines, tabbed = [line.rstrip() for line in text.split("\n")], []
    for index, line in enumerate(lines):
        content = line.lstrip(" \t")
        if "\t" in line[: -len(content)]:
            lines[index] = line.expandtabs(8) if content.startswith("#") else " " + content
            if not is_json and not content.startswith("#"):
                tabbed.append(index + 1)
    if tabbed:
        problems.append(_tab_problem(source, tabbed))
    if problems:
        raise ConfigError.of(*problems)
    return "\n".join(lines)


def _plain_indent(indent: str) -> str:
    if indent.isascii():
        return indent
    return re.sub(r"[^\t]", " ", re.sub("[\u200b\u2060\ufeff]", "", indent).replace("\u3000", "  "))


def _tab_problem(source: str, lines: list[int]) -> Problem:
    others = ", ".join(map(str, lines[1:_MOST_LINES_NAMED])) + (" and more" if len(lines) > _MOST_LINES_NAMED else "")
    cause = f"the line is indented with a tab{f' (also line {others})' if others else ''}, which has no fixed width."
    return Problem(Where(source, lines[0]), "", cause, "Indent with two spaces a level.")
