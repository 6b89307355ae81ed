"""Rows that the rules of their variant do not allow."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sim.config import SEATS, Config, ConfigError, check_deal, layout_text, normalise, parse_layout
from sim.config.ceilings import ceilings
from sim.config.errors import quoted
from sim.config.model import Placed
from sim.config.possibilities import Possibilities
from sim.playtest_sheets.entries import Entry, Remark

_AS_WRITTEN = "It is counted as written."
_ODD_PACE = 5  # times the usual, or as many times less
_CAPTURES = ("first_captures", "second_captures")


def checked(entries: Sequence[Entry], config: Config) -> tuple[list[Entry], list[Remark]]:
    """The games without the cells that contradict their winner or their rules, and a remark on each contradiction."""
    possible, most, kept, remarks = Possibilities(config), ceilings(config), [], []
    for entry in entries:
        found = [*_past_ceilings(entry, config, most), *_in_captures(entry, possible), *_in_reason(entry, possible)]
        layout = _deal(entry.layout, config) if entry.layout else None
        if entry.layout and not layout:
            found.append(("layout", f"{quoted(entry.layout)} is no deal of {config.name}, written as in games.csv"))
        entry = replace(entry, layout=layout)
        for subject, text in found:
            columns = _CAPTURES if subject == "captures" else (subject,)
            entry = replace(entry, **dict.fromkeys(columns))  # type: ignore[arg-type]
            text = f"{text}. The game counts, without its {subject}."
            remarks.append(Remark(entry.place, " and ".join(columns), text))
        kept.append(entry)
    return kept, remarks


def _past_ceilings(entry: Entry, config: Config, most: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    captures = max(entry.first_captures or 0, entry.second_captures or 0)
    for subject, count in (("turns", entry.turns or 0), ("captures", captures)):
        if count > most.get(subject, count):
            yield subject, f"{config.name} cannot give {count} {subject}: the most is {most[subject]}"


def _reached(entry: Entry, possible: Possibilities) -> dict[str, bool]:
    """For each seat whose captures are known, whether they win."""
    counts = enumerate((entry.first_captures, entry.second_captures))
    return {SEATS[seat]: possible.has_enough(seat, count) for seat, count in counts if count is not None}


def _in_captures(entry: Entry, possible: Possibilities) -> Iterator[tuple[str, str]]:
    config, reached = possible.config, _reached(entry, possible)
    for seat in SEATS:
        goal = f"{config.name} is won with {getattr(config.win.captures, seat)}"
        count = getattr(entry, f"{seat}_captures")
        if reached.get(seat) and entry.winner not in (seat, "draw"):
            yield "captures", f"a contradiction: the {seat} player lost with {count} captures, and {goal}"
        elif reached.get(seat) and entry.winner == "draw" and entry.reason not in ("both", None):
            yield "captures", f"a contradiction: the {seat} player drew with {count} captures, and {goal}"
        elif (
            entry.winner == seat and entry.reason and seat in reached and reached[seat] != (entry.reason == "captures")
        ):
            yield "reason", f"a contradiction: the reason is {entry.reason}, but the winner has {count} and {goal}"


def _in_reason(entry: Entry, possible: Possibilities) -> Iterator[tuple[str, str]]:
    config, reason, first, second = possible.config, entry.reason, entry.first_captures, entry.second_captures
    if not reason:
        return
    if not possible.can_end_by(reason):
        yield "reason", f"a contradiction: no game of {config.name} ends for the reason {reason}"
    elif entry.winner not in possible.winners(reason):
        result = "a draw" if entry.winner == "draw" else "a win"
        yield "reason", f"a contradiction: in {config.name}, the reason {reason} cannot give {result}"
    elif first is not None and second is not None and entry.winner not in possible.winners(reason, first - second):
        yield "captures", "a contradiction: a stopped game goes to whoever has more captures"
    limit = config.win.turn_limit
    if reason == "turn_limit" and entry.turns and entry.turns < limit:
        yield "reason", f"a contradiction: it ended in turn {entry.turns}, and the turn limit is {limit}"


def _deal(text: str, config: Config) -> str | None:
    """The layout as games.csv would have it, if it is one of this variant's tiles in the board's shape."""
    tiles = {normalise(placed.tile): placed.tile for placed in config.board.pool}
    try:
        rows = [[Placed(tiles[normalise(tile)], degrees) for tile, degrees in row] for row in parse_layout(text)]
        if [*map(len, rows)] != [*map(len, config.board.layout)]:
            return None
        check_deal(config, rows)
    except (ConfigError, KeyError):
        return None
    return layout_text(rows)


def odd_paces(entries: Sequence[Entry]) -> list[Remark]:
    """Games between people whose turns are far quicker or slower than the others': a slip, or another unit."""
    paces = [
        (entry, 60 * entry.minutes / entry.turns)
        for entry in entries
        if entry.minutes and entry.turns and not (entry.first_bot or entry.second_bot)
    ]
    usual = statistics.median(pace for _, pace in paces) if paces else 0
    return [
        Remark(entry.place, "minutes", f"{pace:.3g} seconds a turn, where most have about {usual:.3g}. {_AS_WRITTEN}")
        for entry, pace in paces
        if not usual / _ODD_PACE <= pace <= usual * _ODD_PACE
    ]
