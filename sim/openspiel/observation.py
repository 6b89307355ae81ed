"""A position as a tensor and as text. What only an invented game has comes after all that every game has."""

from string import ascii_lowercase
from typing import Any

import numpy as np

from sim.config import SEATS, Config
from sim.config.limits import DIE_FACES, MAX_EFFECTS
from sim.config.model import CURRENTS, SIZES, EffectCall
from sim.config.possibilities import effect_lists
from sim.engine import codes
from sim.engine.codes import DECISIONS, NONE, SPACE_BITS, SPACE_KINDS, SPACE_MASK
from sim.engine.compiled.records import Array
from sim.engine.game import Game, internals
from sim.engine.notation import space_name, token_names

_BOXED_SIZES = codes.HUGE
_BOXED_DECISIONS = codes.PICK


class TensorObserver:
    """The same for both players: `board` is planes of (row, column) from a1, and `counts` are plain numbers."""

    def __init__(self, config: Config, has_perfect_recall: bool) -> None:
        self._has_perfect_recall = has_perfect_recall
        sample = Game(config)
        planes, counts = _planes(sample), len(_counts(sample))
        self.tensor = np.zeros(planes.size + counts, np.float32)
        self.dict = {"board": self.tensor[: planes.size].reshape(planes.shape), "counts": self.tensor[planes.size :]}

    def set_from(self, state: Any, player: int) -> None:
        self.tensor.fill(0)
        if state.position:
            self.dict["board"][:], self.dict["counts"][:] = _planes(state.position), _counts(state.position)

    def string_from(self, state: Any, player: int) -> str:
        if self._has_perfect_recall:
            return str(state.history_str())
        if not (game := state.position):
            return str(state)
        covered = {space: kind for space, kind in game.spaces.items() if space in game.fish and kind != "sea"}
        text = (
            f"{game}\nsteps left {game.steps_left}; token {game.token}; pile {game.pile}\n"
            f"supplies {game.supplies}\nused plankton {game.used_plankton}; under fish {covered}"
        )
        if game.config.is_invented:
            text += (
                f"\neffect {game.effect}; house rule {game.house_rule}; hands {game.hands}; owed {game.steps_owed}\n"
                f"used spaces {game.used_spaces}; currents {game.currents}; swapped {game.swapped}"
            )
        if composed := _composed_counts(game):
            text += f"\nused rules {game.used_rules}; die {game.die}; further counts {[*map(int, composed)]}"
        if game.config.marks:
            text += f"\nmarks that go with this turn {game.expiring_marks}"
        return text


def _planes(game: Game) -> Array:
    """Terrain, each seat's fish by size, each seat's used spaces, the drawer, and the ends of a banned step."""
    config, state = game.config, internals(game).position.state
    board, spaces, fish = config.board, game.spaces, game.fish
    groups = [_where(spaces, kind) for kind in SPACE_KINDS]
    groups += [_where(fish, (seat, size)) for seat in SEATS for size in SIZES[:_BOXED_SIZES]]
    groups += game.used_spaces.values()
    arrival = state.arrival if game.decision not in ("set_up", "step", "pie") else NONE
    banned = (
        (NONE, NONE) if state.banned_step == NONE else (state.banned_step >> SPACE_BITS, state.banned_step & SPACE_MASK)
    )
    groups += [[] if space == NONE else [space_name(space, board.width)] for space in (arrival, *banned)]
    if config.is_invented:
        groups += [_where(game.currents, way) for way in CURRENTS.values()]
        groups += [_where(spaces, kind) for kind in config.spaces]
        groups += [_where(fish, (seat, "huge")) for seat in SEATS]
        groups.append(_tile_in_play(game))
    for marks in (game.marks, game.expiring_marks):
        groups += [[space for space in marks if mark in marks[space]] for mark in config.marks]
    planes = np.zeros((len(groups), board.height, board.width), np.float32)
    for plane, group in zip(planes, groups, strict=True):
        for space in group:
            plane[int(space[1:]) - 1, ascii_lowercase.index(space[0])] = 1
    return planes


def _where(found: dict[str, Any], wanted: object) -> list[str]:
    return [space for space, each in found.items() if each == wanted]


def _tile_in_play(game: Game) -> list[str]:
    """The spaces that the waiting effect acts on."""
    rules, (state, _), *_ = internals(game)
    on_tile = [space for space in range(rules.spaces) if state.tile in (NONE, rules.tile_of[space])]
    return [space_name(space, rules.width) for space in on_tile] if game.effect else []


def _counts(game: Game) -> list[float]:
    """Whose turn, the decision, the token in play, the pile, supplies, captures, and how far the turn has come."""
    state, tokens, pile = internals(game).position.state, token_names(game.config), game.pile
    return [
        *(state.mover == seat for seat in range(2)),
        *(game.decision == decision for decision in DECISIONS[:_BOXED_DECISIONS]),
        *(game.token == token for token in tokens),
        *(pile.get(token, 0) for token in tokens),
        *state.supply[:, :_BOXED_SIZES].flat,
        *state.captures,
        state.next_effect if game.token else 0,
        state.steps_left,
        state.steps_taken,
        game.turn / game.config.win.turn_limit,
        *(_invented_counts(game) if game.config.is_invented else ()),
    ]


def _invented_counts(game: Game) -> list[float]:
    """The rest of what decides how the game goes on."""
    config, state, hands = game.config, internals(game).position.state, game.hands
    rules_to_come = state.moment != NONE and game.decision not in ("set_up", "step", "pie", None)
    after_step = rules_to_come and state.moment == codes.AFTER_STEP
    kept = [token for token in token_names(config) if token in config.rules.kept_tokens]
    return [
        *(game.decision == decision for decision in DECISIONS[_BOXED_DECISIONS : codes.ROLL]),
        *(state.script == codes.SPACE_SCRIPTS + codes.FIRST_INVENTED + kind for kind in range(len(config.spaces))),
        *(game.house_rule == name for name in config.house_rules),
        *(bool(game.effect) and state.next_effect == place + 1 for place in range(MAX_EFFECTS)),
        state.next_rule if rules_to_come else 0,
        after_step and state.has_captured,
        *(after_step and state.stepped_size == size for size in range(len(SIZES))),
        state.claimants != 0,
        state.quiet_turns / config.win.quiet_turns if config.win.quiet_turns else 0,
        *(hands[seat].get(token, 0) for seat in SEATS for token in kept),
        *state.supply[:, codes.HUGE],
        *state.steps_owed,
        game.swapped,
        *_composed_counts(game),
    ]


def _composed_counts(game: Game) -> list[float]:
    """Each is there only in a game whose rules can turn on it."""
    config, state, used = game.config, internals(game).position.state, game.used_rules
    asked = {name for rule in config.house_rules.values() for name in rule.conditions}
    limited = [name for name, rule in config.house_rules.items() if rule.uses != "unlimited"]
    counts: list[float] = [name in used[seat] for seat in SEATS for name in limited]
    if "die" in asked:
        counts += [game.decision == "roll", *(game.die == face for face in range(1, DIE_FACES + 1))]
    if "lost" in asked:
        counts += state.lost.tolist()
    if "victim" in asked:
        is_known = state.moment == codes.AFTER_STEP and state.has_captured and game.decision not in ("step", "pie")
        counts += [is_known and state.victim_size == size for size in range(len(SIZES))]
        counts += [is_known and state.victim_marks >> mark & 1 for mark in range(len(config.marks))]
    if any(EffectCall.of(entry).for_enemy for _, effects in effect_lists(config) for entry in effects):
        counts += [state.claimants >> seat & 1 for seat in range(2)]
    return counts
