"""One game, with a person or a bot in each seat."""

import random
from collections.abc import Iterator, Sequence

from sim.bots.players import Player
from sim.bots.plugins import BotError, Chooser, describe_failure
from sim.config import BUILTIN_BOTS, SEATS, Config, whole_number
from sim.config.limits import MAX_SEED
from sim.engine.compiled.streams import stream_key
from sim.engine.game import Game, IllegalAction
from sim.play.seats import Players
from sim.report.narration import NarratedAction, play_and_narrate
from sim.runner.training.trainer import Trainer

_ADVISER = Player("master", BUILTIN_BOTS["master"])


class Session:
    """People move by `act`; bots and chance by `advance`. The game goes on after `actions`, if any are given.

    A learned bot is trained when it is first asked.
    """

    def __init__(
        self,
        config: Config,
        players: Players,
        seed: int,
        layout: str | None = None,
        actions: Sequence[str] = (),
        adviser: Player = _ADVISER,
        trainer: Trainer | None = None,
    ) -> None:
        self.config, self.adviser, self.trainer = config, adviser, trainer or Trainer()
        self.seed = whole_number(str(seed), "seed", 0, MAX_SEED)
        self.players = dict(zip(SEATS, players, strict=True))
        self._start(layout, actions)

    @property
    def game(self) -> Game:
        """A copy of the position."""
        return self._game.copy()

    @property
    def log(self) -> tuple[NarratedAction, ...]:
        """Every action so far, with what happened in sentences."""
        return tuple(self._log)

    @property
    def last_move(self) -> tuple[NarratedAction, ...]:
        """The actions of the latest turn that has any; in the set-up, the latest one."""
        turn = self._log[-1].turn if self._log else 0
        return tuple([told for told in self._log if told.turn == turn] if turn else self._log[-1:])

    @property
    def waits_for(self) -> str | None:
        """The seat of the person who is to decide, if one is."""
        seat = self._game.to_move
        return seat if seat in self.players and self.players[seat] is None else None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_points)

    def legal_actions(self) -> list[str]:
        """Those that `act` takes now."""
        return self._game.legal_actions() if self.waits_for else []

    def act(self, action: str) -> NarratedAction:
        """Raises IllegalAction, and then changes nothing."""
        self._need_a_person()
        return self._play(action)

    def advance(self) -> Iterator[NarratedAction]:
        """Bots and chance move, one action for each item taken, until a person must decide. Raises BotError."""
        while (seat := self._game.to_move) and not self.waits_for:
            player = self.players.get(seat)
            yield self._play_bot(player, seat) if player else self._play(self._draw())

    def hint(self) -> NarratedAction:
        """What the adviser would play, and what would happen. Nothing is played."""
        self._need_a_person()
        action = self._bot(self.adviser, "hint").choose(self.game)
        return play_and_narrate(self.game, action)

    def undo(self) -> list[str]:
        """Goes back to the latest decision of a person. Returns the actions taken back, which may be none."""
        if not self._undo_points:
            return []
        actions, kept = [told.action for told in self._log], self._undo_points[-1]
        self._start(self._game.layout, actions[:kept])
        return actions[kept:]

    def _start(self, layout: str | None, actions: Sequence[str]) -> None:
        self._game = Game(self.config, self.seed, layout=layout)
        self._log: list[NarratedAction] = []
        self._undo_points: list[int] = []
        self._draws = 0
        self._bots: dict[str, Chooser] = {}  # made anew, since a Python bot may remember moves that were undone
        for action in actions:
            self._play(action)

    def _need_a_person(self) -> None:
        if not self.waits_for:
            raise IllegalAction("The game is over." if self._game.outcome else "No person is to move.")

    def _play(self, action: str) -> NarratedAction:
        is_a_persons, is_draw = self.waits_for, self._game.to_move == "chance"
        told = play_and_narrate(self._game, action)
        if is_a_persons:
            self._undo_points.append(len(self._log))
        self._draws += is_draw
        self._log.append(told)
        return told

    def _draw(self) -> str:
        """The k-th draw depends only on the seed, k and the pile, so an undo cannot fish for a better token."""
        chances = self._game.chances()
        return random.Random(self._seed_for(f"draw {self._draws}")).choices(list(chances), list(chances.values()))[0]

    def _bot(self, player: Player, purpose: str) -> Chooser:
        return self.trainer.ready(player, [self.config]).for_one_game(self.config, self._seed_for(purpose))

    def _play_bot(self, player: Player, seat: str) -> NarratedAction:
        self.trainer.ready(player, [self.config])  # a failure in training is not the bot's
        where = f"The bot {player.name!r}, in turn {self._game.turn},"
        try:
            if seat not in self._bots:
                # One that takes over in mid-game must not roll the dice of its first moves again.
                moves = sum(told.seat == seat for told in self._log)
                self._bots[seat] = self._bot(player, f"{seat} {moves or ''}".strip())
            action = self._bots[seat].choose(self.game)
        except (Exception, SystemExit) as error:
            raise BotError(f"{where} raised {describe_failure(error)}") from error
        try:
            return self._play(action)
        except IllegalAction as error:
            raise BotError(f"{where} chose an illegal action: {error}") from None

    def _seed_for(self, purpose: str) -> int:
        return int(stream_key(self.seed, "play", purpose)) % 2**32
