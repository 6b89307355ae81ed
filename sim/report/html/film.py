"""A recorded game as frames for the viewer. The engine plays it; a frame holds what changed since the one before."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sim.config import Config
from sim.engine.game import Fish, Game
from sim.report.narration import narrate
from sim.report.words import counted
from sim.runner.replay import Recording

Frame = dict[str, Any]
Picture = dict[str, Mapping[str, object]]  # by layer

_WON_BY = {"captures": "by captures", "wipeout": "by wipeout", "turn_limit": "with more captures at the turn limit"}
_DRAWN_BY = {"both": "both players won at once", "turn_limit": "the turn limit was reached"}


class Film(NamedTuple):
    frames: list[Frame]
    opening: int  # the first frame with all fish placed
    left_out: int  # actions in the middle
    result: str


class _RememberingGame(Game):
    """The narration and the picture read the same board several times, and reading it is slow."""

    _fish: dict[str, Fish] | None = None
    _spaces: dict[str, str] | None = None

    @property
    def fish(self) -> dict[str, Fish]:
        self._fish = self._fish or super().fish
        return dict(self._fish)

    @property
    def spaces(self) -> dict[str, str]:
        self._spaces = self._spaces or super().spaces
        return dict(self._spaces)

    def play(self, action: str) -> None:
        super().play(action)
        self._fish = None
        if action.startswith("spin:"):
            self._spaces = None


def film(config: Config, recording: Recording, room: int) -> Film:
    """A game of more than `room` actions keeps its beginning and its end."""
    actions = recording.actions
    left_out = range(room // 2, len(actions) - room // 2) if len(actions) > room else range(0)
    game = _RememberingGame(config, layout=recording.layout)
    frames: list[Frame] = []
    shown: Picture = {}

    def shoot(sentence: str, **marks: str) -> None:
        picture = _picture(game)
        changes = {layer: found for layer in picture if (found := _changes(shown.get(layer, {}), picture[layer]))}
        frames.append({"say": sentence, "status": _status(game), "played": len(game.history), **marks, **changes})
        shown.update(picture)

    shoot("The tiles are dealt. The players now place their fish.")
    opening = 0
    for number, action in enumerate(actions):
        if number in left_out:
            game.play(action)
            if number == left_out[-1]:
                shoot(f"The replay skips {counted(len(left_out), 'action')} here.")
            continue
        before = game.copy()
        game.play(action)
        shoot(narrate(before, action, game), **_marks(action))
        if not opening and game.turn:
            opening = len(frames) - 1
    return Film(frames, opening, len(left_out), _result(recording.winner, recording.reason, recording.turns))


def _result(winner: str, reason: str, turns: int) -> str:
    if winner == "draw":
        return f"A draw in turn {turns:,}: {_DRAWN_BY[reason]}."
    return f"The {winner} player wins {_WON_BY[reason]} in turn {turns:,}."


def _status(game: Game) -> str:
    turn, mover = game.turn, game.to_move
    if mover is None and game.outcome:
        return _result(*game.outcome, turn)
    stage = f"Turn {turn:,}" if turn else "Set-up"
    return f"{stage}: a token is drawn next" if mover == "chance" else f"{stage}: {mover} player to move"


def _picture(game: Game) -> Picture:
    pile = game.pile
    supplies = {f"{seat}-{size}": count for seat, supply in game.supplies.items() for size, count in supply.items()}
    return {
        "spaces": {space: kind for space, kind in game.spaces.items() if kind != "sea"},
        "fish": {space: f"{seat}-{size}" for space, (seat, size) in game.fish.items()},
        "used": {f"{space} {seat}": seat for seat, spaces in game.used_plankton.items() for space in spaces},
        "counts": {
            **{f"{seat}-captures": count for seat, count in game.captures.items()},
            **supplies,
            **{f"token-{place}": pile.get(name, 0) for place, name in enumerate(game.config.tokens)},
        },
    }


def _changes(before: Mapping[str, object], after: Mapping[str, object]) -> dict[str, object]:
    """None stands for what is gone."""
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    return changed | {key: None for key in before if key not in after}


def _marks(action: str) -> dict[str, str]:
    """The spaces that the viewer points at."""
    verb, _, rest = action.partition(":")
    if verb == "draw":
        return {}
    if verb == "spin":
        return {"tile": rest.partition(":")[0]}
    if rest:
        return {"to": rest}
    start, _, end = action.partition("-")
    return {"from": start, "to": end}
