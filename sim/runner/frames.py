"""Played games as pandas tables."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from sim.config import SEATS, Config
from sim.engine.compiled.records import Array
from sim.engine.encode import token_names
from sim.engine.notation import deal_texts
from sim.engine.state import DECISIONS, DRAW, NONE, REASONS, SPACE_MASK, SPIN, WINNERS
from sim.runner.match import Played

_WORDS = {"winner": WINNERS, "reason": REASONS, "first_to_capture": (*SEATS, "nobody")}


def games_frame(name: str, config: Config, bots: Sequence[str], chunks: Iterable[Played]) -> pd.DataFrame:
    """The rows of games.csv for consecutive chunks, as small as they can be: categories and narrow integers."""
    parts: dict[str, list[Array]] = {"game": [], "layout": []}
    layouts: dict[bytes, int] = {}
    for played in chunks:
        parts["game"].append(np.arange(played.games.start, played.games.stop, dtype=np.int32))
        distinct, which = _distinct_rows(played.deals)
        codes = np.array([layouts.setdefault(deal.tobytes(), len(layouts)) for deal in distinct])
        parts["layout"].append(_narrowed(codes)[which])
        for column in played.tallies.dtype.names or ():
            parts.setdefault(column, []).append(_narrowed(played.tallies[column]))

    game = np.concatenate(parts.pop("game"))
    deals = np.frombuffer(b"".join(layouts), np.int16).reshape(len(layouts), -1)
    everywhere = np.zeros(len(game), np.int8)
    columns: dict[str, object] = {
        "variant": _words(everywhere, [name]),
        "game": game,
        "layout": _words(np.concatenate(parts.pop("layout")), deal_texts(config.board, deals.tolist())),
        **{f"{seat}_bot": _words(everywhere, [bot]) for seat, bot in zip(SEATS, bots, strict=True)},
    }
    for column in list(parts):
        values = np.concatenate(parts.pop(column))
        columns[column] = _words(values, _WORDS[column]) if column in _WORDS else values
    return pd.DataFrame(columns, copy=False)


def plain_frame(games: pd.DataFrame) -> pd.DataFrame:
    """With the types that pandas.read_csv would give, which hold no surprises in arithmetic or grouping."""
    return pd.DataFrame(
        {
            name: column.cat.categories.take(column.cat.codes.to_numpy())
            if column.dtype == "category"
            else column.astype("int64")
            for name, column in games.items()
        },
        copy=False,
    )


def events_frame(config: Config, chunks: Iterable[Played]) -> pd.DataFrame:
    """A row for each action of the traced games, with the captures after it.

    `seat` is whose turn it was, also for a draw. `row` and `column` count from a1 to the space stepped on, placed
    on or hooked, and are -1 for draws and spins.
    """
    events = np.concatenate([played.events for played in chunks])
    phase = events["phase"]
    has_space = (phase != DRAW) & (phase != SPIN)
    row, column = np.where(has_space, np.divmod(events["action"] & SPACE_MASK, config.board.width), NONE)
    return pd.DataFrame(
        {
            "game": events["game"],
            "turn": events["turn"],
            "seat": _words(events["seat"], SEATS),
            "decision": _words(phase, DECISIONS),
            "row": row,
            "column": column,
            "token": _words(np.where(phase == DRAW, events["action"], NONE), token_names(config)),
            "first_captures": events["first_captures"],
            "second_captures": events["second_captures"],
        }
    )


def _words(codes: Array, words: Sequence[str]) -> Any:
    return pd.Categorical.from_codes(codes, pd.Index(list(words)))


def _narrowed(counts: Array) -> Array:
    return counts.astype(np.min_scalar_type(-int(counts.max()) - 1))


def _distinct_rows(deals: Array) -> tuple[Array, Array]:
    """The different deals, and each game's index among them. Hashing is far quicker than np.unique's sort."""
    which = np.zeros(len(deals), np.int64)
    for place in deals.T:
        which = pd.factorize(which << 16 | place)[0]
    example = np.empty(which.max() + 1, np.int64)
    example[which] = np.arange(len(deals))
    return deals[example], which
