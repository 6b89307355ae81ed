"""Importing this module registers the game `little_big_fish` with OpenSpiel.

    game = pyspiel.load_game("little_big_fish", {"config": "retail"})

Player 0 is the first player. The deal is a chance node for each place that is dealt, in reading order.
"""

import re
from typing import Any
from urllib.parse import quote, unquote

from sim.config import Config, Dealing, Placed, layout_text, load
from sim.config.limits import DEFAULT_GAME
from sim.engine.game import Game, IllegalAction
from sim.openspiel.numbering import Numbering, deal_action, longest_game
from sim.openspiel.observation import TensorObserver

try:
    import pyspiel
except ImportError as error:
    raise ImportError('sim.openspiel needs OpenSpiel: pip install "little-big-fish-sim[openspiel]"') from error

_PLAYERS = {"first": 0, "second": 1, "chance": int(pyspiel.PlayerId.CHANCE), None: int(pyspiel.PlayerId.TERMINAL)}
_RETURNS = {"first": [1.0, -1.0], "second": [-1.0, 1.0]}
# OpenSpiel stores a game as the text `name(key=value,...)`. That has no escapes, and reads 12 or true as no string.
_NEEDS_QUOTING, _QUOTED = re.compile(r"[,=()\r\n]|^([-+.\d]+|[Tt]rue|[Ff]alse)$"), "file:"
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
    parameter_specification={"config": DEFAULT_GAME},
)


class LittleBigFishGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None, config: Config | None = None) -> None:
        """A copy is given its `config`, since the file may have changed or be out of reach."""
        name = str((params or {}).get("config", DEFAULT_GAME))
        name = unquote(name.removeprefix(_QUOTED)) if name.startswith(_QUOTED) else name
        params = {**(params or {}), "config": _QUOTED + quote(name) if _NEEDS_QUOTING.search(name) else name}
        self.config = config or load(name)
        self.dealing, self._numbering = Dealing(self.config.board), Numbering(self.config)
        self.tiles = self._numbering.tiles
        info = pyspiel.GameInfo(
            num_distinct_actions=self._numbering.actions,
            max_chance_outcomes=len(self._numbering.chances),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=longest_game(self.config),
        )
        super().__init__(_GAME_TYPE, info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(), self.config)

    def new_initial_state(self) -> "LittleBigFishState":
        return LittleBigFishState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> TensorObserver:
        if params:
            raise ValueError(f"The observer takes no parameters, but got {params}.")
        return TensorObserver(self.config, bool(iig_obs_type and iig_obs_type.perfect_recall))

    def number_of(self, action: str) -> int:
        """OpenSpiel's number for an action in the notation of sim.Game."""
        return self._numbering.number_of(action)

    def text_of(self, number: int, is_chance: bool) -> str:
        return self._numbering.text_of(number, is_chance)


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
        if len(self._dealt) == game.dealing.places:
            self.position = Game(game.config, layout=layout_text(game.dealing.complete(self._dealt)))

    def _deal_chances(self) -> dict[str, float]:
        return {deal_action(placed): chance for placed, chance in self.get_game().dealing.chances(self._dealt).items()}

    def __str__(self) -> str:
        return str(self.position) if self.position else f"dealing: {layout_text([self._dealt])}"


pyspiel.register_game(_GAME_TYPE, LittleBigFishGame)
