"""A recorded game as frames for the viewer. A frame holds only what the viewer does not show already."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from sim.config import Config
from sim.config.effects import EFFECTS
from sim.engine.actions import ALL_STEPS, list_actions
from sim.engine.codes import MAX_ACTIONS
from sim.engine.events import Event, Log
from sim.engine.game import Game, IllegalAction, internals
from sim.engine.play import play
from sim.report.grammar import counted
from sim.report.html.art import badges, space_art
from sim.report.narration import NarratedAction, is_cut, play_and_narrate
from sim.report.outcome import result_headline
from sim.runner.replay import Recording


def skipped_to(config: Config, layout: str, actions: Iterable[str]) -> Game:
    """The position after the actions, with no history. It is several times quicker than `Game.play`."""
    game = Game(config, layout=layout)
    # No copy shares this position yet, so it may change in place.
    rules, (state, terrain), text, _ = internals(game)
    buffer = np.empty(MAX_ACTIONS, np.int64)
    list_legal = partial(list_actions, rules, state, terrain)
    play_code = partial(play, rules, state, terrain, Log.new())
    known: dict[str, int] = {}
    for action in actions:
        legal = buffer[: list_legal(ALL_STEPS, buffer)].tolist()
        if action not in known:
            known |= {text(code): code for code in legal}
        if known.get(action) not in legal:
            raise IllegalAction(f"{action!r} is not legal in turn {game.turn}.")
        play_code(known[action])
    return game


Frame = dict[str, Any]
Layer = dict[str, object]


class ReplayFrames(NamedTuple):
    frames: list[Frame]
    opening: int  # the first frame with all fish placed
    left_out: int  # actions in the middle
    result: str


def make_frames(config: Config, recording: Recording, limit: int) -> ReplayFrames:
    """A game of more than `limit` actions keeps its beginning and its end."""
    actions = recording.actions
    left_out = range(limit // 2, len(actions) - limit // 2) if len(actions) > limit else range(0)
    game, maker = Game(config, layout=recording.layout), FrameMaker()
    frames = [maker.position_frame(game, "The tiles are dealt. The players now place their fish.", 0)]
    opening = 0
    for number in chain(range(left_out.start), left_out[-1:], range(left_out.stop, len(actions))):
        if number in left_out:
            game = skipped_to(config, recording.layout, actions[: left_out.stop])
            skip = f"The replay skips {counted(len(left_out), 'action')} here, and goes on in turn {game.turn:,}."
            frames.append(maker.position_frame(game, skip, number + 1))
        else:
            frames.append(maker.action_frame(game, play_and_narrate(game, actions[number]), number + 1))
        if not opening and game.turn:
            opening = len(frames) - 1
    return ReplayFrames(
        frames, opening, len(left_out), result_headline(recording.winner, recording.reason, recording.turns)
    )


class FrameMaker:
    """Makes the frames of one game, in order. `played` is the number of actions so far."""

    def __init__(self) -> None:
        self._shown: dict[str, Layer] = {}

    def position_frame(self, game: Game, sentence: str, played: int) -> Frame:
        """For a position that no single action led to."""
        return self._frame(game, sentence, played, _pieces(game) | _terrain(game))

    def action_frame(self, game: Game, told: NarratedAction, played: int) -> Frame:
        """`game` stands after the action."""
        has_turned = is_cut(told.events) or any(map(_changes_terrain, told.events))
        layers = _pieces(game) | (_terrain(game) if has_turned else {})
        return self._frame(game, told.text, played, layers) | _marks(game.config, told.events)

    def _frame(self, game: Game, sentence: str, played: int, layers: dict[str, Layer]) -> Frame:
        changes = {name: _changes(self._shown.get(name, {}), layer) for name, layer in layers.items()}
        self._shown |= layers
        return {"say": sentence, "status": _status(game), "played": played} | {
            n: new for n, new in changes.items() if new
        }


def _changes_terrain(event: Event) -> bool:
    return event.kind == "spun" or (event.kind == "effect" and EFFECTS[str(event.name)].changes_terrain)


def _status(game: Game) -> str:
    if game.outcome:
        return result_headline(*game.outcome, game.turn)
    stage = f"Turn {game.turn:,}" if game.turn else "Set-up"
    if game.decision == "pie":
        return f"{stage}: second player to keep or swap sides"
    if game.decision == "roll":
        return f"{stage}: the die is rolled next"
    return f"{stage}: a token is drawn next" if game.to_move == "chance" else f"{stage}: {game.to_move} player to move"


def _terrain(game: Game) -> dict[str, Layer]:
    currents = game.currents
    grounds = {space: (kind, currents.get(space)) for space, kind in game.spaces.items() if kind != "sea"}
    art = {ground: space_art(game.config, *ground) for ground in set(grounds.values())}
    return {"spaces": {space: art[ground] for space, ground in grounds.items()}}


def _pieces(game: Game) -> dict[str, Layer]:
    config, pile, hands, supplies = game.config, game.pile, game.hands, game.supplies
    counts: Layer = {f"token-{place}": pile.get(name, 0) for place, name in enumerate(config.tokens)}
    for seat, captures in game.captures.items():
        counts |= {f"{seat}-captures": captures, f"{seat}-owed": game.steps_owed[seat]}
        counts |= {f"{seat}-{size}": count for size, count in supplies[seat].items()}
        for place, name in enumerate(config.tokens):
            if name in config.rules.kept_tokens:
                counts[f"{seat}-hand-{place}"] = hands[seat].get(name, 0)
        spent = game.used_rules[seat]
        counts |= {f"{seat}-spent-{place}": 1 for place, name in enumerate(config.house_rules) if name in spent}
    art = badges(config)
    return {
        "badges": {f"{at} {art[name].place}": f"{art[name].id}-worn" for at, own in game.marks.items() for name in own},
        "fish": {space: f"{seat}-{size}" for space, (seat, size) in game.fish.items()},
        "used": {f"{space} {seat}": seat for seat, spaces in game.used_spaces.items() for space in spaces},
        "counts": counts,
    }


def _changes(shown: Mapping[str, object], layer: Mapping[str, object]) -> Layer:
    """None stands for what is gone."""
    changed = {key: value for key, value in layer.items() if shown.get(key) != value}
    return changed | {key: None for key in shown if key not in layer}


def _marks(config: Config, events: Sequence[Event]) -> Frame:
    """What the viewer points at: the way that a fish took, the tile that turned, the house rules that fired."""
    marks: Frame = {}
    if fired := {event.name for event in events if event.kind == "fired"}:
        marks["fired"] = [place for place, name in enumerate(config.house_rules) if name in fired]
    if tiles := {event.space for event in events if event.kind == "spun"}:
        # Nothing else is marked, since it may have turned away.
        return marks | ({"tile": tiles.pop()} if len(tiles) == 1 else {})
    if first := next((event for event in events if event.space and event.kind != "expired"), None):
        marks |= {"from": first.origin, "to": first.space} if first.origin else {"to": first.space}
        if path := [event.space for event in events if event.origin and event is not first]:
            marks["path"] = path
    return marks
