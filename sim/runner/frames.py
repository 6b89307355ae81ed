"""Played games as pandas tables."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sim.config import SEATS, Config
from sim.config.ceilings import ceilings
from sim.engine.codes import (
    DECISIONS,
    DRAW,
    FIRST_ACT,
    FIRST_USE,
    GROW,
    NONE,
    PASS,
    PIE,
    REASONS,
    ROLL,
    SPACE_MASK,
    SPIN,
    STEP,
    WINNERS,
)
from sim.engine.compiled.records import Array
from sim.engine.notation import deal_texts, token_names
from sim.runner.match import Played
from sim.runner.tally import COMEBACK, Tally, stored_comeback

_WORDS = {"winner": WINNERS, "reason": REASONS, "first_to_capture": (*SEATS, "nobody")}


def usual_counts() -> tuple[str, ...]:
    """What is counted in every game. A chunk's tallies may hold more, and an older chunk's fewer."""
    return Tally.dtype.names or ()


def stored_counts(config: Config) -> set[str]:
    """The usual counts, by the names that a store has for them under these rules."""
    return {*usual_counts()} - {COMEBACK} | {stored_comeback(config)}


def games_frame(
    name: str, config: Config, bots: Sequence[str], chunks: Iterable[Played], further: Iterable[str] = ()
) -> pd.DataFrame:
    """The rows of games.csv for consecutive chunks, as small as they can be: categories and narrow integers.

    The counts are the usual ones, `further` ones and any others in the chunks. One that a chunk lacks is blank there.
    """
    parts: dict[str, list[Array]] = {"game": [], "layout": []}
    further, comeback = [each for each in further if not each.startswith(COMEBACK)], stored_comeback(config)
    counts: dict[str, dict[int, Array]] = {column: {} for column in (*usual_counts(), *further)}
    layouts: dict[bytes, int] = {}
    for number, played in enumerate(chunks):
        parts["game"].append(np.arange(played.games.start, played.games.stop, dtype=np.int32))
        distinct, which = _distinct_rows(played.deals)
        codes = np.array([layouts.setdefault(deal.tobytes(), len(layouts)) for deal in distinct])
        parts["layout"].append(_narrowed(codes)[which])
        for column in played.tallies.dtype.names or ():
            if column == comeback:
                counts[COMEBACK][number] = _narrowed(played.tallies[column])
            elif not column.startswith(COMEBACK):  # one of another deficit means something else
                counts.setdefault(column, {})[number] = _narrowed(played.tallies[column])

    lengths = [len(part) for part in parts["game"]]
    game = np.concatenate(parts.pop("game"))
    deals = np.frombuffer(b"".join(layouts), np.int16).reshape(len(layouts), -1)
    everywhere = np.zeros(len(game), np.int8)
    columns: dict[str, object] = {
        "variant": _words(everywhere, [name]),
        "game": game,
        "layout": _words(np.concatenate(parts.pop("layout")), deal_texts(config.board, deals.tolist())),
        **{f"{seat}_bot": _words(everywhere, [bot]) for seat, bot in zip(SEATS, bots, strict=True)},
    }
    for column in list(counts):
        columns[column] = _joined(column, counts.pop(column), lengths)
    games = pd.DataFrame(columns, copy=False)
    games.attrs["ceilings"] = ceilings(config)  # for intervals to keep within
    return games


def plain_frame(games: pd.DataFrame) -> pd.DataFrame:
    """With text and 64-bit integers, which hold no surprises in arithmetic or grouping."""
    plain = pd.DataFrame(
        {
            name: column.cat.categories.take(column.cat.codes.to_numpy())
            if column.dtype == "category"
            else column.astype("Int64" if column.hasnans else "int64")
            for name, column in games.items()
        },
        copy=False,
    )
    plain.attrs = games.attrs
    return plain


def events_frame(config: Config, chunks: Iterable[Played]) -> pd.DataFrame:
    """A row for each action of the traced games, with the captures after it.

    `seat` is whose turn it was, also for a draw. `row` and `column` count from a1 to the space stepped on, placed
    on or picked, and are -1 for an action that names no space. In place of "step", the decision is "use" for a token
    from the hand, "act" for a house rule, or "pass".
    """
    events = np.concatenate([played.events for played in chunks])
    phase = events["phase"]
    in_place_of_step = (phase == STEP) * np.digitize(events["action"], (FIRST_USE, FIRST_ACT, PASS))
    decision = np.where(in_place_of_step, len(DECISIONS) - 1 + in_place_of_step, phase)
    has_space = ~np.isin(phase, (DRAW, SPIN, GROW, PIE, ROLL)) & (events["action"] != PASS)
    row, column = np.where(has_space, np.divmod(events["action"] & SPACE_MASK, config.board.width), NONE)
    return pd.DataFrame(
        {
            "game": events["game"],
            "turn": events["turn"],
            "seat": _words(events["seat"], SEATS),
            "decision": _words(decision, (*DECISIONS, "use", "act", "pass")),
            "row": row,
            "column": column,
            "token": _words(np.where(phase == DRAW, events["action"], NONE), token_names(config)),
            "first_captures": events["first_captures"],
            "second_captures": events["second_captures"],
        }
    )


def _joined(column: str, by_chunk: dict[int, Array], lengths: list[int]) -> Any:
    values = np.concatenate(
        [
            by_chunk[number] if number in by_chunk else np.full(length, NONE, np.int8)
            for number, length in enumerate(lengths)
        ]
    )
    if column in _WORDS:
        return _words(values, _WORDS[column])
    if len(by_chunk) == len(lengths):
        return values
    return pd.arrays.IntegerArray(
        values, np.repeat([number not in by_chunk for number in range(len(lengths))], lengths)
    )


def _words(codes: Array, words: Sequence[str]) -> Any:
    return pd.Categorical.from_codes(codes, pd.Index(list(words)))


def _narrowed(counts: Array) -> Array:
    return counts.astype(np.min_scalar_type(min(-int(counts.max()) - 1, int(counts.min()))))


def _distinct_rows(deals: Array) -> tuple[Array, Array]:
    """The different deals, and each game's index among them. Hashing is far quicker than np.unique's sort."""
    which = np.zeros(len(deals), np.int64)
    for place in deals.T:
        which = pd.factorize(which << 16 | place)[0]
    example = np.empty(which.max() + 1, np.int64)
    example[which] = np.arange(len(deals))
    return deals[example], which
