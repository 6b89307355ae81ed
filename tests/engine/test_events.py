"""Someone who sees only the events can follow the whole game."""

import random
from collections import Counter

import pytest

import sim
from sim.engine.events import KINDS, MOST_EVENTS
from tests.engine.lively import lively_choice
from tests.engine.positions import position
from tests.reference.board import SEATS, Board, Fish, name_of, other
from tests.variants import composed_variant, invented_variant


class Onlooker:
    """Moves the pieces as the events say. It knows the bookkeeping of the rules, and none of their judgements."""

    def __init__(self, game):
        self.config, self.board = game.config, Board(game.config, game.layout)
        self.places = {name_of(place): place for place in self.board}
        self.supplies, self.pile, self.captures = game.supplies, Counter(game.pile), dict.fromkeys(SEATS, 0)
        self.hands, self.steps_owed = {seat: Counter() for seat in SEATS}, dict.fromkeys(SEATS, 0)
        self.turn = self.steps_left = 0
        self.outcome = self.previous = None

    def facts(self):
        spaces = {name: self.board[place] for name, place in self.places.items()}
        return {name: getattr(self, name) for name in ("supplies", "captures", "steps_owed", "turn", "outcome")} | {
            "pile": +self.pile,
            "hands": {seat: +hand for seat, hand in self.hands.items()},
            "fish": {name: (space.fish.seat, space.fish.size) for name, space in spaces.items() if space.fish},
            "marks": {
                name: tuple(mark for mark in self.config.marks if mark in space.fish.marks)
                for name, space in spaces.items()
                if space.fish and space.fish.marks
            },
            "spaces": {name: space.kind for name, space in spaces.items()},
            "currents": {name: space.flow for name, space in spaces.items() if space.flow},
            "used_spaces": {
                seat: {name for name, space in spaces.items() if seat in space.spent_for} for seat in SEATS
            },
        }

    def see(self, event):
        self._see_board(event, event.space and self.board[self.places[event.space]])
        self._see_counts(event)
        assert event.turn == self.turn
        self.previous = event

    def _see_board(self, event, space):
        seat, fish = event.seat, (event.seat, event.size)
        match event.kind:
            case "placed" | "born":
                assert not space.fish
                space.fish = Fish(*fish)
                self.supplies[seat][event.size] -= 1
            case "stepped" | "drifted" | "moved":
                self.prey = space.fish
                self.board.move(self.places[event.origin], self.places[event.space])
                assert (space.fish.seat, space.fish.size) == fish
                assert event.kind == "stepped" or not self.prey
            case "captured" | "hooked" | "removed" | "eaten":
                lost = self.prey if event.kind == "captured" else space.fish
                assert (lost.seat, lost.size) == fish
                if event.kind != "captured":
                    space.fish = None
                self.supplies[seat][event.size] += self.config.rules.lost_figures == "return"
            case "grew" | "shrank":
                assert space.fish.seat == seat
                self.supplies[seat][space.fish.size] += 1
                self.supplies[seat][event.size] -= 1
                space.fish.size = event.size
                if self.previous.kind == "arrived":
                    self._spend(space, seat, self.config.rules.plankton)
            case "swapped":
                start = self.board[self.places[event.origin]]
                assert (start.fish.seat, start.fish.size) == fish
                start.fish, space.fish = space.fish, start.fish
            case "marked":
                space.fish.marks[event.name] = True
            case "unmarked" | "expired":
                assert space.fish.seat == seat
                del space.fish.marks[event.name]
            case "arrived":
                assert (space.kind, space.fish.seat) == (event.name, seat)
                self.was_spent = seat in space.spent_for
                if space.kind in self.config.all_spaces:
                    self._spend(space, seat, self.config.all_spaces[space.kind].uses)
            case "used_up":
                assert self.was_spent
            case "spun":
                for _ in range({"right": 1, "left": 3}[event.name]):
                    self.board.turn_right(self.places[event.space])
            case "used" | "acted":
                assert (space.fish.seat, space.fish.size) == fish

    def _spend(self, space, seat, uses):
        space.spent_for.update({"unlimited": (), "once_per_player": (seat,), "once": SEATS}[uses])

    def _see_counts(self, event):
        seat = event.seat
        match event.kind:
            case "stepped":
                self.steps_left -= self.config.sizes[event.size].cost
            case "scored":
                self.captures[seat] += event.amount
            case "reshuffled":
                self.pile = Counter(self.config.tokens) - self.hands["first"] - self.hands["second"]
            case "drew":
                self.pile[event.name] -= 1
            case "emptied":
                assert not self.pile.total()
            case "kept" | "used":
                self.hands[seat][event.name] += 1 if event.kind == "kept" else -1
            case "steps":
                self.steps_left += event.amount
            case "stuck" | "passed" | "acted":
                self.steps_left -= event.amount
            case "slowed":
                self.steps_owed[seat] += event.amount
            case "turn":
                assert (self.steps_left, event.turn) == (0, self.turn + 1)
                self.turn, self.steps_left, self.steps_owed[seat] = event.turn, event.amount, 0
            case "pie" if event.name == "swap":
                self._swap()
            case "ended":
                self.outcome = (seat or "draw", event.name)

    def _swap(self):
        for by_seat in (self.supplies, self.captures, self.hands, self.steps_owed):
            by_seat["first"], by_seat["second"] = by_seat["second"], by_seat["first"]
        for space in self.board.values():
            space.spent_for = set(map(other, space.spent_for))
            if space.fish:
                space.fish.seat = other(space.fish.seat)


@pytest.mark.slow
def test_events_account_for_every_change():
    kinds = set()
    for seed in (*range(3000, 3100), 3133):  # the last reshuffles its pile
        rng = random.Random(seed)
        game = sim.Game((invented_variant if seed < 3030 else composed_variant)(rng), seed)
        onlooker = Onlooker(game)
        while not game.outcome and len(game.history) < 80:
            game.play(lively_choice(rng, game))
            if len(game.events) == MOST_EVENTS:
                break
            for event in game.events:
                onlooker.see(event)
                kinds.add(event.kind)
            followed = onlooker.facts()
            shown = {fact: getattr(game, fact) for fact in followed}
            shown["used_spaces"] = {seat: set(spaces) for seat, spaces in game.used_spaces.items()}
            assert shown == followed, f"variant {seed}, after {' '.join(game.history)}"
            assert game.outcome or game.steps_left == onlooker.steps_left
    assert kinds == set(KINDS)


def test_a_flood_of_events_keeps_its_beginning_and_its_end():
    game = position("WPW./WWWW/WWWW/.WPW", "a1", "d4", "a1-c1 d4-b4", win__turn_limit=10_000)
    assert (len(game.events), game.events[0].kind) == (MOST_EVENTS, "stepped")
    assert (game.events[-1].kind, game.events[-1].turn) == ("ended", 10_000)
