"""One game, an action at a time: a thin face on the kernels that also play the batches."""

import threading
from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, NamedTuple, Self

import numpy as np

from sim.config import Config, ConfigError, as_config, check_deal, parse_layout, whole_number
from sim.config.effects import EFFECTS
from sim.config.limits import DEFAULT_GAME, DIE_FACES, MAX_GAMES, MAX_SEED, MAX_TILES
from sim.config.model import CURRENTS, SEATS, SIZES
from sim.engine import codes
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import DECISIONS, DRAW, NONE, OVER, REASONS, ROLL, WINNERS
from sim.engine.compiled.records import Array, clone
from sim.engine.compiled.streams import MAIN_STAGE, Stream, stream_key
from sim.engine.deal import deal_tiles, start_game
from sim.engine.encode import encode_rules, encode_tiles
from sim.engine.events import Event, Log, read_events
from sim.engine.notation import action_text, deal_texts, is_well_formed, kind_names, space_name, token_names
from sim.engine.play import play
from sim.engine.state import Rules, State, Terrain

_per_thread = threading.local()


class IllegalAction(ValueError):
    """The action is malformed or not legal now. The game is as it was."""


class Outcome(NamedTuple):
    winner: str
    reason: str


class Fish(NamedTuple):
    seat: str
    size: str


class Position(NamedTuple):
    """A game replaces these and never changes them, so its copies can share them."""

    state: State
    terrain: Terrain


class _Past(NamedTuple):
    """The last action, linked to those before it."""

    action: str
    earlier: "_Past | None"


