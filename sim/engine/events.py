"""What happened. The engine emits events; narration, tallies and replays read them."""

from typing import Annotated, NamedTuple

import numpy as np

from sim.config import Config
from sim.config.effects import EFFECTS
from sim.config.limits import MAX_HOUSE_RULES, MAX_TOKEN_KINDS
from sim.config.model import SEATS, SIZES
from sim.engine.codes import CURRENT, KIND_COUNT, NONE, REASONS, SEA, WRECK
from sim.engine.compiled.jit import inline, kernel
from sim.engine.compiled.records import Array, Record
from sim.engine.notation import PIE_ANSWERS, SPIN_WAYS, kind_names, space_name, token_names

KINDS = (
    *("placed", "born", "stepped", "captured", "hooked", "scored", "drifted", "moved", "arrived", "used_up"),
    *("effect", "grew", "shrank", "declined", "spun", "reshuffled", "emptied", "drew", "kept", "used", "fired"),
    *("steps", "slowed", "claimed", "stuck", "turn", "pie", "ended"),
    *("removed", "eaten", "swapped", "marked", "unmarked", "expired", "acted", "passed", "rolled"),
)
PLACED, BORN, STEPPED, CAPTURED, HOOKED, SCORED, DRIFTED, MOVED, ARRIVED, USED_UP = range(10)
EFFECT, GREW, SHRANK, DECLINED, SPUN, RESHUFFLED, EMPTIED, DREW, KEPT, USED, FIRED = range(10, 21)
STEPS, SLOWED, CLAIMED, STUCK, TURN, PIE_TAKEN, ENDED = range(21, 28)
REMOVED, EATEN, SWAPPED, MARKED, UNMARKED, EXPIRED, ACTED, PASSED, ROLLED = range(28, len(KINDS))

MOST_EVENTS = 1_024  # of one action; past this, each new one takes the last place
THROUGH_WRECK = 1  # the subject and the amount of such a step
_SUBJECTS = max(KIND_COUNT, MAX_TOKEN_KINDS, MAX_HOUSE_RULES, len(EFFECTS))


class Event(NamedTuple):
    """Fields that its kind does not have are None, or 0."""

    kind: str
    turn: int
    seat: str | None = None  # who acted, or whose fish it was
    space: str | None = None
    origin: str | None = None
    size: str | None = None
    name: str | None = None  # of the token, effect, mark, house rule or kind of space; a spin's way; the end's reason
    amount: int = 0


_Column = Annotated[Array, np.int16, MOST_EVENTS]


class Counts(Record):
    times: Annotated[Array, np.int32, (len(KINDS), _SUBJECTS)]  # by subject; where there is none, by size


class Log(Record):
    """Events are always counted. Only a log that `lists` them also keeps each one."""

    lists: bool
    length: int
    counts: Counts
    kind: _Column
    seat: _Column
    subject: _Column
    amount: _Column
    space: _Column
    origin: _Column
    fish_size: _Column


@kernel
def _append(log: Log, kind: int, seat: int, subject: int, amount: int, space: int, origin: int, size: int) -> None:
    at = min(log.length, MOST_EVENTS - 1)
    log.kind[at], log.seat[at], log.subject[at], log.amount[at] = kind, seat, subject, amount
    log.space[at], log.origin[at], log.fish_size[at] = space, origin, size
    log.length = at + 1


@inline
def emit_in_full(log: Log, kind: int, seat: int, subject: int, amount: int, space: int, origin: int, size: int) -> None:
    log.counts.times[kind, max(size if subject == NONE else subject, 0)] += 1
    if log.lists:
        _append(log, kind, seat, subject, amount, space, origin, size)


@inline
def emit(log: Log, kind: int, seat: int, subject: int, amount: int) -> None:
    """An event that has no place on the board."""
    emit_in_full(log, kind, seat, subject, amount, NONE, NONE, NONE)


@inline
def emit_at(log: Log, kind: int, seat: int, space: int, subject: int) -> None:
    emit_in_full(log, kind, seat, subject, 0, space, NONE, NONE)


@inline
def emit_fish(log: Log, kind: int, seat: int, size: int, space: int, origin: int) -> None:
    emit_in_full(log, kind, seat, NONE, 0, space, origin, size)


def read_events(config: Config, log: Log, turn: int, last_turn: int) -> tuple[Event, ...]:
    """The listed events of an action that began in `turn` and ended in `last_turn`."""
    kinds, tokens = kind_names(config), token_names(config)
    names = {ARRIVED: kinds, USED_UP: kinds, DREW: tokens, KEPT: tokens, USED: tokens, SPUN: SPIN_WAYS, ENDED: REASONS}
    names |= {EFFECT: list(EFFECTS), FIRED: list(config.house_rules), PIE_TAKEN: PIE_ANSWERS}
    marks = list(config.marks)
    names |= {ACTED: names[FIRED], ROLLED: names[FIRED], MARKED: marks, UNMARKED: marks, EXPIRED: marks}
    columns = (log.kind, log.seat, log.subject, log.amount, log.space, log.origin, log.fish_size)
    rows = zip(*(column[: log.length].tolist() for column in columns), strict=True)
    events = []
    for number, (kind, seat, subject, amount, space, origin, size) in enumerate(rows, 1):
        turn = last_turn if number == log.length else turn + (kind == TURN)
        at, start = (None if each == NONE else space_name(each, config.board.width) for each in (space, origin))
        who, name = SEATS[seat] if 0 <= seat < len(SEATS) else None, names[kind][subject] if kind in names else None
        events.append(Event(KINDS[kind], turn, who, at, start, None if size == NONE else SIZES[size], name, amount))
    return tuple(events)


def usage_names(config: Config) -> list[tuple[str, str]]:
    """What can come into play: the spaces that a step may end on, tokens drawn, tokens used, house rules and marks."""
    return list(usage_counters(config))


def usage_counters(config: Config) -> dict[tuple[str, str], tuple[int, int]]:
    """The kind and subject of the events that count each use. A current counts each space that a fish drifts."""
    faces = (config.board.tiles[placed.tile] for placed in config.board.pool)
    on_tiles = {config.space_kinds[symbol] for symbol in set("".join(row for face in faces for row in face))}
    rocks = {name for name, space in config.all_spaces.items() if not space.open_to}
    found = {
        ("space", name): (DRIFTED if kind == CURRENT else ARRIVED, kind)
        for kind, name in enumerate(kind_names(config))
        if kind not in (SEA, WRECK) and name in on_tiles - rocks
    }
    tokens = list(enumerate(token_names(config)))
    found |= {("token", name): (DREW, token) for token, name in tokens}
    found |= {("hand", name): (USED, token) for token, name in tokens if name in config.rules.kept_tokens}
    found |= {("house_rule", name): (FIRED, rule) for rule, name in enumerate(config.house_rules)}
    return found | {("mark", name): (MARKED, mark) for mark, name in enumerate(config.marks)}
