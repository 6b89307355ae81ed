"""Rows that the rules of their variant do not allow."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sim.config import SEATS, Config, ConfigError, check_deal, layout_text, normalise, parse_layout
from sim.config.ceilings import ceilings
from sim.config.errors import quoted
from sim.config.model import Placed
from sim.playtest_sheets.entries import Entry, Remark

_AS_WRITTEN = "It is counted as written."
_ODD_PACE = 5  # times the usual, or as many times less
_CAPTURES = ("first_captures", "second_captures")


def checked(entries: Sequence[Entry], config: Config) -> tuple[list[Entry], list[Remark]]:
    """The games without the cells that contradict their winner or their rules, and a remark on each contradiction."""
    most, kept, remarks = ceilings(config), [], []
    for entry in entries:
        found = [*_past_ceilings(entry, config, most), *_in_captures(entry, config), *_in_reason(entry, config)]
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


def _reached(entry: Entry, config: Config) -> dict[str, bool]:
    """For each seat whose captures are known, whether they win."""
    counts = zip(SEATS, (entry.first_captures, entry.second_captures), config.win.captures, strict=True)
    return {seat: count >= goal for seat, count, goal in counts if count is not None}


def _in_captures(entry: Entry, config: Config) -> Iterator[tuple[str, str]]:
    reached = _reached(entry, config)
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


def _in_reason(entry: Entry, config: Config) -> Iterator[tuple[str, str]]:
    is_draw, is_stopped = entry.winner == "draw", entry.reason in ("turn_limit", "quiet")
    if is_stopped and config.win.at_limit == "most_captures":
        if entry.first_captures is not None and entry.second_captures is not None:
            lead = entry.first_captures - entry.second_captures
            if entry.winner != ("first" if lead > 0 else "second" if lead else "draw"):
                yield "captures", "a contradiction: a stopped game goes to whoever has more captures"
    elif entry.reason and is_draw != (is_stopped or entry.reason == "both"):
        result = "a draw" if is_draw else "a win"
        yield "reason", f"a contradiction: in {config.name}, the reason {entry.reason} cannot give {result}"
    limit = config.win.turn_limit
    if entry.reason == "turn_limit" and entry.turns and entry.turns < limit:
        yield (
            "reason",
            f"a contradiction: it ended in turn {entry.turns}, and the turn limit is {limit}",
        )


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
