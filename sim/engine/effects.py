"""The kernel of each effect.

An effect that needs a decision sets the phase. When the answer comes, the effect is called again with it.
"""

from sim.config.effects import EFFECTS
from sim.config.limits import MAX_STEPS
from sim.engine import events
from sim.engine.actions import free_sea, free_spaces
from sim.engine.board import kind_at, spin_tile, update_terrain
from sim.engine.codes import (
    AT_ONE,
    AT_THE_FISH,
    BIRTH,
    DRAW,
    GROW,
    HOOK,
    MOVE,
    NO,
    NONE,
    ONCE,
    PICK,
    RIGHT,
    SIZE_COUNT,
    SMALL,
    SPIN,
    UNLIMITED,
)
from sim.engine.compiled.bits import locate, pop
from sim.engine.compiled.jit import inline, kernel
from sim.engine.events import Log, emit, emit_at, emit_fish
from sim.engine.fish import (
    add_score,
    can_become,
    lose_fish,
    move_fish,
    owner_at,
    place_fish,
    resize_fish,
    size_at,
    swap_fish,
)
from sim.engine.marks import set_mark
from sim.engine.matching import matching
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
_REMOVE = code_of("remove")
_EAT = code_of("eat")
_SWAP = code_of("swap")
_MARK = code_of("mark")
_UNMARK = code_of("unmark")
_ON_A_FISH = sum(
    1 << code for code, effect in enumerate(EFFECTS.values()) if effect.picks or "whose" in effect.arguments
)


@kernel
def _ask_for_space(rules: Rules, state: State, terrain: Terrain, phase: int, kind: int) -> None:
    """Any free one of a kind, or with NONE the free sea of the tile. With none to offer, nothing is asked."""
    for word in range(rules.words):
        if kind == NONE:
            on_tile = -1 if state.tile == NONE else rules.tile_area[word, state.tile]
            state.choices[word] = free_sea(state, terrain, word) & on_tile
        else:
            state.choices[word] = free_spaces(state, terrain, kind, word)
        if state.choices[word]:
            state.phase = phase


@inline
def use_up(state: State, space: int, uses: int) -> None:
    if uses != UNLIMITED:
        word, bit = locate(space)
        state.used[word, state.mover] |= bit
        state.used[word, 1 - state.mover] |= bit * (uses == ONCE)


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
        use_up(state, fish, rules.plankton_uses)


@kernel
def _affect(rules: Rules, state: State, log: Log, effect: int, slot: int, space: int) -> None:
    """What an effect does to one fish."""
    seat = owner_at(state, space)
    if effect in (_GROW, _SHRINK, _SHRINK_ENEMY):
        resize_fish(state, log, seat, space, 1 if effect == _GROW else -1)
    elif effect in (_MARK, _UNMARK):
        set_mark(state, log, seat, space, size_at(state, space), rules.arguments.mark[slot], effect == _MARK)
    elif effect == _SWAP:
        emit_fish(log, events.SWAPPED, state.mover, size_at(state, state.arrival), space, state.arrival)
        swap_fish(rules, state, space)
    else:
        how = events.EATEN if effect == _EAT else events.REMOVED if effect == _REMOVE else events.HOOKED
        lose_fish(rules, state, log, how, seat, space, rules.hooks_score if how == events.HOOKED else effect == _EAT)
        if space == state.arrival:
            state.arrival = NONE


@inline
def _swap_partners(state: State, terrain: Terrain, word: int) -> int:
    """The spaces whose fish could change places with the fish, and leave both where their sizes may stop."""
    if state.arrival == NONE:
        return 0
    own_word, own_bit = locate(state.arrival)
    partners = ~(terrain.closed[word, size_at(state, state.arrival)] | own_bit * (word == own_word))
    for size in range(SIZE_COUNT):
        partners &= ~state.sized[word, size] if terrain.closed[own_word, size] & own_bit else -1
    return partners


@kernel
def _seek_targets(rules: Rules, state: State, terrain: Terrain, log: Log, effect: int, slot: int) -> None:
    """Let the mover pick among the fish that match, or act on them all. With none, nothing is asked."""
    is_asking = rules.arguments.aim[slot] == AT_ONE
    for word in range(rules.words):
        state.choices[word] = matching(rules, state, terrain, slot, state.mover, state.arrival, state.tile, word)
        if effect == _SWAP:
            state.choices[word] &= _swap_partners(state, terrain, word)
        if state.choices[word] and is_asking:
            state.phase = HOOK if effect in (_HOOK_OWN, _HOOK_ENEMY) else PICK
    for word in range(0 if is_asking else rules.words):
        while state.choices[word]:
            space, state.choices[word] = pop(word, state.choices[word])
            _affect(rules, state, log, effect, slot, space)


@inline
def _add_steps(state: State, log: Log, amount: int) -> None:
    if amount:
        state.steps_left += amount
        emit(log, events.STEPS, state.mover, NONE, amount)


@inline
def apply_effect(rules: Rules, state: State, terrain: Terrain, log: Log, effect: int, slot: int, answer: int) -> None:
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
            _ask_for_space(rules, state, terrain, BIRTH, NONE)
    elif _ON_A_FISH >> effect & 1:
        target = fish if rules.arguments.aim[slot] == AT_THE_FISH else answer
        if target != NONE:
            _affect(rules, state, log, effect, slot, target)
        elif rules.arguments.aim[slot] != AT_THE_FISH:
            _seek_targets(rules, state, terrain, log, effect, slot)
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
        add_score(state, log, mover ^ rules.arguments.for_enemy[slot], 1)
    elif effect == _LOSE_SCORE:
        seat = mover ^ rules.arguments.for_enemy[slot]
        add_score(state, log, seat, -min(state.captures[seat], 1))
    elif effect == _EXTRA_STEP:
        _add_steps(state, log, int(state.steps_taken + state.steps_left < MAX_STEPS))
    elif effect == _END_TURN:
        _add_steps(state, log, -state.steps_left)
    elif effect == _SLOW_ENEMY:
        state.steps_owed[enemy] += 1
        emit(log, events.SLOWED, enemy, NONE, 1)
    elif effect in (_JUMP, _TELEPORT):
        if answer != NONE:
            size = size_at(state, fish)
            move_fish(rules, state, size, fish, answer)
            emit_fish(log, events.MOVED, mover, size, answer, fish)
        elif fish != NONE:
            _ask_for_space(rules, state, terrain, MOVE, NONE if effect == _JUMP else kind_at(terrain, fish))
    elif effect == _WIN:
        seat = mover ^ rules.arguments.for_enemy[slot]
        state.claimants |= 1 << seat
        emit(log, events.CLAIMED, seat, NONE, 0)
