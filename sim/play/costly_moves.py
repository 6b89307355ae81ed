"""The decisions that cost a person the most, as `master` sees them."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.bots.players import Player
from sim.bots.position_analysis.action_values import ActionValues
from sim.config import BUILTIN_BOTS
from sim.engine.game import Game
from sim.play.session import Session

LEAST_COST = 0.05  # a smaller difference is within what master's members disagree by
_JUDGE = Player("master", BUILTIN_BOTS["master"])
_SCREENING_MEMBERS, _LOOKED_AT_AGAIN = 2, 3  # all decisions get a glance, and this many times `most` a full look


class CostlyMove(NamedTuple):
    turn: int
    seat: str
    action: str
    better: str
    before: float  # the mover's chances with the better action; a draw counts half
    after: float  # and with the one that was played
    position: Game  # in which it was chosen

    @property
    def cost(self) -> float:
        return self.before - self.after

    @property
    def sentence(self) -> str:
        when = f"Turn {self.turn}" if self.turn else "Set-up"
        return (
            f"{when}, {self.seat} player: {self.action} left chances of {self.after:.0%}, "
            f"where {self.better} gave {self.before:.0%}."
        )


def costliest_moves(session: Session, most: int = 3) -> list[CostlyMove]:
    """Of each person, worst first. The session's trainer trains `master` if the variant is new to it."""
    decisions = list(_decisions(session))
    if not decisions:
        return []
    ensemble = session.trainer.ready(_JUDGE, [session.config]).ensemble
    assert ensemble
    action_values, found = ActionValues(ensemble, session.config), []
    for seat in session.players:
        own = [(game, action) for game, action in decisions if game.to_move == seat]
        own.sort(
            key=lambda each: (
                -_costly_move(each[0], each[1], action_values.action_chances(each[0], _SCREENING_MEMBERS)).cost
            )
        )
        moves = [
            _costly_move(game, action, action_values.action_chances(game))
            for game, action in own[: _LOOKED_AT_AGAIN * most]
        ]
        found += sorted((move for move in moves if move.cost >= LEAST_COST), key=lambda move: -move.cost)[:most]
    return found


def _decisions(session: Session) -> Iterator[tuple[Game, str]]:
    """Each position in which a person had a choice, and what they chose."""
    people = [seat for seat, player in session.players.items() if player is None]
    game = Game(session.config, layout=session.game.layout)
    for told in session.log:
        if game.to_move in people and len(game.legal_actions()) > 1:
            yield game.copy(), told.action
        game.play(told.action)


def _costly_move(game: Game, action: str, chances: dict[str, float]) -> CostlyMove:
    best = max(chances, key=chances.__getitem__)
    return CostlyMove(game.turn, str(game.to_move), action, best, chances[best], chances[action], game)
