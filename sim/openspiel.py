"""Importing this module registers the game `little_big_fish` with OpenSpiel.

    game = pyspiel.load_game("little_big_fish", {"config": "retail"})

Player 0 is the first player. The deal is a chance node for each place of the layout, in reading order.
"""

from collections import Counter
from string import ascii_lowercase
from typing import Any

import numpy as np

from sim.config import SEATS, Config, Placed, layout_text, load
from sim.config.limits import MAX_STEPS
from sim.config.model import SIZES
from sim.engine.codes import DECISIONS, NONE, SPACE_BITS, SPACE_KINDS, SPACE_MASK
from sim.engine.compiled.records import Array
from sim.engine.game import Game, IllegalAction, internals
from sim.engine.names import face_names, space_name, token_names

try:
    import pyspiel
except ImportError as error:
    raise ImportError('sim.openspiel needs OpenSpiel: pip install "little-big-fish-sim[openspiel]"') from error

_DEGREES = (0, 90, 180, 270)
_PLAYERS = {"first": 0, "second": 1, "chance": int(pyspiel.PlayerId.CHANCE), None: int(pyspiel.PlayerId.TERMINAL)}
_RETURNS = {"first": [1.0, -1.0], "second": [-1.0, 1.0]}
_GAME_TYPE = pyspiel.GameType(
    short_name="little_big_fish",
    long_name="Little Big Fish",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"config": "base"},
)


class LittleBigFishGame(pyspiel.Game):  # type: ignore[misc]
    """Actions are numbered: placements, hooks, spins, then steps by origin and target. Chance: tiles, then tokens."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {"config": "base", **(params or {})}
        self.config = load(str(params["config"]))
        board = self.config.board
        self._spaces = [space_name(space, board.width) for space in range(board.width * board.height)]
        corners = [name for name in self._spaces if not any(at % board.tile_size for at in _row_and_column(name))]
        self._picks = [f"{verb}:{space}" for verb in ("place", "hook") for space in self._spaces]
        self._picks += [f"spin:{corner}:{way}" for corner in corners for way in ("left", "right")]
        self.tiles = [Placed(name, degrees) for name in face_names(board) for degrees in _DEGREES]
        self._chances = [f"deal:{name}@{degrees}" for name, degrees in self.tiles]
        self._chances += [f"draw:{token}" for token in token_names(self.config)]
        self._numbers = {
            text: number for texts in (self._spaces, self._picks, self._chances) for number, text in enumerate(texts)
        }
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self._picks) + len(self._spaces) ** 2,
            max_chance_outcomes=len(self._chances),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_longest_game(self.config),
        )
        super().__init__(_GAME_TYPE, info, params)

    def new_initial_state(self) -> "LittleBigFishState":
        return LittleBigFishState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise ValueError(f"The observer takes no parameters, but got {params}.")
        return _Observer(self.config, bool(iig_obs_type and iig_obs_type.perfect_recall))

    def number_of(self, action: str) -> int:
        """OpenSpiel's number for an action in the notation of sim.Game."""
        if ":" in action:
            return self._numbers[action]
        origin, target = action.split("-")
        return len(self._picks) + self._numbers[origin] * len(self._spaces) + self._numbers[target]

    def text_of(self, number: int, is_chance: bool) -> str:
        if is_chance or number < len(self._picks):
            return (self._chances if is_chance else self._picks)[number]
        origin, target = divmod(number - len(self._picks), len(self._spaces))
        return f"{self._spaces[origin]}-{self._spaces[target]}"


class LittleBigFishState(pyspiel.State):  # type: ignore[misc]
    """`position` is the sim.Game, or None until the deal is complete. Bots of this package can choose from it."""

    def __init__(self, game: LittleBigFishGame) -> None:
        super().__init__(game)
        self.position: Game | None = None
        self._dealt: tuple[Placed, ...] = ()
        self._player = _PLAYERS["chance"]  # kept, because OpenSpiel asks many times for each action

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == _PLAYERS[None]

    def returns(self) -> list[float]:
        outcome = self.position.outcome if self.position else None
        return list(_RETURNS.get(outcome.winner if outcome else "", [0.0, 0.0]))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        chances = self.position.chances() if self.position else self._deal_chances()
        return sorted((self.get_game().number_of(action), chance) for action, chance in chances.items())

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(self.get_game().number_of, self.position.legal_actions())) if self.position else []

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self.get_game().text_of(action, player == pyspiel.PlayerId.CHANCE))

    def _apply_action(self, action: int) -> None:
        game = self.get_game()
        text = game.text_of(action, self.is_chance_node())
        if self.position:
            self.position.play(text)
        else:
            self._deal(game, action, text)
        if self.position:
            self._player = _PLAYERS[self.position.to_move]

    def _deal(self, game: LittleBigFishGame, action: int, text: str) -> None:
        if text not in self._deal_chances():
            raise IllegalAction(f"{text!r} is not legal here.")
        self._dealt += (game.tiles[action],)
        rows, columns = len(game.config.board.layout), len(game.config.board.layout[0])
        if len(self._dealt) == rows * columns:
            deal = [self._dealt[row * columns : (row + 1) * columns] for row in range(rows)]
            self.position = Game(game.config, layout=layout_text(deal))

    def _deal_chances(self) -> dict[str, float]:
        board = self.get_game().config.board
        pool = board.pool if board.shuffle else board.pool[: len(self._dealt) + 1]
        if board.rotate:
            names = Counter(placed.tile for placed in pool) - Counter(placed.tile for placed in self._dealt)
            left = Counter({Placed(name, degrees): count for name, count in names.items() for degrees in _DEGREES})
        else:
            left = Counter(pool) - Counter(self._dealt)
        return {f"deal:{name}@{degrees}": count / left.total() for (name, degrees), count in left.items()}

    def __str__(self) -> str:
        return str(self.position) if self.position else f"dealing: {layout_text([self._dealt])}"


