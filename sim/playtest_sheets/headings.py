"""Which column a heading names."""

import re
from dataclasses import fields
from functools import lru_cache

from sim.config.spelling import normalise
from sim.playtest_sheets.entries import Entry

COLUMNS = [field.name for field in fields(Entry)[1:]]
_OTHER_NAMES = {
    "winner": ("won by", "who won"),
    "game": ("game number", "game no"),
    "first": ("first player", "1st", "1st player"),
    "second": ("second player", "2nd", "2nd player"),
    "turns": ("number of turns", "total turns"),
    "minutes": ("min", "mins", "duration min", "duration minutes", "time min", "time minutes", "length minutes"),
    "first_captures": ("captures first", "1st captures", "first player captures"),
    "second_captures": ("captures second", "2nd captures", "second player captures"),
    "layout": ("deal",),
}
# What may follow a heading in brackets. Anything else, as in `turns (each)`, may change its meaning.
_ASIDE = re.compile(r"[(\[](optional|required|name|total|both players|min|mins|minutes|[hms:]{3,8})[)\]]", re.I)


def letters(text: str) -> str:
    """The form in which headings and set words are compared."""
    return "".join(filter(str.isalnum, normalise(text)))


_KNOWN = {letters(name): column for column in COLUMNS for name in (column, *_OTHER_NAMES.get(column, ()))}


@lru_cache(maxsize=4096)
def column_named(heading: str) -> str | None:
    if len(heading) > 80:
        return None
    if re.match(r"\s*winner\s*[(\[].*[)\]]\s*$", heading, re.I):
        return "winner"
    return _KNOWN.get(letters(heading)) or _KNOWN.get(letters(_ASIDE.sub("", heading)))


def column_letter(index: int) -> str:
    """As a spreadsheet names the column: A for 0."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
