"""Which actions are legal."""

import numpy as np

from sim.config.limits import DIE_FACES
from sim.engine.codes import (
    ACT,
    AS_ACTION,
    DRAW,
    FIRST_ACT,
    FIRST_USE,
    GROW,
    HAND,
    NONE,
    OVER,
    PASS,
    PIE,
    ROLL,
    SEA,
    SIZE_COUNT,
    SPACE_BITS,
    SPACE_MASK,
    SPIN,
    STEP,
)
from sim.engine.compiled.bits import count_bits, locate, pop
from sim.engine.compiled.jit import entry, inline, kernel
from sim.engine.compiled.records import Array
from sim.engine.conditions import rule_holds, rules_left
from sim.engine.fish import occupied, size_at
from sim.engine.marks import safe_fish, stuck_fish
from sim.engine.state import Rules, State, Terrain

# A search takes steps in two groups. A quiet step, to a free sea space, changes nothing but a fish's place.
# House rules that are taken as actions are among the loud ones.
LOUD, QUIET, USES = 1, 2, 4
ALL_STEPS = LOUD | QUIET | USES
_BELOW_SIGN = (1 << 63) - 1
_BURST = 4


@inline
def is_use(action: int) -> bool:
    """Whether a choice in place of a step is a token from the hand, which costs no step."""
    return FIRST_USE <= action < FIRST_ACT


@inline
def free_spaces(state: State, terrain: Terrain, kind: int, word: int) -> int:
    return terrain.kinds[word, kind] & ~occupied(state, word)


@inline
def free_sea(state: State, terrain: Terrain, word: int) -> int:
    """Where set-up, a birth or a jump may put a fish."""
    return terrain.sea[word] & ~occupied(state, word)


@kernel
def _ganged_up_on(rules: Rules, state: State, origin: int, word: int, enemies: int) -> int:
    """Those of the enemies that have one of the mover's fish beside them, other than the one at `origin`."""
    found, (own_word, own_bit) = 0, locate(origin)
    while enemies:
        bit = enemies & -enemies
        enemy, enemies = pop(word, enemies)
        for source in range(rules.words):
            if rules.adjacent[source, enemy] & state.owned[source, state.mover] & ~(own_bit * (source == own_word)):
                found |= bit
    return found


@inline
def _targets(rules: Rules, state: State, terrain: Terrain, origin: int, word: int) -> int:
    """Where the mover's fish at `origin` may step."""
    size, mover = size_at(state, origin), state.mover & 1
    exits = rules.neighbours[word, origin, size] | (terrain.routes[word, origin] & rules.passes_wrecks[size])
    barred = (
        terrain.closed[word, size] | state.owned[word, mover] | (state.owned[word, 1 - mover] & terrain.shelter[word])
    )
    for prey in range(SIZE_COUNT):
        barred |= state.sized[word, prey] & rules.spared_by[prey, size]
    targets = exits & ~barred
    if rules.are_steps_plain:
        return targets
    if rules.ganging_up:
        exposed = state.owned[word, 1 - state.mover] & ~(terrain.shelter[word] | terrain.closed[word, size])
        targets |= _ganged_up_on(rules, state, origin, word, exits & exposed)
    if rules.mark_kinds:
        own_word, own_bit = locate(origin)
        targets &= 0 if stuck_fish(rules, state, own_word) & own_bit else ~safe_fish(rules, state, word)
    if state.banned_step >> SPACE_BITS == origin:
        banned_word, banned_bit = locate(state.banned_step & SPACE_MASK)
        targets &= ~(banned_bit * (banned_word == word))
    return targets if rules.cost[size] <= state.steps_left else 0


@inline
def sure_targets(rules: Rules, state: State, terrain: Terrain, seat: int, on_one_tile: bool) -> int:
    """Some of the empty spaces that a seat can step to, found quickly. It must have a step left, and none banned."""
    fish = state.owned[0, seat & 1] & rules.is_nimble & _BELOW_SIGN & ~stuck_fish(rules, state, 0)
    seams = rules.tile_bottoms if on_one_tile else 0
    return (fish << rules.width & ~seams | (fish & ~seams) >> rules.width) & terrain.open_to_all & ~occupied(state, 0)


@kernel
def _has_any_step(rules: Rules, state: State, terrain: Terrain) -> bool:
    for word in range(rules.words):
        for source in range(rules.words):
            fish = state.owned[source, state.mover]
            while fish:
                origin, fish = pop(source, fish)
                if _targets(rules, state, terrain, origin, word):
                    return True
    return False


