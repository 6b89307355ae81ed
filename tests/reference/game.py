"""The course of a game: one generator that reads like the rules. It yields at each decision and is sent the choice."""

from collections import Counter
from itertools import count, zip_longest

from tests.reference import effects, steps
from tests.reference.board import SEATS, SIZES, Board, name_of, other
from tests.reference.conditions import Step, holds


class GameOver(Exception):
    pass


class Reference:
    def __init__(self, config, layout_text):
        self.config = config
        self.board = Board(config, layout_text)
        self.outer_row = {"first": 0, "second": self.board.height - 1}
        self.supply = {
            seat: {size: getattr(getattr(config.fish.supply, size), seat) for size in SIZES} for seat in SEATS
        }
        self.captures, self.steps_owed, self.turns_begun, self.lost = (dict.fromkeys(SEATS, 0) for _ in range(4))
        self.claimed, self._used_rules = set(), {seat: set() for seat in SEATS}
        self.pile, self.discards = +Counter(config.tokens), Counter()
        self.hands = {seat: Counter() for seat in SEATS}
        self.turn = self.steps_left = 0
        self.outcome = self.die = self.token = self.effect = self.house_rule = None
        self.births = self.growths = self.wreck_passes = self.tokens_drawn = 0
        self.pile_emptied = self.big_fish = self.swapped = False
        self.uses = Counter()  # how often each space, token and house rule came into play
        self.met = Counter()  # the parts of the rules that this game has exercised
        self._game = self._play_game()
        self.to_move, self.decision, self._options = next(self._game)

    @property
    def fish(self):
        return {name_of(at): (space.fish.seat, space.fish.size) for at, space in self.board.items() if space.fish}

    @property
    def spaces(self):
        return {name_of(at): space.kind for at, space in self.board.items()}

    @property
    def currents(self):
        return {name_of(at): space.flow for at, space in self.board.items() if space.flow}

    @property
    def used_spaces(self):
        return {seat: {name_of(at) for at, space in self.board.items() if seat in space.spent_for} for seat in SEATS}

    @property
    def marks(self):
        return self._marks(lambda name, has_had_a_turn: True)

    @property
    def expiring_marks(self):
        return self._marks(lambda name, has_had_a_turn: has_had_a_turn and self.config.marks[name].lasts == "turn")

    def _marks(self, is_wanted):
        held = {name_of(at): space.fish.marks for at, space in self.board.items() if space.fish}
        found = {
            at: [name for name in self.config.marks if name in marks and is_wanted(name, marks[name])]
            for at, marks in held.items()
        }
        return {at: tuple(names) for at, names in found.items() if names}

    @property
    def used_rules(self):
        return {seat: [name for name in self.config.house_rules if name in self._used_rules[seat]] for seat in SEATS}

    def legal_actions(self):
        return sorted(self._options)

    def chances(self):
        if self.decision == "roll":
            return dict.fromkeys(self._options, 1 / 6)
        if self.to_move != "chance":
            return {}
        return {f"draw:{token}": count / self.pile.total() for token, count in self.pile.items()}

    def play(self, action):
        if action not in self._options:
            raise ValueError(f"{action} is not among {self.legal_actions()}")
        self.met["decision", self.decision] += 1
        try:
            self.to_move, self.decision, self._options = self._game.send(self._options[action])
        except GameOver as over:
            self.to_move, self.decision, self._options, self.outcome = None, None, {}, over.args

    def _play_game(self):
        yield from self._set_up()
        for self.mover in SEATS:
            yield from self._house_rules("game_start", None)
        self.mover, self._quiet_turns = "first", 0
        for self.turn in count(1):
            yield from self._play_turn()
            if self.turn == self.config.win.turn_limit:
                self._stop("turn_limit")
            if self._quiet_turns == self.config.win.quiet_turns:
                self._stop("quiet")
            self.mover = other(self.mover)
            if self.turn == 1 and self.config.turn.pie:
                yield from self._offer_pie()

    def _set_up(self):
        fish = self.config.fish
        firsts, seconds = ([seat] * getattr(fish.start, seat) for seat in SEATS)
        order = {
            "first_then_second": firsts + seconds,
            "second_then_first": seconds + firsts,
            "alternate": [seat for pair in zip_longest(firsts, seconds) for seat in pair if seat],
        }[fish.placing]
        sizes = {seat: iter(getattr(fish.start_as, seat)) for seat in SEATS}
        for self.mover in order:
            home = [place for place in self.board if abs(place[1] - self.outer_row[self.mover]) < fish.home_rows]
            placed = yield from effects.place_fish(self, "set_up", next(sizes[self.mover], "small"), home)
            assert placed, "a valid config always has room for its set-up"

    def _offer_pie(self):
        if not (yield "second", "pie", {"pie:keep": False, "pie:swap": True}):
            return
        for by_seat in (
            self.supply,
            self.captures,
            self.hands,
            self.steps_owed,
            self.outer_row,
            self.lost,
            self._used_rules,
        ):
            by_seat["first"], by_seat["second"] = by_seat["second"], by_seat["first"]
        for space in self.board.values():
            space.spent_for = set(map(other, space.spent_for))
            if space.fish:
                space.fish.seat = other(space.fish.seat)
        # `every` counts the turns of the person, so turn 2 is the second of the one who opened.
        self.mover, self.swapped = "first", True

    def _play_turn(self):
        seat, turn = self.mover, self.config.turn
        allowed = turn.opening_steps if self.turn == 1 and turn.opening_steps is not None else getattr(turn.steps, seat)
        self.steps_left, self.steps_used = max(0, allowed - self.steps_owed[seat]), 0
        self.steps_owed[seat] = 0
        self.turns_begun[seat] += 1
        self._quiet_turns += 1
        self.previous_step = None
        self.lost[other(seat)] = 0
        self._used_rules[seat] -= {
            name for name, rule in self.config.house_rules.items() if rule.uses == "once_per_turn"
        }
        for place in self.board.places_of(seat):
            self.board[place].fish.marks = dict.fromkeys(self.board[place].fish.marks, True)
        yield from self._house_rules("turn_start", None)
        while options := (steps := self._steps()) | self._actions():
            if not steps:
                options["pass"] = (self._pass,)
            for token in self.hands[seat]:
                for place in self.board.places_of(seat):
                    options[f"use:{token}:{name_of(place)}"] = self._use, token, place
            act, *details = yield seat, "step", options
            yield from act(*details)
        self.steps_left = 0
        yield from self._house_rules("turn_end", None)
        for fish in self.board.all_fish:
            kept = {
                name: aged
                for name, aged in fish.marks.items()
                if not (aged and self.config.marks[name].lasts == "turn")
            }
            self.met["expired"] += len(kept) < len(fish.marks)
            fish.marks = kept

    def _actions(self):
        fish = {place: self.board[place].fish for place in self.board.places_of(self.mover)}
        return {
            f"act:{name}:{name_of(place)}": (self._act, name, each)
            for name, rule in self._rules_of("action")
            if rule.cost <= self.steps_left
            for place, each in fish.items()
            if self._may_fire(name, Step(each, each.size))
        }

    def _act(self, name, fish):
        self.steps_left -= self.config.house_rules[name].cost
        self.steps_used += self.config.house_rules[name].cost
        yield from self._fire(name, fish)

    def _pass(self):
        self.steps_left = 0
        yield from ()

    def _steps(self):
        return {
            f"{name_of(start)}-{name_of(end)}": (self._step, start, end)
            for start in self.board.places_of(self.mover)
            if self.config.sizes[self.board[start].fish.size].cost <= self.steps_left
            for end in steps.ends(self.config, self.board, start)
            if self.config.turn.backtrack or (end, start) != self.previous_step
        }

    def _use(self, token, place):
        yield from effects.use(self, token, place)
        self._check_end()

    def _step(self, start, end):
        fish = self.board[start].fish
        step = Step(fish, fish.size, victim=self.board[end].fish)
        self.steps_left -= self.config.sizes[fish.size].cost
        self.steps_used += self.config.sizes[fish.size].cost
        self.previous_step = start, end
        self.wreck_passes += end not in steps.beside(self.config, self.board, start)
        if step.victim:
            effects.remove(self, end, scores=True)
            self._quiet_turns = 0
        self.board.move(start, end)
        self._check_end()
        path = steps.drift(self.board, end)
        self.uses["space", "current"] += len(path) - 1
        self.met["drift", len(path) - 1] += 1
        yield from self._arrive(path[-1])
        self._check_end()
        yield from self._house_rules("step", step)

    def _arrive(self, place):
        space, rules, tile, seat = self.board[place], self.config.rules, self.board.tile_of(place), self.mover
        if seat in space.spent_for:
            self.met["spent", "invented" if space.kind in self.config.spaces else space.kind] += 1
            return
        if space.kind != "current":
            self.uses["space", space.kind] += 1
        if space.kind == "plankton" and effects.next_size(self, space.fish, 1):
            if rules.growth == "forced" or (yield seat, "grow", {"grow:yes": True, "grow:no": False}):
                effects.grow(self, space.fish)
                self._spend(space, rules.plankton)
        elif space.kind == "birth":
            self._spend(space, self.config.boxed_spaces["birth"].uses)
            self.effect = "birth"
            yield from effects.birth(self, tile if rules.birth == "same_tile" else None)
            self.effect = None
        elif space.kind == "surprise":
            self._spend(space, self.config.boxed_spaces["surprise"].uses)
            yield from effects.resolve(self, ["draw"], space.fish)
        elif invented := self.config.spaces.get(space.kind):
            self._spend(space, invented.uses)
            yield from effects.resolve(self, invented.effects, space.fish)

    def _spend(self, space, uses):
        space.spent_for.update(self._spent_for(uses))

    def _spent_for(self, uses):
        return {"unlimited": (), "once": SEATS}.get(uses, (self.mover,))

    def _rules_of(self, moment):
        rules = sorted(self.config.house_rules.items(), key=lambda item: item[0].lower())
        return [(name, rule) for name, rule in rules if rule.when == moment]

    def _house_rules(self, moment, step):
        for name, rule in self._rules_of(moment):
            if (step and not self.board.find(step.fish)) or not self._may_fire(name, step):
                continue
            if faces := rule.conditions.get("die"):
                self.house_rule = name
                self.die = self.die or (yield "chance", "roll", {f"roll:{face}": face for face in range(1, 7)})
                self.house_rule = None
                self.met["condition", "die", self.die in faces] += 1
            if not faces or self.die in faces:
                yield from self._fire(name, step and step.fish)
        self.die = None

    def _may_fire(self, name, step):
        """But for the die."""
        conditions = self.config.house_rules[name].conditions
        verdicts = {key: holds(self, key, value, step) for key, value in conditions.items() if key != "die"}
        self.met.update(("condition", *verdict) for verdict in verdicts.items())
        return all(verdicts.values()) and name not in self._used_rules[self.mover]

    def _fire(self, name, fish):
        rule = self.config.house_rules[name]
        for seat in self._spent_for(rule.uses):
            self._used_rules[seat].add(name)
        self.uses["house_rule", name] += 1
        self.met["moment", rule.when] += 1
        self.house_rule = name
        yield from effects.resolve(self, rule.do, fish)
        self.house_rule = None
        self._check_end()

    def _check_end(self):
        win, reasons = self.config.win, {}
        for seat in SEATS:
            if self.captures[seat] >= getattr(win.captures, seat):
                reasons[seat] = "captures"
            elif seat in self.claimed:
                reasons[seat] = "rule"
            elif len(self.board.places_of(other(seat))) < win.min_fish:
                reasons[seat] = "wipeout"
        if reasons:
            raise GameOver(*(("draw", "both") if len(reasons) == 2 else reasons.popitem()))

    def _stop(self, reason):
        decided = self.config.win.at_limit == "most_captures" and self.captures["first"] != self.captures["second"]
        raise GameOver(max(SEATS, key=self.captures.get) if decided else "draw", reason)
