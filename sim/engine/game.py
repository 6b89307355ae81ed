"""One game, an action at a time: a thin face on the kernels that also play the batches."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, NamedTuple, Self

import numpy as np

from sim.config import Config, ConfigError, as_config, parse_layout, whole_number
from sim.config.limits import MAX_GAMES, MAX_SEED, MAX_TILES
from sim.config.model import SEATS, SPACES
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.compiled.records import Array, clone
from sim.engine.compiled.streams import MAIN_STAGE, Stream, stream_key
from sim.engine.deal import deal_tiles, start_game
from sim.engine.encode import encode_rules, encode_tiles, token_names
from sim.engine.notation import action_text, deal_texts, is_well_formed, space_name
from sim.engine.play import play
from sim.engine.state import (
    DECISIONS,
    DRAW,
    MAX_ACTIONS,
    NONE,
    OVER,
    REASONS,
    SIZES,
    SPACE_KINDS,
    WINNERS,
    Position,
    Rules,
)


class IllegalAction(ValueError):
    """The action is malformed or not legal now. The game is as it was."""


class Outcome(NamedTuple):
    winner: str
    reason: str


class Fish(NamedTuple):
    seat: str
    size: str


class Game:
    """A game that is dealt, with no fish placed yet.

    The deal is that of game number `game` in a run with this seed, or `layout`, written as in games.csv.
    """

    def __init__(
        self, config: Config | str | PathLike[str], seed: int = 1, *, game: int = 0, layout: str | None = None
    ) -> None:
        self._config = config = as_config(config)
        self._rules = encode_rules(config)
        self._tokens = token_names(config)
        deal = self._deal(seed, game) if layout is None else self._read_deal(layout)
        self._layout = deal_texts(config.board, [deal.tolist()])[0]
        self._position = Position.new()
        self._history: tuple[str, ...] = ()
        self._legal: dict[str, int] | None = None
        start_game(self._rules, self._position, deal)

    def _deal(self, seed: int, game: int) -> Array:
        key = stream_key(whole_number(str(seed), "seed", 0, MAX_SEED), MAIN_STAGE, "deal")
        box = np.zeros(MAX_TILES, np.int16)
        deal_tiles(self._rules, Stream.new(), key, whole_number(str(game), "game", 0, MAX_GAMES), box)
        return box[: self._rules.tiles]

    def _read_deal(self, layout: str) -> Array:
        board, rows = self._config.board, parse_layout(layout)
        if [len(row) for row in rows] != [len(row) for row in board.layout]:
            raise ConfigError(f"The layout {layout!r} does not have the shape of this config's board.")
        try:
            return np.array(encode_tiles(board, [placed for row in rows for placed in row]), np.int16)
        except KeyError as error:
            raise ConfigError(f"The layout {layout!r} has the tile {error}, which this config never deals.") from None

    @property
    def config(self) -> Config:
        return self._config

    @property
    def layout(self) -> str:
        """The deal, as in games.csv. Spins do not change it; they show in `spaces`."""
        return self._layout

    @property
    def history(self) -> tuple[str, ...]:
        """The actions played so far."""
        return self._history

    @property
    def to_move(self) -> str | None:
        state = self._position.state
        return None if state.phase == OVER else "chance" if state.phase == DRAW else SEATS[state.mover]

    @property
    def decision(self) -> str | None:
        """What the game waits for: `set_up`, `step`, `draw`, `birth`, `hook` or `spin`."""
        phase = self._position.state.phase
        return None if phase == OVER else DECISIONS[phase]

    @property
    def turn(self) -> int:
        return int(self._position.state.turn)

    @property
    def steps_left(self) -> int:
        return int(self._position.state.steps_left)

    @property
    def token(self) -> str | None:
        """The token whose effects are being resolved."""
        token = self._position.state.token
        return None if token == NONE else self._tokens[token]

    @property
    def outcome(self) -> Outcome | None:
        state = self._position.state
        return Outcome(WINNERS[state.winner], REASONS[state.reason]) if state.phase == OVER else None

    @property
    def fish(self) -> dict[str, Fish]:
        state = self._position.state
        return {
            space: Fish(seat, size)
            for seat, owned in zip(SEATS, state.owned, strict=True)
            for size, sized in zip(SIZES, state.sized, strict=True)
            for space in self._names(owned & sized)
        }

    @property
    def spaces(self) -> dict[str, str]:
        """Each space's kind: `sea`, `wreck`, `birth`, `plankton` or `surprise`."""
        kinds = zip(SPACE_KINDS, self._position.chart.terrain.spaces, strict=True)
        return {space: kind for kind, spaces in kinds for space in self._names(spaces)}

    @property
    def used_plankton(self) -> dict[str, list[str]]:
        return {seat: self._names(fed) for seat, fed in zip(SEATS, self._position.state.fed, strict=True)}

    @property
    def supplies(self) -> dict[str, dict[str, int]]:
        supplies = zip(SEATS, self._position.state.supply.tolist(), strict=True)
        return {seat: dict(zip(SIZES, supply, strict=True)) for seat, supply in supplies}

    @property
    def captures(self) -> dict[str, int]:
        return dict(zip(SEATS, self._position.state.captures.tolist(), strict=True))

    @property
    def pile(self) -> dict[str, int]:
        """How many of each kind are left."""
        counts = zip(self._tokens, self._position.state.pile.tolist(), strict=False)
        return {name: count for name, count in counts if count}

    def legal_actions(self) -> list[str]:
        return list(self._codes())

    def chances(self) -> dict[str, float]:
        """Each draw's probability; empty unless `chance` is to move."""
        pile = self.pile if self.to_move == "chance" else {}
        return {f"draw:{name}": count / sum(pile.values()) for name, count in pile.items()}

    def play(self, action: str) -> None:
        code = self._code(action)
        play(self._rules, self._position.state, self._position.chart, code)
        self._history += (action,)
        self._legal = None

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _position=clone(self._position))
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._config, self._layout, self._history)

    def __str__(self) -> str:
        board, fish, spaces = self._config.board, self.fish, self.spaces
        symbols = {kind: symbol for symbol, kind in SPACES.items()}
        lines = []
        for row in reversed(range(board.height)):
            names = [space_name(row * board.width + column, board.width) for column in range(board.width)]
            cells = [
                f"{SEATS.index(fish[name].seat) + 1}{fish[name].size[0]}" if name in fish else symbols[spaces[name]]
                for name in names
            ]
            lines.append(f"{row + 1:>2} " + "".join(f"{cell:>3}" for cell in cells))
        lines.append("   " + "".join(f"{space_name(column, board.width)[0]:>3}" for column in range(board.width)))
        status = "{}, by {}".format(*self.outcome) if self.outcome else f"{self.to_move} to move ({self.decision})"
        lines.append("turn {}: {}; captures {first}-{second}".format(self.turn, status, **self.captures))
        return "\n".join(lines)

    def _codes(self) -> dict[str, int]:
        if self._legal is None:
            codes = np.empty(MAX_ACTIONS, np.int64)
            count = list_actions(self._rules, self._position.state, self._position.chart, ALL_STEPS, codes)
            self._legal = dict(zip(self._texts(codes[:count].tolist()), codes[:count].tolist(), strict=True))
        return self._legal

    def _code(self, action: str) -> int:
        if isinstance(action, str) and action in self._codes():
            return self._codes()[action]
        if self.outcome:
            raise IllegalAction(f"{action!r} cannot be played: the game is over.")
        fault = "is not legal here" if isinstance(action, str) and is_well_formed(action) else "is not an action"
        raise IllegalAction(f"{action!r} {fault}. Legal: {' '.join(self._codes())}")

    def _texts(self, codes: Sequence[int]) -> list[str]:
        phase, width = int(self._position.state.phase), self._config.board.width
        return [action_text(code, phase, self._rules, width, self._tokens) for code in codes]

    def _names(self, spaces: Array) -> list[str]:
        bits = np.unpackbits(spaces.astype("<i8").view(np.uint8), bitorder="little")
        return [space_name(space, self._config.board.width) for space in np.flatnonzero(bits).tolist()]


class Internals(NamedTuple):
    """A game as kernels take it. For this package's own use."""

    rules: Rules
    position: Position
    text: Callable[[int], str]  # names an action that is legal now
    code: Callable[[str], int]  # the reverse; raises IllegalAction


def internals(game: Game) -> Internals:
    return Internals(game._rules, game._position, lambda code: game._texts([code])[0], game._code)


def _restore(config: Config, layout: str, history: tuple[str, ...]) -> Game:
    game = Game(config, layout=layout)
    for action in history:
        game.play(action)
    return game
