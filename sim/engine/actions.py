"""Which actions are legal."""

from sim.engine.compiled.bits import count_bits, locate, pop
from sim.engine.compiled.jit import entry, inline, plain
from sim.engine.compiled.records import Array
from sim.engine.fish import size_at
from sim.engine.state import (
    BIG,
    DRAW,
    FIRST,
    HOOK,
    MEDIUM,
    NONE,
    OVER,
    SEA,
    SECOND,
    SET_UP,
    SMALL,
    SPACE_BITS,
    SPACE_MASK,
    SPIN,
    STEP,
    WRECK,
    Chart,
    Rules,
    State,
)

# A search takes steps in two groups. A quiet step, to a free sea space, changes nothing but a fish's place.
LOUD, QUIET = 1, 2
ALL_STEPS = plain(LOUD | QUIET)
_BURST = 4


@inline
def open_to(state: State, chart: Chart, seat: int, size: int, word: int) -> int:
    """The spaces on which a fish may end a step."""
    bigger = (state.sized[MEDIUM, word] if size < MEDIUM else 0) | (state.sized[BIG, word] if size < BIG else 0)
    return ~(state.owned[seat, word] | bigger | chart.terrain.spaces[WRECK, word])


@inline
def exits(rules: Rules, chart: Chart, size: int, space: int, word: int) -> int:
    """The spaces one step away, open or not. Between spaces that are no wrecks, this holds both ways."""
    through_wrecks, around = chart.routes[word, space], rules.adjacent[word, space]
    return through_wrecks if size == SMALL else around


@inline
def _unbanned(banned_step: int, origin: int, word: int, targets: int) -> int:
    if banned_step >> SPACE_BITS == origin:
        banned_word, banned_bit = locate(banned_step & SPACE_MASK)
        if banned_word == word:
            targets &= ~banned_bit
    return targets


@inline
def free_sea(state: State, chart: Chart, word: int) -> int:
    return chart.terrain.spaces[SEA, word] & ~(state.owned[FIRST, word] | state.owned[SECOND, word])


@inline
def has_step(rules: Rules, state: State, chart: Chart) -> bool:
    for source in range(rules.words):
        fish = state.owned[state.mover, source]
        while fish:
            origin, fish = pop(source, fish)
            size = size_at(state, origin)
            for word in range(rules.words):
                targets = exits(rules, chart, size, origin, word) & open_to(state, chart, state.mover, size, word)
                if _unbanned(state.banned_step, origin, word, targets):
                    return True
    return False


@inline
def _list_steps(rules: Rules, state: State, chart: Chart, groups: int, actions: Array) -> int:
    count, mover, banned_step = 0, state.mover, state.banned_step
    for word in range(rules.words):
        quiet = free_sea(state, chart, word)
        wanted = (quiet if groups & QUIET else 0) | (~quiet if groups & LOUD else 0)
        # Read once here: the compiler must assume that each write to `actions` changes the state.
        for_small = open_to(state, chart, mover, SMALL, word) & wanted
        for_medium = open_to(state, chart, mover, MEDIUM, word) & wanted
        for_big = open_to(state, chart, mover, BIG, word) & wanted
        for source in range(rules.words):
            fish, small, big = state.owned[mover, source], state.sized[SMALL, source], state.sized[BIG, source]
            while fish:
                bit = fish & -fish
                origin, fish = pop(source, fish)
                through_wrecks = chart.routes[word, origin] & for_small
                around = rules.adjacent[word, origin] & (for_big if big & bit else for_medium)
                targets = _unbanned(banned_step, origin, word, through_wrecks if small & bit else around)
                end = count + count_bits(targets)
                while True:
                    # Four at a time, past the end if need be: that is cheaper than a mispredicted branch.
                    for index in range(_BURST):
                        target, targets = pop(word, targets)
                        actions[count + index] = origin << SPACE_BITS | target
                    count += _BURST
                    if not targets:
                        break
                count = end
    return count


@inline
def _choices(rules: Rules, state: State, chart: Chart, word: int) -> int:
    """The spaces to choose from in set-up, for a birth or for a hook."""
    if state.phase == SET_UP:
        return free_sea(state, chart, word) & rules.home_row[state.mover, word]
    spaces = state.owned[state.hooked_seat, word] if state.phase == HOOK else free_sea(state, chart, word)
    return spaces if state.tile == NONE else spaces & rules.tile_area[word, state.tile]


@inline
def has_choice(rules: Rules, state: State, chart: Chart) -> bool:
    spaces = 0
    for word in range(rules.words):
        spaces |= _choices(rules, state, chart, word)
    return spaces != 0


@entry
def list_actions(rules: Rules, state: State, chart: Chart, groups: int, actions: Array) -> int:
    """Write the legal actions into `actions`, and return their number. Steps are limited to `groups`."""
    if state.phase == STEP:
        return _list_steps(rules, state, chart, groups, actions)
    count = 0
    if state.phase == DRAW:
        for token in range(rules.token_kinds):
            if state.pile[token]:
                actions[count] = token
                count += 1
    elif state.phase == SPIN:
        lowest, count = (0, rules.tiles * 2) if rules.spin_any_tile else (state.tile * 2, 2)
        for index in range(count):
            actions[index] = lowest + index
    elif state.phase != OVER:
        for word in range(rules.words):
            spaces = _choices(rules, state, chart, word)
            while spaces:
                actions[count], spaces = pop(word, spaces)
                count += 1
    return count