@inline
def has_step(rules: Rules, state: State, terrain: Terrain) -> bool:
    is_sure = state.banned_step == NONE and sure_targets(rules, state, terrain, state.mover, False) != 0
    return is_sure or _has_any_step(rules, state, terrain)


@kernel
def able_to_act(rules: Rules, state: State, terrain: Terrain, rule: int, word: int) -> int:
    """The mover's fish, in a word, for which a house rule may be taken as an action."""
    is_open = rules_left(rules, state, AS_ACTION) >> rule & 1 and rules.action_cost[rule] <= state.steps_left
    fish, able = state.owned[word, state.mover] if is_open else 0, 0
    while fish:
        bit = fish & -fish
        space, fish = pop(word, fish)
        able |= bit * rule_holds(rules, state, terrain, rule, space, size_at(state, space))
    return able


@kernel
def can_act(rules: Rules, state: State, terrain: Terrain) -> bool:
    for rule in range(rules.house_rules):
        for word in range(rules.words):
            if able_to_act(rules, state, terrain, rule, word):
                return True
    return False


@inline
def _list_steps(rules: Rules, state: State, terrain: Terrain, groups: int, actions: Array, words: int) -> int:
    count, mover = 0, state.mover & 1
    for word in range(words):
        quiet = free_spaces(state, terrain, SEA, word)
        wanted = (quiet if groups & QUIET else 0) | (~quiet if groups & LOUD else 0)
        for source in range(words):
            fish = state.owned[source, mover]
            while fish:
                origin, fish = pop(source, fish)
                targets = _targets(rules, state, terrain, origin, word) & wanted
                end = count + count_bits(targets)
                while True:
                    # Four at a time, past the end if need be: that is cheaper than a mispredicted branch.
                    for index in range(_BURST):
                        target, targets = pop(word, targets)
                        actions[np.uint64(count + index)] = origin << SPACE_BITS | target
                    count += _BURST
                    if not targets:
                        break
                count = end
    return count


@inline
def _list_spaces(word: int, spaces: int, prefix: int, actions: Array, count: int) -> int:
    while spaces:
        space, spaces = pop(word, spaces)
        actions[count] = prefix | space
        count += 1
    return count


@inline
def _list_uses(rules: Rules, state: State, actions: Array, count: int) -> int:
    for token in range(rules.token_kinds):
        if state.hands[state.mover, token]:
            for word in range(rules.words):
                count = _list_spaces(word, state.owned[word, state.mover], (HAND + token) << SPACE_BITS, actions, count)
    return count


@kernel
def _list_acts(rules: Rules, state: State, terrain: Terrain, actions: Array, count: int) -> int:
    for rule in range(rules.house_rules):
        for word in range(rules.words):
            able = able_to_act(rules, state, terrain, rule, word)
            count = _list_spaces(word, able, (ACT + rule) << SPACE_BITS, actions, count)
    if not has_step(rules, state, terrain):
        actions[count] = PASS
        count += 1
    return count


@entry
def list_actions(rules: Rules, state: State, terrain: Terrain, groups: int, actions: Array) -> int:
    """Write the legal actions into `actions`, and return their number. Steps are limited to `groups`."""
    count, phase = 0, state.phase
    if phase == STEP:
        if rules.words == 1:  # with a constant number of words, the compiler does away with the loops
            count = _list_steps(rules, state, terrain, groups, actions, 1)
        else:
            count = _list_steps(rules, state, terrain, groups, actions, rules.words)
        if state.held[state.mover] and groups & USES:
            count = _list_uses(rules, state, actions, count)
        if rules.rules_at[AS_ACTION] and groups & LOUD:
            count = _list_acts(rules, state, terrain, actions, count)
    elif phase == DRAW:
        for token in range(rules.token_kinds):
            if state.pile[token]:
                actions[count] = token
                count += 1
    elif phase in (SPIN, GROW, PIE, ROLL):
        lowest, count = (1, DIE_FACES) if phase == ROLL else (0, 2)
        if phase == SPIN:
            lowest, count = (0, rules.tiles * 2) if rules.spin_any_tile or state.tile == NONE else (state.tile * 2, 2)
        for index in range(count):
            actions[index] = lowest + index
    elif phase != OVER:
        for word in range(rules.words):
            count = _list_spaces(word, state.choices[word], 0, actions, count)
    return count
