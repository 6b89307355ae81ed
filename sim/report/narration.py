"""An action in plain words, from the events that the engine gives for it."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from sim.config import load_builtin
from sim.engine.events import MOST_EVENTS, Event
from sim.engine.game import Game
from sim.report.grammar import counted
from sim.report.outcome_words import result_sentence
from sim.report.rulebook import effects_clause, house_rule_sentence, space_sentence, token_sentence

_MOST_SENTENCES = 30
_WAYS = {"left": "anticlockwise", "right": "clockwise"}
_AFTER_A_LIST = ("fired", "turn", "stuck", "ended")
_SILENT = ("effect", "emptied")
_PLAIN = {
    "placed": "The {seat} player places a {size} fish on {space}.",
    "born": "A {size} fish is born to the {seat} player on {space}.",
    "hooked": "The {seat} player's {size} fish on {space} is hooked.",
    "moved": "The {size} fish on {origin} moves to {space}.",
    "grew": "The {seat} player's fish on {space} grows to {size}.",
    "shrank": "The {seat} player's fish on {space} shrinks to {size}.",
    "declined": "The {seat} player chooses not to grow the fish on {space}.",
    "reshuffled": "The discarded tokens return to the pile.",
    "kept": "It goes to their hand.",
    "emptied": "",
    "claimed": "",
    "ended": "",
}


class Told(NamedTuple):
    """An action that has been played."""

    turn: int  # the one in which it was chosen
    seat: str  # a draw belongs to the player whose turn it is
    action: str
    text: str  # plain, and may hold names as their designer typed them
    events: tuple[Event, ...]


def play_and_tell(game: Game, action: str) -> Told:
    """Raises IllegalAction, and then changes nothing."""
    turn, seat = game.turn, game.mover
    game.play(action)
    events = game.events
    sentences = list(filter(None, _Teller(game, action, events).sentences()))
    if len(sentences) > _MOST_SENTENCES:
        sentences[_MOST_SENTENCES - 2 : -1] = [_left_out(game)]
    return Told(turn, seat, action, " ".join(sentences), events)


def is_cut(events: tuple[Event, ...]) -> bool:
    """Whether the engine may have left some out before the last."""
    return len(events) == MOST_EVENTS


class _Teller:
    """`game` stands after the action. Each method takes from the queue the further events that it tells."""

    def __init__(self, game: Game, action: str, events: tuple[Event, ...]) -> None:
        self._game, self._config, self._action = game, game.config, action
        self._events = deque(events[:-1] if is_cut(events) else events)
        self._is_cut = is_cut(events)
        self._effect: Event | None = None
        self._rules_told: set[str] = set()

    def sentences(self) -> Iterator[str]:
        verb, _, space = self._action.partition(":")
        if verb == "pick" and not self._is_next("shrank"):
            yield f"The fish on {space} is picked, and nothing happens to it."
        while self._events:
            event = self._events.popleft()
            if event.kind in _PLAIN:
                yield _PLAIN[event.kind].format(**event._asdict())
            else:
                yield from getattr(self, f"_tell_{event.kind}", self._tell_any_other)(event)
        if self._is_cut:
            yield _left_out(self._game)
        if self._game.outcome:
            yield result_sentence(self._game)

    def _tell_stepped(self, step: Event) -> Iterator[str]:
        route = " through a wreck" if step.amount else ""
        text = f"The {step.seat} player moves a {step.size} fish from {step.origin}{route} to {step.space}"
        if prey := self._take("captured"):
            worth = score.amount if (score := self._take("scored")) else 0
            counts = "" if worth == 1 else f", which counts as {counted(worth, 'capture')}"
            text += f" and captures a {prey.size} fish{counts} ({self._progress(str(step.seat))})"
        yield f"{text}."

    def _tell_drifted(self, drift: Event) -> Iterator[str]:
        while further := self._take("drifted"):
            drift = further
        yield f"The current carries it to {drift.space}."

    def _tell_arrived(self, arrival: Event) -> Iterator[str]:
        kind = str(arrival.name)
        if self._take("used_up"):
            spent = "This player has eaten that plankton already."
            yield spent if kind == "plankton" else f"That {kind} space is used up, so nothing happens."
        elif kind == "current":
            yield "It stays on a current, which can carry it no further."
        elif kind == "plankton" and (growth := self._take("grew")):
            yield f"It eats plankton and grows to {growth.size}."
        elif kind == "plankton":
            yield "It cannot grow on the plankton." if self._comes_to_nothing() else "It finds plankton, and may grow."
        elif kind in self._config.spaces:
            yield f"It lands on {'an' if kind[0].lower() in 'aeiou' else 'a'} {kind} space."
            yield space_sentence(self._config, kind)
            yield self._nothing() if self._config.spaces[kind].effects else ""
        else:
            obstacle = "no fish can be born" if kind == "birth" else "the pile is empty"
            yield f"It lands on a {kind} space{f', but {obstacle}' if self._comes_to_nothing() else ''}."

    def _tell_drew(self, draw: Event) -> Iterator[str]:
        yield f"The {draw.seat} player draws the {draw.name} token."
        yield from self._token(str(draw.name))

    def _tell_used(self, use: Event) -> Iterator[str]:
        yield f"The {use.seat} player uses the {use.name} token on the {use.size} fish on {use.space}."
        yield from self._token(str(use.name))

    def _token(self, name: str) -> Iterator[str]:
        if self._config.token_effects[name] != _boxed_tokens().get(name) or name in self._config.rules.kept_tokens:
            yield token_sentence(self._config, name)
        yield self._nothing()

    def _tell_fired(self, firing: Event) -> Iterator[str]:
        name = str(firing.name)
        when = "Then" if self._config.house_rules[name].when == "step" else f"As turn {firing.turn:,} begins,"
        if name in self._rules_told:
            yield f"{when} the house rule {name} applies to the {firing.seat} player."
        else:
            yield f"{when} a house rule applies to the {firing.seat} player."
            yield house_rule_sentence(self._config, name)
        self._rules_told.add(name)
        yield self._nothing()

    def _tell_effect(self, effect: Event) -> Iterator[str]:
        self._effect = effect
        yield from ()

    def _tell_any_other(self, event: Event) -> Iterator[str]:
        """A kind of event with no sentence here is told, once, in the words of the effect that caused it."""
        if effect := self._effect:
            self._effect = None
            yield f"For the {effect.seat} player: {effects_clause([str(effect.name)])}."

    def _tell_scored(self, score: Event) -> Iterator[str]:
        verb, amount = "scores" if score.amount > 0 else "loses", self._total(score)
        yield f"The {score.seat} player {verb} {counted(abs(amount), 'capture')} ({self._progress(str(score.seat))})."

    def _tell_steps(self, change: Event) -> Iterator[str]:
        amount = self._total(change)
        told = f"gains {counted(amount, 'extra step')}" if amount > 0 else f"loses {counted(-amount, 'step')}"
        yield f"The {change.seat} player {told}."

    def _tell_slowed(self, slowing: Event) -> Iterator[str]:
        yield f"The {slowing.seat} player's next turn will have {counted(self._total(slowing), 'step')} fewer."

    def _tell_spun(self, spin: Event) -> Iterator[str]:
        tiles = {spin.space}
        while further := self._take("spun"):
            tiles.add(further.space)
        corner, reach = str(spin.space), self._config.board.tile_size - 1
        span = f"from {corner} to {chr(ord(corner[0]) + reach)}{int(corner[1:]) + reach}" if reach else f"at {corner}"
        which = "every tile" if len(tiles) > 1 else f"the tile {span}"
        yield f"The {spin.seat} player spins {which} a quarter turn {_WAYS[str(spin.name)]}."

    def _tell_stuck(self, stuck: Event) -> Iterator[str]:
        yield f"The {stuck.seat} player has no legal step and loses the rest of the turn."

    def _tell_turn(self, turn: Event) -> Iterator[str]:
        if not turn.amount:
            yield f"The {turn.seat} player has no steps in turn {turn.turn:,}."
        elif last := self._take("stuck"):
            while self._is_next("turn", "stuck"):
                self._take("turn")
                last = self._events.popleft()
            if last.turn == turn.turn:
                yield f"The {turn.seat} player has no legal step and loses turn {turn.turn:,}."
            else:
                yield f"Neither player has a legal step in turns {turn.turn:,} to {last.turn:,}."

    def _tell_pie(self, pie: Event) -> Iterator[str]:
        if pie.name == "swap":
            yield "The second player swaps sides, and takes over the fish that opened. The first player moves next."
        else:
            yield "The second player keeps their side."

    def _is_next(self, *kinds: str) -> bool:
        return len(self._events) >= len(kinds) and all(self._events[at].kind == kind for at, kind in enumerate(kinds))

    def _take(self, kind: str) -> Event | None:
        return self._events.popleft() if self._is_next(kind) else None

    def _total(self, event: Event) -> int:
        """Its amount, with that of the next effects while they do the very same."""
        amount = event.amount
        while self._is_next("effect", event.kind) and self._events[1] == event:
            self._take("effect")
            amount += self._events.popleft().amount
        return amount

    def _comes_to_nothing(self) -> bool:
        """Whether what has just begun changes nothing and asks nothing."""
        caused = list(takewhile(lambda event: event.kind not in _AFTER_A_LIST, self._events))
        is_open = len(caused) == len(self._events) and (self._is_cut or self._game.decision not in ("step", "pie"))
        return not is_open and all(event.kind in _SILENT for event in caused)

    def _nothing(self) -> str:
        return "Nothing happens." if self._comes_to_nothing() else ""

    def _progress(self, seat: str) -> str:
        if self._is_cut:
            return f"of {getattr(self._config.win.captures, seat)} to win"
        to_come = sum(event.amount for event in self._events if event.kind == "scored" and event.seat == seat)
        return f"{self._game.captures[seat] - to_come} of {getattr(self._config.win.captures, seat)}"


def _left_out(game: Game) -> str:
    return f"What follows, up to turn {game.turn:,}, is too long to tell."


@cache
def _boxed_tokens() -> dict[str, tuple[str, ...]]:
    return dict(load_builtin("base").token_effects)
