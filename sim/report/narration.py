"""An action in plain words, from the events that the engine gives for it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from sim.config import SIZES
from sim.config.effects import EFFECTS, MOMENTS, Trait
from sim.config.model import EffectCall, Effects
from sim.config.possibilities import effects_of_space
from sim.config.wording import THE_FISH, effects_clause, idle_clause, takes_the_fish
from sim.engine.codes import NONE, SPACE_SCRIPTS
from sim.engine.events import MOST_EVENTS, Event
from sim.engine.game import Game, internals
from sim.engine.notation import kind_names, space_name
from sim.report.grammar import capital, counted, with_article
from sim.report.outcome import result_sentence
from sim.report.rulebook import boxed_game, house_rule_sentence, space_sentence, token_sentence

_MOST_SENTENCES = 30
_WAYS = {"left": "anticlockwise", "right": "clockwise"}
_OFFSETS = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}
_AFTER_AN_EFFECT = ("effect", "fired", "turn", "stuck", "expired", "ended")
_WHEN = {"game_start": "After set-up,", "turn_start": "As turn {:,} begins,", "turn_end": "As turn {:,} ends,"}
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
    "removed": "The {seat} player's {size} fish on {space} is lost.",
    "eaten": "The {seat} player's {size} fish on {space} is eaten.",
    "swapped": "The fish on {origin} and the fish on {space} change places.",
    "marked": "The {seat} player's {size} fish on {space} gains the mark {name}.",
    "unmarked": "The {seat} player's {size} fish on {space} loses the mark {name}.",
    "expired": "The mark {name} comes off the fish on {space}.",
    "passed": "The {seat} player passes.",
    "emptied": "",
    "claimed": "",
    "ended": "",
}


class NarratedAction(NamedTuple):
    """An action that has been played."""

    turn: int  # the one in which it was chosen
    seat: str  # a draw belongs to the player whose turn it is
    action: str
    text: str  # plain, and may hold names as their designer typed them
    events: tuple[Event, ...]


def play_and_narrate(game: Game, action: str) -> NarratedAction:
    """Raises IllegalAction, and then changes nothing."""
    before, turn, seat = game.copy(), game.turn, game.mover
    game.play(action)
    events = game.events
    sentences = list(filter(None, _Narrator(before, game, action, events).sentences()))
    if len(sentences) > _MOST_SENTENCES:
        sentences[_MOST_SENTENCES - 2 : -1] = [_left_out(game)]
    return NarratedAction(turn, seat, action, " ".join(sentences), events)


def is_cut(events: tuple[Event, ...]) -> bool:
    """Whether the engine may have left some out before the last."""
    return len(events) == MOST_EVENTS


def waiting_effect(game: Game) -> str:
    """The effect that waits for a decision, as a clause."""
    scene = _MidAction(game)
    return effects_clause([scene.call()], game.config.rules, scene.fish)


def _effects_under_way(game: Game) -> Effects:
    config, script = game.config, int(internals(game).position.state.script)
    if script == NONE:
        return ()
    if game.token:
        return config.token_effects[game.token]
    if game.house_rule:
        return config.house_rules[game.house_rule].do
    return effects_of_space(config, kind_names(config)[script - SPACE_SCRIPTS])


def _has_tile(game: Game) -> bool:
    """Whether the effects under way are confined to a tile."""
    return bool(internals(game).position.state.tile != NONE)


class _MidAction:
    """What the causes need of the position in the middle of an action, kept up with its events."""

    def __init__(self, before: Game) -> None:
        self._before, self._rules = before, before.config.rules
        arrival = int(internals(before).position.state.arrival)
        self._space = None if arrival == NONE else space_name(arrival, before.config.board.width)
        fish = before.fish.get(self._space or "")
        self.size = fish.size if fish else None  # of "the fish", unless it is gone
        self.has_tile = _has_tile(before)
        self._effects, self._begun = _effects_under_way(before), int(internals(before).position.state.next_effect)
        self.small_figures = {seat: supply[SIZES[0]] for seat, supply in before.supplies.items()}

    def call(self, ahead: int = 0) -> EffectCall:
        """The effect that began last, or one after it. Events name an effect, but not its arguments."""
        return EffectCall.of(self._effects[self._begun - 1 + ahead])

    def follow(self, event: Event) -> None:
        self._follow_effects(event)
        self._follow_fish(event)
        self._follow_figures(event)

    def _follow_effects(self, event: Event) -> None:
        kind, name, config = event.kind, str(event.name), self._before.config
        if kind == "effect":
            self._begun += 1
        elif kind == "arrived":
            self._effects, self._begun = effects_of_space(config, name), 0
            self.has_tile = (name, self._rules.birth) != ("birth", "anywhere")
        elif kind in ("drew", "used"):
            self._effects, self._begun, self.has_tile = config.token_effects[name], 0, True
        elif kind == "fired":
            rule = config.house_rules[name]
            self._effects, self._begun, self.has_tile = rule.do, 0, MOMENTS[rule.when].has_fish

    def _follow_fish(self, event: Event) -> None:
        if event.kind in ("stepped", "used", "acted", "drifted", "moved", "swapped"):
            self._space, self.size = event.space, event.size
        elif event.kind == "spun" and self._space:
            self._space = _after_spin(self._space, event, self._before.config.board.tile_size)
        elif event.kind in ("grew", "shrank") and event.space == self._space:
            self.size = event.size
        elif event.kind in ("hooked", "removed", "eaten") and event.space == self._space:
            self._space = self.size = None

    def _follow_figures(self, event: Event) -> None:
        kind, seat, is_small = event.kind, str(event.seat), event.size == SIZES[0]
        if kind in ("grew", "shrank"):
            self.small_figures[seat] += (kind, event.size) == ("grew", SIZES[1])
            self.small_figures[seat] -= is_small
        elif kind in ("placed", "born"):
            self.small_figures[seat] -= is_small
        elif kind in ("captured", "hooked", "removed", "eaten"):
            self.small_figures[seat] += is_small and self._rules.lost_figures == "return"
        elif (kind, event.name) == ("pie", "swap"):
            self.small_figures = dict(zip(self.small_figures, reversed(self.small_figures.values()), strict=True))

    @property
    def fish(self) -> str | None:
        return THE_FISH if self.has_tile else None


def _after_spin(space: str, spin: Event, side: int) -> str:
    """Where that space is once a tile has turned."""
    corner = str(spin.space)
    across, up = ord(space[0]) - ord(corner[0]), int(space[1:]) - int(corner[1:])
    if not (0 <= across < side and 0 <= up < side):
        return space
    across, up = (up, side - 1 - across) if spin.name == "right" else (side - 1 - up, across)
    return f"{chr(ord(corner[0]) + across)}{int(corner[1:]) + up}"


class _Narrator:
    """`game` stands after the action. Each method takes from the queue the further events that it tells."""

    def __init__(self, before: Game, game: Game, action: str, events: tuple[Event, ...]) -> None:
        self._before, self._game, self._config, self._action = before, game, game.config, action
        self._all_events = events[:-1] if is_cut(events) else events
        self._events = deque(self._all_events)
        self._is_cut = is_cut(events)
        self._effect: Event | None = None
        self._rules_told: set[str] = set()

    def sentences(self) -> Iterator[str]:
        verb, _, space = self._action.partition(":")
        if verb == "pick" and (why := self._why_pick_is_idle(space)):
            yield f"The fish on {space} is picked, but {why}."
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
            spent, is_own = "This player has eaten that plankton already.", self._config.rules.plankton != "once"
            yield spent if kind == "plankton" and is_own else f"That {kind} space is used up, so nothing happens."
        elif kind == "current":
            yield f"It stays on the current: {self._why_it_rests(arrival)}."
        elif kind == "plankton" and (growth := self._take("grew")):
            yield f"It eats plankton and grows to {growth.size}."
        elif kind == "plankton" and self._game.decision == "grow":
            yield "It finds plankton, and may grow."
        elif kind == "plankton" and (self._events or not self._is_cut):
            why = self._why_it_stays(str(arrival.seat), str(self._scene().size), 1)
            yield f"It finds plankton, but cannot grow: {why}."
        elif kind in self._config.spaces:
            yield f"It lands on {with_article(kind)} space."
            yield space_sentence(self._config, kind)
        else:
            yield f"It lands on a {kind} space."

    def _tell_drew(self, draw: Event) -> Iterator[str]:
        yield f"The {draw.seat} player draws the {draw.name} token."
        yield from self._token(str(draw.name))

    def _tell_used(self, use: Event) -> Iterator[str]:
        yield f"The {use.seat} player uses the {use.name} token on the {use.size} fish on {use.space}."
        yield from self._token(str(use.name))

    def _token(self, name: str) -> Iterator[str]:
        sentence, box = token_sentence(self._config, name), boxed_game()
        if not self._config.token_effects[name] and not self._is_next("kept"):
            yield "That token has no effect."
        elif name not in box.tokens or sentence != token_sentence(box, name):
            yield sentence

    def _tell_acted(self, act: Event) -> Iterator[str]:
        yield f"The {act.seat} player takes the action {act.name} with the {act.size} fish on {act.space}."
        self._take("fired")
        yield house_rule_sentence(self._config, str(act.name))

    def _tell_rolled(self, roll: Event) -> Iterator[str]:
        applies = self._is_next("fired") and self._events[0].name == roll.name
        missed = f", so the house rule {roll.name} does not apply" * (not applies)
        yield f"The {roll.seat} player rolls a {roll.amount}{missed}."

    def _tell_fired(self, firing: Event) -> Iterator[str]:
        name = str(firing.name)
        when = _WHEN.get(self._config.house_rules[name].when, "Then").format(firing.turn)
        if name in self._rules_told:
            yield f"{when} the house rule {name} applies to the {firing.seat} player."
        else:
            yield f"{when} a house rule applies to the {firing.seat} player."
            yield house_rule_sentence(self._config, name)
        self._rules_told.add(name)

    def _tell_effect(self, effect: Event) -> Iterator[str]:
        self._effect = effect
        while self._events and self._events[0] == effect and (scene := self._scene()).call(1) == scene.call():
            self._events.popleft()  # it did nothing, and neither will its repeats
        is_waiting = self._is_cut or self._game.decision not in ("step", "pie", "roll")
        if self._events[0].kind in _AFTER_AN_EFFECT if self._events else not is_waiting:
            yield f"{capital(self._why_idle(str(effect.seat)))}."

    def _tell_any_other(self, event: Event) -> Iterator[str]:
        """A kind of event with no sentence here is told, once, in the words of the effect that caused it."""
        if effect := self._effect:
            self._effect = None
            clause = effects_clause([str(effect.name)], self._config.rules, self._scene().fish)
            yield f"For the {effect.seat} player: {clause}."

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
            yield f"The {turn.seat} player has no steps in turn {turn.turn:,}, since they owed them all."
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

    def _scene(self) -> _MidAction:
        """After the events that have been taken. Few actions need it, so it is not kept."""
        scene = _MidAction(self._before)
        for event in self._all_events[: len(self._all_events) - len(self._events)]:
            scene.follow(event)
        return scene

    def _why_pick_is_idle(self, space: str) -> str:
        call, (seat, size) = _MidAction(self._before).call(), self._before.fish[space]
        traits = EFFECTS[call.name].traits
        if Trait.GROWS in traits and not self._is_next("grew"):
            return f"cannot grow: {self._why_it_stays(seat, size, 1)}"
        if Trait.SHRINKS in traits and not self._is_next("shrank"):
            return f"cannot shrink: {self._why_it_stays(seat, size, -1)}"
        return f"does not have the mark {call.mark}" * (Trait.UNMARKS in traits and not self._is_next("unmarked"))

    def _why_idle(self, seat: str) -> str:
        scene, rules = self._scene(), self._config.rules
        call = scene.call()
        name, effect, clause = call.name, EFFECTS[call.name], effects_clause([call], rules, scene.fish)
        if call.which or call.for_enemy:
            is_unmatched = call.which and not call.all
            return f'there is no fish for "{clause}"' if is_unmatched else f'nothing comes of "{clause}"'
        on_the_fish = effect.needs_fish and Trait.DRAWS not in effect.traits
        takes_it = Trait.REMOVES_OWN in effect.traits and takes_the_fish(rules, scene.fish)
        if not scene.size and (on_the_fish or takes_it):
            return f'the fish is gone, so "{clause}" is skipped'
        if Trait.UNMARKS in effect.traits:
            return f"the fish does not have the mark {call.mark}"
        if on_the_fish and effect.traits & (Trait.GROWS | Trait.SHRINKS):
            verb, way = ("grow", 1) if Trait.GROWS in effect.traits else ("shrink", -1)
            return f"the fish cannot {verb}: {self._why_it_stays(seat, str(scene.size), way)}"
        if Trait.ADDS_FISH in effect.traits and not scene.small_figures[seat]:
            return f"no fish is born: the {seat} player has no {SIZES[0]} figure in supply"
        return idle_clause(name, rules, scene.fish) or f"the effect {name} changes nothing"

    def _why_it_stays(self, seat: str, size: str, way: int) -> str:
        """Why a fish did not become one size bigger (1) or smaller (-1)."""
        sizes, rank = self._config.sizes_in_use, SIZES.index(size) + way
        if 0 <= rank < len(sizes):
            return f"the {seat} player has no {sizes[rank]} figure in supply"
        return f"{size} is the {'largest' if way > 0 else 'smallest'} size"

    def _why_it_rests(self, arrival: Event) -> str:
        """Nothing but the fish has moved since the action began, so the position before it will do."""
        before, board, here, step = self._before, self._config.board, str(arrival.space), self._all_events[0]
        across, up = _OFFSETS[before.currents[here]]
        column, row = ord(here[0]) - ord("a") + across, int(here[1:]) - 1 + up
        column = column % board.width if board.wrap else column
        if not (0 <= column < board.width and 0 <= row < board.height):
            return "the arrow points off the board"
        ahead = space_name(row * board.width + column, board.width)
        if any(event.kind == "drifted" and event.origin == ahead for event in self._all_events):
            return f"it has drifted from {ahead} already"
        if ahead in before.fish and ahead != step.origin:
            return f"the fish on {ahead} is in the way"
        return f"it cannot stop on the {before.spaces[ahead]} at {ahead}"

    def _progress(self, seat: str) -> str:
        if self._is_cut:
            return f"of {getattr(self._config.win.captures, seat)} to win"
        to_come = sum(event.amount for event in self._events if event.kind == "scored" and event.seat == seat)
        return f"{self._game.captures[seat] - to_come} of {getattr(self._config.win.captures, seat)}"


def _left_out(game: Game) -> str:
    return f"What follows, up to turn {game.turn:,}, is too long to tell."
