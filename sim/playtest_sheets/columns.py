"""Which column a heading names, and what a cell of it means. What could be read in two ways raises Invalid."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Literal

from sim.config import SEATS, normalise, suggest
from sim.config.errors import Invalid, quoted
from sim.config.reading.numbers import read_number, read_whole
from sim.config.spelling import nearest, visible
from sim.playtest_sheets.entries import Entry

# What a column's times are: 1:05 may be minutes or hours, and a spreadsheet's bare 0.01 is a share of a day.
Clock = Literal["m:ss", "h:mm", "days", "unknown"]

COLUMNS = [field.name for field in fields(Entry)[1:]]
PERSON = "human"  # in place of a bot's name
LEAST_MINUTES, MOST_MINUTES = 0.1, 600
REASONS = {
    "captures": ("capture", "captured", "by captures", "on captures"),
    "wipeout": ("wiped out",),
    "both": (),
    "turn_limit": ("limit",),
    "rule": ("house rule",),
    "quiet": ("quiet turns",),
}
_HEADINGS = {
    **dict.fromkeys(COLUMNS, ()),
    "winner": ("won by", "who won"),
    "game": ("game number", "game no"),
    "first": ("first player", "1st", "1st player", "who went first", "starting player", "start player"),
    "second": ("second player", "2nd", "2nd player", "who went second"),
    "turns": ("number of turns", "total turns", "how many turns"),
    "minutes": ("min", "mins", "duration min", "duration minutes", "time min", "time minutes", "length minutes"),
    "first_captures": ("captures first", "1st captures", "first player captures"),
    "second_captures": ("captures second", "2nd captures", "second player captures"),
    "layout": ("deal",),
}
# These name a column only where no heading above does.
_LOOSE_HEADINGS = {"winner": ("result", "outcome"), "first": ("player 1", "p1"), "second": ("player 2", "p2")}
# What may follow a heading in brackets. Anything else, as in `turns (each)`, may change its meaning.
_ASIDE = re.compile(r"[(\[](optional|required|name|total|both players|min|mins|minutes|[hms:]{3,8})[)\]]", re.I)
_BRACKETS = re.compile(r"[(\[](.*)[)\]]\s*$", re.S)

_RESULTS = {"first": ("first player", "1st"), "second": ("second player", "2nd"), "draw": ("drawn", "tie", "tied")}
_SCORES = {"1_0": "first", "0_1": "second", **{f"{half}_{half}": "draw" for half in ("1\u20442", "1/2", "0.5", "0,5")}}
_SEAT_NUMBER = re.compile(r"(?:p|player)?_?([12])(?:[.,]0)?")
_BLANKS = re.compile(r"[-?.\u2010-\u2015\u2212]*|#?n/?a|#nv|n\.a\.|nan|null|none|unknown|\\n", re.I)
_TIME = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?(?: ?[ap]m)?")
_DECIMAL = re.compile(r"\d*[.,]?\d+(e[-+]?\d{1,2})?")
_SPELLED_TIME = re.compile(
    r"(?:(?P<h>[\d.,]+) ?(?:h|hrs?|hours?) ?)?(?:(?P<m>[\d.,]+) ?(?:m|mins?\.?|minutes?|['\u2019\u2032]|$) ?)?"
    r"(?:(?P<s>\d{1,4}) ?(?:s|secs?|seconds?|[\"\u201d]|\u2032\u2032|$))?"
)
_LONGEST_HOURS = 3  # no game takes longer, so 4:30 is minutes and seconds
_MINUTES_A_DAY = 24 * 60


def letters(text: str) -> str:
    """The form in which headings and set words are compared."""
    return "".join(filter(str.isalnum, normalise(text)))


def _by_spelling(words: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {letters(spelling): word for word, others in words.items() for spelling in (word, *others)}


_COLUMN, _LOOSE_COLUMN = _by_spelling(_HEADINGS), _by_spelling(_LOOSE_HEADINGS)
_RESULT, _REASON = _by_spelling(_RESULTS), _by_spelling(REASONS)


@lru_cache(maxsize=4096)
def column_named(heading: str, loosely: bool = False) -> str | None:
    if len(heading) > 120:
        return None
    known, heading = _LOOSE_COLUMN if loosely else _COLUMN, tidy(heading)
    if known.get(letters(_BRACKETS.sub("", heading))) == "winner":
        return "winner"
    return known.get(letters(heading)) or known.get(letters(_ASIDE.sub("", heading)))


def tidy(cell: str) -> str:
    """Without stray spaces and line breaks, or the marks that keep a spreadsheet from taking text for a formula."""
    text = unicodedata.normalize("NFC", " ".join(visible(cell).replace("_x000D_", " ").split()))
    return re.sub(r"^'(?=[-=+@\d])", "", re.sub(r'^="(.*)"$', r"\1", text))


def is_blank(text: str) -> bool:
    return bool(_BLANKS.fullmatch(text))


def is_unfinished(text: str) -> bool:
    return letters(text) in ("unfinished", "abandoned", "aborted", "notfinished")


def result_word(text: str) -> str | None:
    """The seat or the draw that a word or a score as in chess stands for."""
    if "?" in text:
        return None
    return _RESULT.get(letters(text)) or _SCORES.get(normalise(text.replace(":", "-")))


def seat_number(text: str) -> str | None:
    number = _SEAT_NUMBER.fullmatch(normalise(text))
    return SEATS[int(number[1]) - 1] if number else None


def legend_of(heading: str) -> dict[str, str]:
    """What `winner (1=Pink, 2=Orange)` says its cells stand for."""
    aside = _BRACKETS.search(heading)
    _, *parts = re.split(r"([^\s=,;/]+) ?= ?", aside[1] if aside else "")
    return {normalise(code): meaning.strip(" ,;/") for code, meaning in zip(parts[::2], parts[1::2], strict=True)}


def read_winner(text: str, first: str | None, second: str | None, numbers_are_seats: bool) -> str:
    players = {seat: name for seat, name in zip(SEATS, (first, second), strict=True) if name}
    named = [seat for seat, name in players.items() if normalise(name) == normalise(text)]
    word = result_word(text)
    if len(named) > 1:
        raise Invalid(f"both players are called {quoted(text)}.", "Write first or second.")
    if word and named and named != [word]:
        raise Invalid(f"{quoted(text)} is both a result and the {named[0]} player's name.", "Rename that player.")
    if named or word:
        return word or named[0]
    if numbers_are_seats and (seat := seat_number(text)) and not any(name[-1].isdigit() for name in players.values()):
        return seat
    if re.fullmatch(r"[-+\u2212]?\d([.,]\d)?", text) or seat_number(text):
        mend = "Write first, second or draw, or say it in the heading, as in: winner (1=first, -1=second, 0=draw)."
        raise Invalid(f"{quoted(text)} may stand for a seat, a person or a tick.", mend)
    if close := nearest(text, [*players.values(), *_RESULTS]):
        raise Invalid(f"{quoted(text)} is no seat and no player of this game.", f"Did you mean {quoted(close)}?")
    names = f"the name of a player ({' or '.join(map(quoted, players.values()))})"
    mend = f"Write first, second, draw or {names if players else 'a name from columns headed first and second'}."
    raise Invalid(f"{quoted(text)} is no seat and no player of this game.", mend)


def read_reason(text: str) -> str:
    if reason := _REASON.get(letters(text)):
        return reason
    raise Invalid(f"{quoted(text)} is no way for a game to end.", f"{suggest(text, REASONS)} Or leave it blank.")


def read_count(text: str, low: int, high: int) -> int:
    bare = re.sub(r" ?(turns?|captures?)$", "", _plain(text))
    return read_whole(re.sub(r",(0{1,2})$", r".\1", bare), low, high)


def clock_of(heading: str, texts: Iterable[str]) -> Clock:
    """By the heading if it says, and else by the only reading that makes all the times lengths of games."""
    plain = [*map(_plain, texts)]
    numbers = [float(text.replace(",", ".")) for text in plain if _DECIMAL.fullmatch(text)]
    if any(0 < number < LEAST_MINUTES for number in numbers) and max(numbers) * _MINUTES_A_DAY <= MOST_MINUTES:
        return "days"
    if re.search(r"(?<![:hm])m+:s", heading, re.I):
        return "m:ss"
    if re.search(r"h:m", heading, re.I):
        return "h:mm"
    leading = [int(time[1]) for time in map(_TIME.fullmatch, plain) if time and time[0].strip("0:")]
    return "m:ss" if max(leading, default=0) > _LONGEST_HOURS else "h:mm" if 0 in leading else "unknown"


def read_minutes(text: str, clock: Clock) -> float:
    plain = _plain(text)
    if time := _TIME.fullmatch(plain):
        value = _clock_minutes(text, time, clock)
    elif _DECIMAL.fullmatch(plain):
        value = round(_decimal(plain) * _MINUTES_A_DAY, 2) if clock == "days" else _decimal(plain)
    elif spelled := _SPELLED_TIME.fullmatch(plain):
        hours, minutes, seconds = (_decimal(spelled[unit] or "0") for unit in "hms")
        value = 60 * hours + minutes + seconds / 60
    elif re.match(r"\d+[-/.]\d+[-/.]\d+|\d+[-/ ][a-z]{3}$", plain):
        raise Invalid(f"{quoted(text)} is a date; a spreadsheet may have made it from a number.", "Type it again.")
    else:
        raise Invalid(f"{quoted(text)} is no number of minutes.", "Write it as 12, 12.5 or 12:30.")
    if not LEAST_MINUTES <= value <= MOST_MINUTES:
        raise Invalid(f"{quoted(text)} is no game's length.", f"Write minutes, from {LEAST_MINUTES} to {MOST_MINUTES}.")
    return value


def _clock_minutes(text: str, time: re.Match[str], clock: Clock) -> float:
    one, two, three = (int(part or 0) for part in time.groups())
    as_minutes, as_hours = one + two / 60, 60 * one + two + three / 60
    if text.lower().endswith("m"):
        raise Invalid(f"{quoted(text)} is a time of day.", "Write the game's length in minutes, as 12.5.")
    if clock == "h:mm" or three or (time[3] and (not one or clock == "unknown")):
        return as_hours
    # A spreadsheet saves a typed 25:30 as 25:30:00.
    if clock == "m:ss" and (one > _LONGEST_HOURS or (one and not time[3])):
        return as_minutes
    heading = ", or head the column minutes (h:mm) or minutes (m:ss)" * (clock == "unknown")
    raise Invalid(
        f"{quoted(text)} is ambiguous: it may mean {as_minutes:.3g} minutes or {as_hours:.4g}.",
        f"Write the minutes as a number{heading}.",
    )


def _decimal(text: str) -> float:
    return read_number(text.replace(",", "."), 0, MOST_MINUTES)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
