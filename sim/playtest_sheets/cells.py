"""One cell's text to its value. What could be read in two ways raises Invalid."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Literal

from sim.config import SEATS, normalise, suggest
from sim.config.errors import Invalid, quoted
from sim.config.reading.numbers import read_number, read_whole
from sim.config.spelling import nearest, visible
from sim.playtest_sheets.headings import letters

Clock = Literal["m:ss", "h:mm", "unknown"]  # what a time such as 1:05 means in a column

PERSON = "human"  # in place of a bot's name
MOST_MINUTES = 600
REASONS = {
    "captures": ("capture", "captured", "by captures", "on captures"),
    "wipeout": ("wiped out",),
    "both": (),
    "turn_limit": ("limit",),
    "rule": ("house rule",),
    "quiet": ("quiet turns",),
}
_RESULTS = {"first": ("first player", "1st"), "second": ("second player", "2nd"), "draw": ("drawn", "tie", "tied")}
_SEAT_NUMBERS = {
    letters(f"{word}{number}"): seat for number, seat in enumerate(SEATS, 1) for word in ("", "p", "player")
}
_UNFINISHED = ("unfinished", "abandoned", "aborted", "notfinished")
_BLANKS = re.compile(r"[-?.\u2010-\u2015\u2212]*|#?n/?a|n\.a\.|nan|null|none|unknown|\\n", re.I)
_TIME = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?(?: ?[ap]m)?")
_SPELLED_TIME = re.compile(
    r"(?:(?P<h>[\d.,]+) ?(?:h|hrs?|hours?) ?)?(?:(?P<m>[\d.,]+) ?(?:m|mins?\.?|minutes?|['\u2019\u2032]|$) ?)?"
    r"(?:(?P<s>\d{1,4}) ?(?:s|secs?|seconds?|[\"\u201d]|\u2032\u2032|$))?"
)
_LONGEST_HOURS = 3  # no game takes longer, so 4:30 is minutes and seconds


def tidy(cell: str) -> str:
    """Without stray spaces, and without the marks that keep a spreadsheet from taking text for a formula."""
    text = unicodedata.normalize("NFC", " ".join(visible(cell).split()))
    return re.sub(r"^'(?=[-=+@\d])", "", re.sub(r'^="(.*)"$', r"\1", text))


def is_blank(text: str) -> bool:
    return bool(_BLANKS.fullmatch(text))


def is_unfinished(text: str) -> bool:
    return letters(text) in _UNFINISHED


def result_word(text: str) -> str | None:
    return _chosen(text, _RESULTS)


def read_winner(text: str, first: str | None, second: str | None) -> str:
    players = {seat: name for seat, name in zip(SEATS, (first, second), strict=True) if name}
    named = [seat for seat, name in players.items() if normalise(name) == normalise(text)]
    word = result_word(text)
    if len(named) > 1:
        raise Invalid(f"both players are called {quoted(text)}.", "Write first or second.")
    if word and named and named != [word]:
        raise Invalid(f"{quoted(text)} is both a result and the {named[0]} player's name.", "Rename that player.")
    if named or word:
        return word or named[0]
    if (seat := _SEAT_NUMBERS.get(re.sub(r"_|[.,]0$", "", normalise(text)))) and not any(
        name[-1].isdigit() for name in players.values()
    ):
        return seat
    if close := nearest(text, [*players.values(), *_RESULTS]):
        raise Invalid(f"{quoted(text)} is no seat and no player of this game.", f"Did you mean {quoted(close)}?")
    names = f"the name of a player ({' or '.join(map(quoted, players.values()))})"
    mend = f"Write first, second, draw or {names if players else 'a name from columns headed first and second'}."
    raise Invalid(f"{quoted(text)} is no seat and no player of this game.", mend)


def read_reason(text: str) -> str:
    if reason := _chosen(text, REASONS):
        return reason
    raise Invalid(f"{quoted(text)} is no way for a game to end.", f"{suggest(text, REASONS)} Or leave it blank.")


def read_count(text: str, low: int, high: int) -> int:
    bare = re.sub(r" ?(turns?|captures?)$", "", _plain(text))
    return read_whole(re.sub(r",(0{1,2})$", r".\1", bare), low, high)


def clock_of(heading: str, texts: Iterable[str]) -> Clock:
    """By the heading if it says, and else by whether any of the column's times would be too long in hours."""
    if re.search(r"(?<![:hm])m+:s", heading, re.I):
        return "m:ss"
    if re.search(r"h:m", heading, re.I):
        return "h:mm"
    times = filter(None, (_TIME.fullmatch(_plain(text)) for text in texts))
    return "m:ss" if any(int(time[1]) > _LONGEST_HOURS for time in times) else "unknown"


def read_minutes(text: str, clock: Clock) -> float:
    plain = _plain(text)
    if time := _TIME.fullmatch(plain):
        value = _clock_minutes(text, time, clock)
    elif spelled := _SPELLED_TIME.fullmatch(plain):
        hours, minutes, seconds = (_decimal(spelled[unit] or "0") for unit in "hms")
        value = 60 * hours + minutes + seconds / 60
    elif re.fullmatch(r"\d[.,]\d+e[-+]?\d+", plain):
        value = _decimal(plain)
    elif re.match(r"\d+[-/.]\d+[-/.]\d+|\d+[-/ ][a-z]{3}$", plain):
        raise Invalid(f"{quoted(text)} is a date; a spreadsheet may have made it from a number.", "Type it again.")
    else:
        raise Invalid(f"{quoted(text)} is no number of minutes.", "Write it as 12, 12.5 or 12:30.")
    if not 0 < value <= MOST_MINUTES:
        raise Invalid(f"{quoted(text)} is no game's length.", f"Write minutes, above 0 and up to {MOST_MINUTES}.")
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
    heading = ", or head the column minutes (h:mm) or minutes (m:ss)" * (clock == "unknown" and one > 0)
    raise Invalid(
        f"{quoted(text)} is ambiguous: it may mean {as_minutes:.3g} minutes or {as_hours:.4g}.",
        f"Write the minutes as a number{heading}.",
    )


def _decimal(text: str) -> float:
    return read_number(text.replace(",", "."), 0, MOST_MINUTES)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _chosen(text: str, words: dict[str, tuple[str, ...]]) -> str | None:
    typed = letters(text)
    return next((word for word, others in words.items() if typed in _spellings(word, others)), None)


@cache
def _spellings(word: str, others: tuple[str, ...]) -> set[str]:
    return set(map(letters, (word, *others)))
