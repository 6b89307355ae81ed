"""A games table as checked NumPy arrays, read on demand and kept as narrow as they came."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Finding = TypeVar("Finding")

WORDS = {
    "winner": ("first", "second", "draw"),
    "reason": ("captures", "wipeout", "both", "turn_limit", "rule", "quiet"),
    "first_to_capture": ("first", "second", "nobody"),
}
_NAMES = ("variant", "first_bot", "second_bot")
_READ_AS_TEXT = "Read games.csv with pandas.read_csv(path, keep_default_na=False, dtype={'variant': str})."


class SharedClub(NamedTuple):
    name: str
    errors: Mapping[str, float]  # by metric: see stats/shared_club.py


class MissingColumn(ValueError):
    def __init__(self, column: str) -> None:
        super().__init__(f"The games have no column {column!r}. Pass a table from sim.simulate, or games.csv.")
        self.column = column


class BlankCells(ValueError):
    def __init__(self, column: str, blank: Array) -> None:
        super().__init__(f"The column {column!r} must hold whole numbers from 0 up, with no blanks.")
        self.column, self.blank = column, blank


class Columns:
    """The games of a table, or those at the positions `rows`."""

    def __init__(self, table: pd.DataFrame, rows: slice | Array = slice(None)) -> None:
        if not isinstance(table, pd.DataFrame):
            raise TypeError(f"The games must be a DataFrame, as from sim.simulate, not {type(table).__name__}.")
        self._table = table
        self._rows = rows
        self._labels: dict[str, tuple[Array, list[str]]] = {}
        self._numbers: dict[str, Array] = {}
        self._findings: dict[object, Any] = {}
        self._length = len(range(len(table))[rows]) if isinstance(rows, slice) else len(rows)

    def __len__(self) -> int:
        return self._length

    @property
    def ceilings(self) -> Mapping[str, int]:
        """The most that the rules allow in one game, as far as the table tells: see sim.config.ceilings."""
        found: Mapping[str, int] = self._table.attrs.get("ceilings", {})
        return found

    @property
    def shared_club(self) -> SharedClub | None:
        """If one played that did not learn this variant alone, and its error is known."""
        found = self._table.attrs.get("shared_club")
        return SharedClub(*found) if found else None

    def once(self, find: Callable[["Columns"], Finding]) -> Finding:
        """What `find` says about these games. It is asked only the first time."""
        if find not in self._findings:
            self._findings[find] = find(self)
        found: Finding = self._findings[find]
        return found

    def has(self, name: str) -> bool:
        return name in self._table.columns

    def has_filled(self, name: str) -> bool:
        """Whether any of these games has a number in the column."""
        if not self.has(name):
            return False
        _, blank = _whole_numbers(self._read(name), name)
        return blank is None or not blank.all()

    def first(self, count: int) -> "Columns":
        if isinstance(self._rows, slice):
            rows = range(len(self._table))[self._rows][:count]
            return Columns(self._table, slice(rows.start, rows.stop, rows.step))
        return Columns(self._table, self._rows[:count])

    def take(self, positions: Array) -> "Columns":
        rows = np.arange(len(self._table))[self._rows] if isinstance(self._rows, slice) else self._rows
        return Columns(self._table, rows[positions])

    def numbers(self, name: str) -> Array:
        """A column of counts. Its type may be as narrow as int8: widen it before any arithmetic."""
        if name not in self._numbers:
            values, blank = _whole_numbers(self._read(name), name)
            if blank is not None:
                raise BlankCells(name, blank)
            if len(values) and values.min() < 0:
                raise ValueError(f"The column {name!r} must hold whole numbers from 0 up.")
            self._numbers[name] = values
        return self._numbers[name]

    def members(self, name: str) -> Array:
        """A column of club members, with -1 for a seat that has none."""
        values, blank = _whole_numbers(self._read(name), name)
        if len(values) and not -1 <= values.min() <= values.max() < 100:
            raise ValueError(f"The column {name!r} must hold the numbers of club members, or -1.")
        return values if blank is None else np.where(blank, -1, values)

    def labels(self, name: str) -> tuple[Array, list[str]]:
        """A text column as codes and the labels they stand for, some of which may be unused."""
        if name not in self._labels:
            column = self._read(name)
            codes, labels = (column.codes, column.categories) if isinstance(column, pd.Categorical) else _coded(column)
            if len(codes) and codes.min() < 0:
                why = f" Names such as NA and null become blanks by default. {_READ_AS_TEXT}" * (name in _NAMES)
                raise ValueError(f"The column {name!r} has blanks.{why}")
            if name == "variant" and labels.dtype.kind in "bf":
                warnings.warn(f"The variants' names are not text, and may have changed. {_READ_AS_TEXT}", stacklevel=2)
            self._labels[name] = _as_text(codes, labels)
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
        if not self.has(name):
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
    if column.dtype.kind == "O" and pd.api.types.infer_dtype(column, skipna=True) != "string":
        # pandas would take 1 and True for the same name.
        column = np.array([None if pd.isna(each) else str(each) for each in column], dtype=object)
    elif isinstance(column, pd.arrays.NumpyExtensionArray):
        column = column.to_numpy()  # pandas 2 warns of it
    codes, labels = pd.factorize(column)
    return codes.astype(np.min_scalar_type(-len(labels) - 1)), labels


def _as_text(codes: Array, distinct: Any) -> tuple[Array, list[str]]:
    """Labels that read alike, as 1 and "1" do, become one."""
    labels = np.asarray(distinct, dtype=object).tolist()
    if set(map(type, labels)) == {str}:
        return codes, labels
    places: dict[str, int] = {}
    merged = [places.setdefault(str(label), len(places)) for label in labels]
    return codes if len(places) == len(labels) else np.array(merged)[codes], list(places)


def _whole_numbers(column: Any, name: str) -> tuple[Array, Array | None]:
    """The values, and which cells are blank if any is. Those hold 0."""
    values = np.asarray(column)
    if values.dtype.kind in "biu":
        return values.view(np.uint8) if values.dtype.kind == "b" else values, None
    wrong = ValueError(f"The column {name!r} must hold whole numbers from 0 up.")
    try:
        if values.dtype.kind != "f":  # as text, a blank is ""
            values = np.array([np.nan if pd.isna(each) or each == "" else float(each) for each in values.tolist()])
    except (TypeError, ValueError):
        raise wrong from None
    blank = np.isnan(values)
    values = np.where(blank, 0, values)
    if not np.isfinite(values).all() or (values != np.rint(values)).any():
        raise wrong
    return values.astype(np.int64), blank if blank.any() else None


def _check_words(name: str, codes: Array, labels: list[str]) -> None:
    if name in WORDS:
        for code, label in enumerate(labels):
            if label not in WORDS[name] and (codes == code).any():
                raise ValueError(f"The column {name!r} holds {label!r}; it may hold {', '.join(WORDS[name])}.")
