"""The kernel of each effect.

An effect that needs a decision sets the phase. When the answer comes, the effect is called again with it.
"""

from sim.config.effects import EFFECTS
from sim.config.limits import MAX_STEPS
from sim.engine import events
from sim.engine.actions import free_spaces
from sim.engine.board import kind_at, spin_tile, update_terrain
from sim.engine.codes import BIRTH, DRAW, GROW, HOOK, MOVE, NO, NONE, PICK, RIGHT, SEA, SMALL, SPIN
from sim.engine.compiled.bits import locate
from sim.engine.compiled.jit import inline, kernel
from sim.engine.events import Log, emit, emit_at, emit_fish
from sim.engine.fish import add_score, can_become, lose_fish, move_fish, place_fish, resize_fish, size_at
from sim.engine.state import Rules, State, Terrain

code_of = list(EFFECTS).index
FEED = len(EFFECTS)  # what a plankton space does; no config can name it

_GROW = code_of("grow")
_SHRINK = code_of("shrink")
_BIRTH = code_of("birth")
_HOOK_OWN = code_of("hook_own")
_HOOK_ENEMY = code_of("hook_enemy")
_SPIN = code_of("spin")
_SCORE = code_of("score")
_EXTRA_STEP = code_of("extra_step")
_END_TURN = code_of("end_turn")
_SHRINK_ENEMY = code_of("shrink_enemy")
_JUMP = code_of("jump")
_TELEPORT = code_of("teleport")
_DRAW = code_of("draw")
_LOSE_SCORE = code_of("lose_score")
_SLOW_ENEMY = code_of("slow_enemy")
_SPIN_ALL = code_of("spin_all")
_WIN = code_of("win")


@inline
def _offer(rules: Rules, state: State, phase: int, tile: int, word: int, spaces: int) -> None:
    """Let the mover pick among those of a word's spaces that are on the tile. With none, nothing is asked."""
    state.choices[word] = spaces if tile == NONE else spaces & rules.tile_area[word, tile]
    if state.choices[word]:
        state.phase = phase


@kernel
def _ask_for_fish(rules: Rules, state: State, phase: int, seat: int) -> None:
    for word in range(rules.words):
        _offer(rules, state, phase, state.tile, word, state.owned[word, seat])


@kernel
def _ask_for_space(rules: Rules, state: State, terrain: Terrain, phase: int, kind: int, tile: int) -> None:
    for word in range(rules.words):
        _offer(rules, state, phase, tile, word, free_spaces(state, terrain, kind, word))


@inline
def refill_pile(rules: Rules, state: State) -> None:
    """With all the tokens that are in no hand."""
    for token in range(rules.token_kinds):
        state.pile[token] = rules.pile[token] - state.hands[0, token] - state.hands[1, token]
    state.pile_size = rules.pile_size - state.held[0] - state.held[1]


@inline
def _draw(rules: Rules, state: State, log: Log, token: int) -> None:
    mover = state.mover
    if token == NONE:
        if not state.pile_size and rules.reshuffle:
            refill_pile(rules, state)
            if state.pile_size:
                emit(log, events.RESHUFFLED, mover, NONE, 0)
        if state.pile_size:
            state.phase = DRAW
        return
    state.pile[token] -= 1
    state.pile_size -= 1
    state.draws[mover] += 1
    emit(log, events.DREW, mover, token, 0)
    if not state.pile_size:
        emit(log, events.EMPTIED, mover, NONE, 0)
    if rules.is_kept[token]:
        state.hands[mover, token] += 1
        state.held[mover] += 1
        emit(log, events.KEPT, mover, token, 0)
    else:
        state.script, state.next_effect = token, 0  # a draw is the last of its list, so nothing is left undone