class Game:
    """A game that is dealt, with no fish placed yet.

    The deal is that of game number `game` in a run with this seed, or `layout`, written as in games.csv.
    """

    def __init__(
        self,
        config: Config | str | PathLike[str] = DEFAULT_GAME,
        seed: int = 1,
        *,
        game: int = 0,
        layout: str | None = None,
    ) -> None:
        self._config = config = as_config(config)
        self._rules = encode_rules(config)
        self._tokens, self._house_rules = token_names(config), list(config.house_rules)
        deal = self._deal(seed, game) if layout is None else self._read_deal(layout)
        self._layout = deal_texts(config.board, [deal.tolist()])[0]
        self._position = Position(State.new(), Terrain.new())
        self._past: _Past | None = None
        self._last_play: tuple[Position, int] | None = None
        self._legal: dict[str, int] | None = None
        start_game(self._rules, *self._position, deal)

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
            deal = np.array(encode_tiles(board, [placed for row in rows for placed in row]), np.int16)
        except KeyError as error:
            raise ConfigError(f"The layout {layout!r} has the tile {error}, which this config never deals.") from None
        check_deal(self._config, rows)
        return deal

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
        actions, past = [], self._past
        while past:
            actions.append(past.action)
            past = past.earlier
        return tuple(reversed(actions))

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action caused, in order."""
        if self._last_play is None:
            return ()
        before, code = self._last_play
        log = Log.new()
        log.lists = True
        self._after(before, code, log)
        return read_events(self._config, log, int(before.state.turn), self.turn)

    @property
    def mover(self) -> str:
        """The seat that is to decide, or for whom a token is to be drawn or the die rolled."""
        return SEATS[self._position.state.mover]

    @property
    def to_move(self) -> str | None:
        """`first`, `second` or `chance`; None at the end."""
        state = self._position.state
        return None if state.phase == OVER else "chance" if state.phase in (DRAW, ROLL) else SEATS[state.mover]

    @property
    def decision(self) -> str | None:
        """What the game waits for: set_up, step, draw, birth, hook, spin, pick, move, grow, pie or roll."""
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
        script = self._position.state.script
        return self._tokens[script] if NONE < script < codes.SPACE_SCRIPTS else None

    @property
    def house_rule(self) -> str | None:
        """The house rule whose effects are being resolved, or that waits for the die."""
        state = self._position.state
        rule = state.next_rule if state.phase == ROLL else state.script - codes.RULE_SCRIPTS
        return self._house_rules[rule] if rule >= 0 else None

    @property
    def effect(self) -> str | None:
        """The effect that waits for a decision or a draw. A plankton space has none."""
        state = self._position.state
        if state.script == NONE or state.phase == codes.GROW:
            return None
        return list(EFFECTS)[self._rules.scripts[state.script, state.next_effect - 1]]

    @property
    def outcome(self) -> Outcome | None:
        """The winner and the reason; None until the end."""
        state = self._position.state
        return Outcome(WINNERS[state.winner], REASONS[state.reason]) if state.phase == OVER else None

    @property
    def fish(self) -> dict[str, Fish]:
        """The seat and size of each fish, by its space."""
        state = self._position.state
        return {
            space: Fish(seat, size)
            for seat, owned in zip(SEATS, state.owned.T, strict=True)
            for size, sized in zip(SIZES, state.sized.T, strict=True)
            for space in self._names(owned & sized)
        }

    @property
    def marks(self) -> dict[str, tuple[str, ...]]:
        """The marks of each fish that has any, by its space."""
        return self._by_space(self._position.state.marked)

    @property
    def expiring_marks(self) -> dict[str, tuple[str, ...]]:
        """Those that go when this turn ends."""
        return self._by_space(self._position.state.expiring)

    @property
    def used_rules(self) -> dict[str, list[str]]:
        """The house rules that each seat has used up."""
        used = zip(SEATS, self._position.state.used_rules.tolist(), strict=True)
        return {seat: [name for rule, name in enumerate(self._house_rules) if bits >> rule & 1] for seat, bits in used}

    @property
    def die(self) -> int | None:
        """The face that was rolled, while house rules of that moment are being resolved."""
        return int(self._position.state.die) or None

    @property
    def spaces(self) -> dict[str, str]:
        """Each space's kind: `sea`, `wreck`, `birth`, `plankton`, `surprise`, `current` or an invented one."""
        kinds = zip(kind_names(self._config), self._position.terrain.kinds.T, strict=False)
        return {space: kind for kind, spaces in kinds for space in self._names(spaces)}

    @property
    def currents(self) -> dict[str, str]:
        """Where each current flows: `up`, `right`, `down` or `left`."""
        cells, width = self._position.terrain.cells[: self._rules.spaces].tolist(), self._config.board.width
        return {
            space_name(space, width): codes.DIRECTIONS[cell >> codes.KIND_BITS]
            for space, cell in enumerate(cells)
            if cell & codes.KIND_MASK == codes.CURRENT
        }

    @property
    def used_spaces(self) -> dict[str, list[str]]:
        """The spaces that each seat has used up."""
        return {seat: self._names(used) for seat, used in zip(SEATS, self._position.state.used.T, strict=True)}

    @property
    def used_plankton(self) -> dict[str, list[str]]:
        """The plankton spaces that each seat has used up."""
        state, terrain = self._position
        eaten = state.used.T & terrain.kinds[:, codes.PLANKTON]
        return {seat: self._names(used) for seat, used in zip(SEATS, eaten, strict=True)}

    @property
    def supplies(self) -> dict[str, dict[str, int]]:
        """The figures that each seat has left, by size."""
        supplies = zip(SEATS, self._position.state.supply.tolist(), strict=True)
        return {seat: dict(zip(self._config.sizes_in_use, supply, strict=False)) for seat, supply in supplies}

    @property
    def hands(self) -> dict[str, dict[str, int]]:
        """The tokens that each seat keeps."""
        return {seat: self._counted(hand) for seat, hand in zip(SEATS, self._position.state.hands, strict=True)}

    @property
    def steps_owed(self) -> dict[str, int]:
        """How many steps each seat's next turn will lack."""
        return dict(zip(SEATS, self._position.state.steps_owed.tolist(), strict=True))

    @property
    def swapped(self) -> bool:
        """Whether the players have exchanged sides by the pie rule."""
        return bool(self._position.state.is_swapped)

    @property
    def captures(self) -> dict[str, int]:
        return dict(zip(SEATS, self._position.state.captures.tolist(), strict=True))

    @property
    def pile(self) -> dict[str, int]:
        """How many of each kind are left."""
        return self._counted(self._position.state.pile)

    def legal_actions(self) -> list[str]:
        return list(self._codes())

    def chances(self) -> dict[str, float]:
        """Each draw's or roll's probability; empty unless `chance` is to move."""
        if self.decision == "roll":
            return dict.fromkeys(self.legal_actions(), 1 / DIE_FACES)
        pile = self.pile if self.to_move == "chance" else {}
        return {f"draw:{name}": count / sum(pile.values()) for name, count in pile.items()}

    def play(self, action: str) -> None:
        code = self._code(action)
        self._last_play = self._position, code
        self._position = self._after(self._position, code, _workspace().log)
        self._past, self._legal = _Past(action, self._past), None

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._config, self._layout, self.history)

    def __str__(self) -> str:
        board, fish, spaces = self._config.board, self.fish, self.spaces
        symbols = {kind: symbol for symbol, kind in self._config.space_kinds.items()}
        arrows = {way: symbol for symbol, way in CURRENTS.items()}
        ground = {space: symbols[kind] for space, kind in spaces.items()}
        ground |= {space: arrows[way] for space, way in self.currents.items()}
        lines = []
        for row in reversed(range(board.height)):
            names = [space_name(row * board.width + column, board.width) for column in range(board.width)]
            cells = [
                f"{SEATS.index(fish[name].seat) + 1}{fish[name].size[0]}" if name in fish else ground[name]
                for name in names
            ]
            lines.append(f"{row + 1:>2} " + "".join(f"{cell:>3}" for cell in cells))
        lines.append("   " + "".join(f"{space_name(column, board.width)[0]:>3}" for column in range(board.width)))
        lines += [f"{space} is marked {', '.join(marks)}" for space, marks in self.marks.items()]
        status = "{}, by {}".format(*self.outcome) if self.outcome else f"{self.to_move} to move ({self.decision})"
        lines.append("turn {}: {}; captures {first}-{second}".format(self.turn, status, **self.captures))
        return "\n".join(lines)

    def _after(self, position: Position, code: int, log: Log) -> Position:
        state, terrain = position
        may_turn_tiles = state.phase == codes.SPIN or self._rules.is_restless
        after = Position(clone(state), clone(terrain) if may_turn_tiles else terrain)
        play(self._rules, *after, log, code)
        return after

    def _by_space(self, sets: Array) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for mark, spaces in zip(self._config.marks, sets.T, strict=False):
            found |= {space: (*found.get(space, ()), mark) for space in self._names(spaces)}
        return found

    def _counted(self, tokens: Array) -> dict[str, int]:
        return {name: count for name, count in zip(self._tokens, tokens.tolist(), strict=False) if count}

    def _codes(self) -> dict[str, int]:
        if self._legal is None:
            buffer = _workspace().actions
            found = buffer[: list_actions(self._rules, *self._position, ALL_STEPS, buffer)].tolist()
            self._legal = dict(zip(self._texts(found), found, strict=True))
        return self._legal

    def _code(self, action: str) -> int:
        if isinstance(action, str) and action in self._codes():
            return self._codes()[action]
        if self.outcome:
            raise IllegalAction(f"{action!r} cannot be played: the game is over.")
        fault = "is not legal here" if isinstance(action, str) and is_well_formed(action) else "is not an action"
        raise IllegalAction(f"{action!r} {fault}. Legal: {' '.join(self._codes())}")

    def _texts(self, actions: Sequence[int]) -> list[str]:
        phase, width = int(self._position.state.phase), self._config.board.width
        return [action_text(code, phase, self._rules, width, self._tokens, self._house_rules) for code in actions]

    def _names(self, spaces: Array) -> list[str]:
        bits = np.unpackbits(spaces.astype("<i8").view(np.uint8), bitorder="little")
        return [space_name(space, self._config.board.width) for space in np.flatnonzero(bits).tolist()]


def _workspace() -> Any:
    if not hasattr(_per_thread, "log"):
        _per_thread.log, _per_thread.actions = Log.new(), np.empty(codes.MAX_ACTIONS, np.int64)
    return _per_thread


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