class _Observer:
    """The same for both players: `board` is planes of (row, column) from a1, and `counts` are plain numbers."""

    def __init__(self, config: Config, has_perfect_recall: bool) -> None:
        self._has_perfect_recall = has_perfect_recall
        sample = Game(config)
        planes, counts = _planes(sample), len(_counts(sample))
        self.tensor = np.zeros(planes.size + counts, np.float32)
        self.dict = {"board": self.tensor[: planes.size].reshape(planes.shape), "counts": self.tensor[planes.size :]}

    def set_from(self, state: LittleBigFishState, player: int) -> None:
        self.tensor.fill(0)
        if state.position:
            self.dict["board"][:], self.dict["counts"][:] = _planes(state.position), _counts(state.position)

    def string_from(self, state: LittleBigFishState, player: int) -> str:
        if self._has_perfect_recall:
            return str(state.history_str())
        if not (game := state.position):
            return str(state)
        covered = {space: kind for space, kind in game.spaces.items() if space in game.fish and kind != "sea"}
        return (
            f"{game}\nsteps left {game.steps_left}; token {game.token}; pile {game.pile}\n"
            f"supplies {game.supplies}\nused plankton {game.used_plankton}; under fish {covered}"
        )


def _planes(game: Game) -> Array:
    """Terrain, each seat's fish by size, each seat's used plankton, the drawer, and the ends of a banned step."""
    board, state = game.config.board, internals(game).position.state
    spaces, fish = game.spaces.items(), game.fish.items()
    groups = [[space for space, found in spaces if found == kind] for kind in SPACE_KINDS]
    groups += [[space for space, found in fish if found == (seat, size)] for seat in SEATS for size in SIZES]
    groups += game.used_plankton.values()
    arrival = state.arrival if game.decision not in ("set_up", "step") else NONE
    banned = (
        (NONE, NONE) if state.banned_step == NONE else (state.banned_step >> SPACE_BITS, state.banned_step & SPACE_MASK)
    )
    groups += [[] if space == NONE else [space_name(space, board.width)] for space in (arrival, *banned)]
    planes = np.zeros((len(groups), board.height, board.width), np.float32)
    for plane, group in zip(planes, groups, strict=True):
        for space in group:
            plane[_row_and_column(space)] = 1
    return planes


def _counts(game: Game) -> list[float]:
    """Whose turn, the decision, the token in play, the pile, supplies, captures, and how far the turn has come."""
    state, tokens, pile = internals(game).position.state, token_names(game.config), game.pile
    return [
        *(state.mover == seat for seat in range(2)),
        *(game.decision == decision for decision in DECISIONS),
        *(game.token == token for token in tokens),
        *(pile.get(token, 0) for token in tokens),
        *state.supply.flat,
        *state.captures,
        state.next_effect if game.token else 0,
        state.steps_left,
        state.steps_taken,
        game.turn / game.config.win.turn_limit,
    ]


def _row_and_column(space: str) -> tuple[int, int]:
    return int(space[1:]) - 1, ascii_lowercase.index(space[0])


def _longest_game(config: Config) -> int:
    """An upper bound on the decisions. OpenSpiel takes it as the bound on chance nodes too, hence the tiles."""
    effects = [config.token_effects[token] for token in token_names(config)]
    has_extra_steps = any("extra_step" in each for each in effects)
    steps = MAX_STEPS if has_extra_steps else max(*config.turn.steps, config.turn.opening_steps or 0)
    decisions_a_step = 1 + max([1, *map(len, effects)])
    return len(config.board.pool) + sum(config.fish.start) + config.win.turn_limit * steps * decisions_a_step


pyspiel.register_game(_GAME_TYPE, LittleBigFishGame)
