"""Matching names as people type them, and what a name may hold."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from sim.config.errors import Invalid, quoted
from sim.config.limits import MAX_NAME_LENGTH

_GAPS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_QUOTE_PAIRS = {'""', "''", "\u201c\u201d", "\u2018\u2019", "\u201e\u201c", "\u201d\u201d", "\u00ab\u00bb"}
_MOST_LISTED = 20


def visible(text: str) -> str:
    """Drop outer blanks, and the characters without width that come along from web pages."""
    return _INVISIBLE.sub("", text).strip()


def unquoted(text: str) -> str:
    """Drop one pair of quotes, straight or curly, if it wraps the whole text."""
    if len(text) >= 2 and text[0] + text[-1] in _QUOTE_PAIRS and text[-1] not in text[1:-1]:
        return text[1:-1]
    return text


def normalise(name: str) -> str:
    """The form in which names are compared: `Once Per-Player` is `once_per_player`."""
    return _GAPS.sub("_", unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible(name)).casefold()))


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    spellings = {normalise(each): each for each in known}
    close = difflib.get_close_matches(normalise(name[:100]), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them when none is near."""
    names = list(known)
    if close := nearest(name, names):
        return f"Did you mean '{close}'?"
    if not names:
        return "None is defined."
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"Choose from: {', '.join(names[:_MOST_LISTED])}{more}."


def checked_name(text: str, kind: str) -> str:
    """The name of a tile, token or bot, which must fit into layouts, actions, dotted keys and flags."""
    name = unicodedata.normalize("NFC", visible(text))
    if len(name) > MAX_NAME_LENGTH:
        raise Invalid(f"a {kind}'s name is limited to {MAX_NAME_LENGTH} characters.", "Shorten it.")
    if not name or "." in normalise(name) or name[0] in "-+'" or not all(map(_fits_in_name, name)):
        raise Invalid(
            f"{quoted(name)} cannot be a {kind}'s name.",
            "Begin with a letter or digit, and use letters, digits, - and _ with no spaces, as in deep_sea.",
        )
    return name


def _fits_in_name(char: str) -> bool:
    return char.isalnum() or char in "_-+'" or unicodedata.category(char) in ("Mn", "Mc", "So")


def checked_text(text: str, *, several_lines: bool) -> str:
    """A config's name or description: anything that can be printed."""
    text = text.rstrip("\n")
    allowed = "\n\t" if several_lines else ""
    for char in sorted(set(text) - set(allowed)):
        if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in "\ufffe\uffff":
            raise Invalid(
                f"the text holds a line break or control character (U+{ord(char):04X}).",
                "Remove it. Between double quotes a backslash starts such a character; single quotes keep it as typed.",
            )
    return text
