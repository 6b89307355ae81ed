"""A games table as checked NumPy arrays, read on demand and kept as narrow as they came."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]

WORDS = {
    "winner": ("first", "second", "draw"),
    "reason": ("captures", "wipeout", "both", "turn_limit"),
    "first_to_capture": ("first", "second", "nobody"),
}


class MissingColumn(ValueError):
    def __init__(self, column: str) -> None:
        super().__init__(f"The games have no column {column!r}. Pass a table from sim.simulate, or games.csv.")
        self.column = column


class Columns:
    """The games of a table, or those at the positions `rows`."""

    def __init__(self, table: pd.DataFrame, rows: slice | Array = slice(None)) -> None:
        if not isinstance(table, pd.DataFrame):
            raise TypeError(f"The games must be a DataFrame, as from sim.simulate, not {type(table).__name__}.")
        self._table = table
        self._rows = rows
        self._labels: dict[str, tuple[Array, list[str]]] = {}
        self._numbers: dict[str, Array] = {}

    def __len__(self) -> int:
        return len(range(len(self._table))[self._rows]) if isinstance(self._rows, slice) else len(self._rows)

    def take(self, positions: Array) -> "Columns":
        rows = np.arange(len(self._table))[self._rows] if isinstance(self._rows, slice) else self._rows
        return Columns(self._table, rows[positions])

    def numbers(self, name: str) -> Array:
        """A column of counts. Its type may be as narrow as int8: widen it before any arithmetic."""
        if name not in self._numbers:
            self._numbers[name] = _counts(np.asarray(self._read(name)), name)
        return self._numbers[name]

    def labels(self, name: str) -> tuple[Array, list[str]]:
        """A text column as codes and the labels they stand for, some of which may be unused."""
        if name not in self._labels:
            column = self._read(name)
            codes, labels = (column.codes, column.categories) if isinstance(column, pd.Categorical) else _coded(column)
            if len(codes) and codes.min() < 0:
                raise ValueError(f"The column {name!r} has blanks.")
            self._labels[name] = codes, [str(label) for label in labels.tolist()]
            _check_words(name, *self._labels[name])
        return self._labels[name]

    def equals(self, name: str, word: str) -> Array:
        codes, labels = self.labels(name)
        return np.asarray(codes == (labels.index(word) if word in labels else -1))

    def variant(self) -> str:
        """The name of the one variant that these games are of."""
        codes, labels = self.labels("variant")
        if not len(codes):
            raise ValueError("The table has no games.")
        if codes.min() != codes.max():
            first, second = labels[codes.min()], labels[codes.max()]
            raise ValueError(f"Expected the games of one variant, but found both {first!r} and {second!r}.")
        return labels[int(codes[0])]

    def _read(self, name: str) -> Any:
        if name not in self._table.columns:
            raise MissingColumn(name)
        return self._table[name].array[self._rows]


def by_variant(table: pd.DataFrame) -> Iterator[tuple[str, Columns]]:
    """Each variant's games, in order of first appearance."""
    codes, labels = Columns(table).labels("variant")
    if not len(codes):
        return
    starts = [0, *(np.flatnonzero(codes[1:] != codes[:-1])[: len(labels)] + 1).tolist()]
    if len(set(codes[starts].tolist())) == len(starts):  # each variant is one block, so nothing need be copied
        for start, stop in zip(starts, [*starts[1:], len(codes)], strict=True):
            yield labels[codes[start]], Columns(table, slice(start, stop))
    else:
        for code in pd.unique(codes):
            yield labels[code], Columns(table, np.flatnonzero(codes == code))


def on_common_games(*sides: Columns) -> list[Columns]:
    """The sides cut to the game numbers that all of them have, in order. One that already is so comes back itself."""
    ordered = [_in_game_order(side) for side in sides]
    common = ordered[0].numbers("game")
    for side in ordered[1:]:
        if not np.array_equal(common, side.numbers("game")):
            common = np.intersect1d(common, side.numbers("game"), assume_unique=True)
    if not len(common):
        raise ValueError("The tables have no game number in common, so no games can be paired.")
    return [
        side if len(side) == len(common) else side.take(np.searchsorted(side.numbers("game"), common))
        for side in ordered
    ]


def _in_game_order(games: Columns) -> Columns:
    numbers = games.numbers("game")
    if (numbers[1:] > numbers[:-1]).all():
        return games
    games = games.take(np.argsort(numbers, kind="stable"))
    numbers = games.numbers("game")
    repeated = numbers[1:][numbers[1:] == numbers[:-1]]
    if len(repeated):
        raise ValueError(f"Game number {repeated[0]} is repeated within one variant. Give each run its own name.")
    return games


def _coded(column: Any) -> tuple[Array, Any]:
    codes, labels = pd.factorize(column)
    return codes.astype(np.min_scalar_type(-len(labels) - 1)), labels


def _counts(values: Array, name: str) -> Array:
    if not len(values):
        return values.astype(np.int64)
    if values.dtype.kind == "f" and np.isfinite(values).all() and (values == np.rint(values)).all():
        values = values.astype(np.int64)
    if values.dtype.kind not in "biu" or values.min() < 0:
        raise ValueError(f"The column {name!r} must hold whole numbers from 0 up, with no blanks.")
    return values.view(np.uint8) if values.dtype.kind == "b" else values


def _check_words(name: str, codes: Array, labels: list[str]) -> None:
    if name in WORDS:
        for code, label in enumerate(labels):
            if label not in WORDS[name] and (codes == code).any():
                raise ValueError(f"The column {name!r} holds {label!r}; it may hold {', '.join(WORDS[name])}.")