@inline
def _feed(rules: Rules, state: State, log: Log, answer: int) -> None:
    mover, fish = state.mover, state.arrival
    if not can_become(state, mover, size_at(state, fish) + 1):
        return
    if answer == NONE and rules.growth_is_optional:
        state.phase = GROW
    elif answer == NO:
        emit_at(log, events.DECLINED, mover, fish, NONE)
    else:
        resize_fish(state, log, mover, fish, 1)
        word, bit = locate(fish)
        state.used[word, mover] |= bit * rules.plankton_once


@inline
def _hook(rules: Rules, state: State, log: Log, seat: int, space: int) -> None:
    if space == NONE:
        if seat != state.mover or rules.hook_by_choice or state.tile == NONE:
            _ask_for_fish(rules, state, HOOK, seat)
            return
        space = state.arrival
    if space != NONE:
        lose_fish(rules, state, log, events.HOOKED, seat, space, rules.hooks_score)
        if space == state.arrival:
            state.arrival = NONE


@inline
def _add_steps(state: State, log: Log, amount: int) -> None:
    if amount:
        state.steps_left += amount
        emit(log, events.STEPS, state.mover, NONE, amount)


@inline
def apply_effect(rules: Rules, state: State, terrain: Terrain, log: Log, effect: int, answer: int) -> None:
    """Begin an effect, if `answer` is NONE; otherwise finish it with the action that it asked for."""
    mover, enemy, fish = state.mover, 1 - state.mover, state.arrival
    if effect == FEED:
        _feed(rules, state, log, answer)
    elif effect == _DRAW:
        _draw(rules, state, log, answer)
    elif effect == _BIRTH:
        if answer != NONE:
            place_fish(state, answer, SMALL)
            emit_fish(log, events.BORN, mover, SMALL, answer, NONE)
        elif state.supply[mover, SMALL]:
            _ask_for_space(rules, state, terrain, BIRTH, SEA, state.tile)
    elif effect in (_GROW, _SHRINK):
        if fish != NONE:
            resize_fish(state, log, mover, fish, 1 if effect == _GROW else -1)
    elif effect in (_HOOK_OWN, _HOOK_ENEMY):
        _hook(rules, state, log, mover if effect == _HOOK_OWN else enemy, answer)
    elif effect == _SPIN:
        if answer == NONE:
            state.phase = SPIN
        else:
            spin_tile(rules, state, terrain, log, answer >> 1, answer & 1)
            update_terrain(rules, terrain)
    elif effect == _SPIN_ALL:
        for tile in range(rules.tiles):
            spin_tile(rules, state, terrain, log, tile, RIGHT)
        update_terrain(rules, terrain)
    elif effect == _SCORE:
        add_score(state, log, mover, 1)
    elif effect == _LOSE_SCORE:
        add_score(state, log, mover, -min(state.captures[mover], 1))
    elif effect == _EXTRA_STEP:
        _add_steps(state, log, int(state.steps_taken + state.steps_left < MAX_STEPS))
    elif effect == _END_TURN:
        _add_steps(state, log, -state.steps_left)
    elif effect == _SLOW_ENEMY:
        state.steps_owed[enemy] += 1
        emit(log, events.SLOWED, enemy, NONE, 1)
    elif effect == _SHRINK_ENEMY:
        if answer == NONE:
            _ask_for_fish(rules, state, PICK, enemy)
        else:
            resize_fish(state, log, enemy, answer, -1)
    elif effect in (_JUMP, _TELEPORT):
        if answer != NONE:
            size = size_at(state, fish)
            move_fish(state, size, fish, answer)
            emit_fish(log, events.MOVED, mover, size, answer, fish)
        elif fish != NONE and effect == _JUMP:
            _ask_for_space(rules, state, terrain, MOVE, SEA, state.tile)
        elif fish != NONE:
            _ask_for_space(rules, state, terrain, MOVE, kind_at(terrain, fish), NONE)
    elif effect == _WIN:
        state.claimant = mover
        emit(log, events.CLAIMED, mover, NONE, 0)
